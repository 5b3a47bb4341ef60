// A club's pages: printing, questions before what cannot be undone, and a live part that waits for the finger.

import { $, $$, onHtmx, within } from "./dom.js";

for (const button of $$("[data-print]")) button.addEventListener("click", () => print());

document.addEventListener("click", (event) => {
  const question = within(event, "button[data-sure]")?.dataset.sure;
  if (question && !confirm(question)) event.preventDefault();
});

onHtmx("beforeSwap", (detail) => {
  if (detail.target === $("#live") && $("#live :is(select, input):focus")) detail.shouldSwap = false;
});
