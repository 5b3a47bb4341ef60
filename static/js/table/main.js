// The live table: what happens when the server speaks.

import { animateFrom, picture } from "../board/motion.js";
import { startChat } from "../chat.js";
import { $, toast, words } from "../dom.js";
import { on, send } from "../socket.js";
import { cue } from "./cues.js";
import { showDrag } from "./drag.js";
import "./input.js";
import { reconcile, table, takeBack } from "./layout.js";
import { paint, unpaint } from "./paint.js";
import { refused, resend } from "./plays.js";

const order = (at) => at.split(".").reduce((round, count) => round * 1e4 + Number(count));
let before, focus, sheet;
let reconnected = false;

function sayIfSeen() {
  if (table.state.unseen && !document.hidden) send({ do: "seen" });
}

function showNews() {
  $(".log").scrollTop = $(".log").scrollHeight;
  const now = $(".sheet, #yes");
  if (now?.id !== sheet) {
    $("#table").classList.remove("peeking");
    if (!document.activeElement.matches("input, dialog *")) (now?.id === "yes" ? $(".says") : now)?.focus();
  }
  sheet = now?.id;
}

on("before", () => {
  before = picture();
  focus = document.activeElement.id;
  unpaint();
});

on("state", (state) => {
  const was = table.state;
  table.state = state;
  table.sent = table.sent.filter(({ at }) => state.status === "playing" && order(at) >= order(state.at));
  if (state.at !== was.at) {
    table.hint = null;
    // Cards laid out to go out stay while the partner thinks, and after a no.
    const asking = state.phase === "answer" || (was.phase === "answer" && state.mine);
    if (state.phase !== "answer") table.out = null;
    if (!asking && (!state.mine || state.phase !== was.phase)) takeBack();
    if (!table.out) table.laid = table.laid.filter(({ id }) => id);
  }
  const newRound = state.at.split(".")[0] !== was.at.split(".")[0];
  if (newRound) table.selected = [];
  reconcile();
  paint(focus);
  showDrag();
  if (!newRound && state.at !== was.at) animateFrom(before, was.phase === "answer" ? state.actor : was.actor);
  cue(was, state);
  showNews();
  sayIfSeen();
  if (reconnected) resend();
  reconnected = false;
});

on("open", () => (reconnected = true));

on("notice", ({ kind, about, text, cards, url }) => {
  if (kind === "go") return location.assign(url);
  if (kind === "done" || (kind === "stale" && !table.sent.length)) return;
  toast(text);
  if (kind === "hint") {
    table.hint = { do: about, cards: cards.split(" ").filter(Boolean) };
    paint();
  } else if (about === "move") refused();
});

document.addEventListener("visibilitychange", sayIfSeen);
startChat(toast);
paint();
cue(table.state, table.state);
showNews();
toast(words("greeting"));
