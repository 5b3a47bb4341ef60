// Taps, clicks and keys.

import { $, hasModifier, isTyping, words } from "../dom.js";
import { send } from "../socket.js";
import { justDragged } from "./drag.js";
import { canAct, inHand, node, options, table } from "./layout.js";
import { paint } from "./paint.js";
import * as plays from "./plays.js";

const DOUBLE_TAP = 350;
let lastTap = { id: null, time: 0 };

function tapCard(id, event) {
  const twice = event.detail > 0 && lastTap.id === id && event.timeStamp - lastTap.time < DOUBLE_TAP;
  lastTap = { id: twice ? null : id, time: event.timeStamp };
  if (twice || event.shiftKey) plays.selectRanks([id]);
  else plays.toggle(id);
}

async function look() {
  if (!options.pileUrl) return;
  await htmx.ajax("GET", options.pileUrl, "#pile-cards");
  if (!$("#pile-view").open) $("#pile-view").showModal();
}

function tapPile() {
  if (canAct() && table.state.phase === "draw") plays.take();
  else if (canAct() && table.selected.length) plays.discard(table.selected);
  else if (!table.sent.length) look();
}

function tapTable(target) {
  const rank = target.closest(".meld")?.dataset.rank;
  if (table.selected.length || !rank || !$(".laid", target.closest(".meld"))) plays.place(table.selected, rank);
  else plays.takeBack(target.dataset.id, rank);
}

const BUTTONS = {
  stock: () => table.state.seated && plays.draw(),
  pile: tapPile,
  look,
  all: () => plays.selectRanks(),
  undo: plays.undo,
  meld: () => plays.place(table.selected),
  discard: () => plays.discard(table.selected),
  confirm: plays.confirm,
  out: plays.goOut,
  ask: () => plays.finish(true),
  finish: () => plays.finish(false),
  resign: async () => (await plays.ask(words("resign"))) && send({ do: "resign" }),
  peek: () => $("#peek").setAttribute("aria-pressed", $("#table").classList.toggle("peeking")),
};

$("#table").addEventListener("click", (event) => {
  if (justDragged()) return;
  const { target } = event;
  const button = target.closest("button");
  if (button?.matches("#menu .buttons > *")) $("#menu").close();
  if (!button?.matches("#hand .card")) lastTap.id = null;
  if (button?.matches("#hand .card")) tapCard(button.id, event);
  else if (button?.id in BUTTONS) BUTTONS[button.id]();
  else if (button?.dataset.open) node(button.dataset.open).showModal();
  else if (button?.dataset.send) send({ do: button.dataset.send, at: table.state.at });
  else if (button?.dataset.move && !table.sent.length) plays.submit(JSON.parse(button.dataset.move));
  else if (target.closest("#us") && table.state.seated) tapTable(target);
});

function moveFocus(step) {
  const cards = inHand();
  const place = cards.indexOf(document.activeElement.id);
  const next = place < 0 ? $('#hand [tabindex="0"]') : node(cards[Math.max(0, Math.min(cards.length - 1, place + step))]);
  next?.focus();
  paint();
}

// A Latin letter counts as itself, and any other key by its place, so that these work on a Hindi keyboard too.
const KEYS = {
  ArrowLeft: () => moveFocus(-1),
  ArrowRight: () => moveFocus(1),
  Home: () => moveFocus(-Infinity),
  End: () => moveFocus(Infinity),
  KeyR: () => plays.selectRanks(inHand().includes(document.activeElement.id) ? [document.activeElement.id] : undefined),
  KeyS: BUTTONS.stock,
  KeyP: tapPile,
  KeyM: BUTTONS.meld,
  KeyC: () => (table.out ? plays.finish(options.asking !== "never") : plays.confirm()),
  KeyG: plays.goOut,
  Escape: plays.undo,
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[/^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code];
  if (!action || !table.state.seated || isTyping(event) || hasModifier(event) || $("dialog[open]")) return;
  event.preventDefault();
  action();
});
