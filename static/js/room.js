// The waiting room: add this browser's randomness to the shuffle, and go to the table once it is dealt.

import { startChat } from "./chat.js";
import { $, toast } from "./dom.js";
import { on, send } from "./socket.js";
import { contribute, forget } from "./witness.js";

const { match } = $("#waiting").dataset;

// A dealt table's regions have no place on this page.
document.addEventListener("htmx:wsBeforeMessage", (event) => {
  if (!event.detail.message.includes('id="hand"')) return;
  event.preventDefault();
  location.reload();
});

on("state", (state) => {
  $("#room-chat").hidden = !state.seated || state.status !== "open";
  if (state.commitment && !state.seeded) send({ do: "seed", seed: contribute(match, state.commitment) });
});
on("notice", ({ text, about }) => (about === "seed" ? forget(match) : toast(text)));
startChat();
