// Two plays of one deal: the arrow keys step through their turns.

import { $, hasModifier, isTyping } from "./dom.js";

const BUTTONS = { ArrowLeft: "#turn-back", ArrowRight: "#turn-on" };

document.addEventListener("keydown", (event) => {
  if (event.key in BUTTONS && !isTyping(event) && !hasModifier(event)) $(BUTTONS[event.key]).click();
});
