// Taps, clicks and keys.

import { $, dialog, hasModifier, isTyping, toast, within, words } from "../dom.js";
import { request, send, withdraw } from "../socket.js";
import { justDragged } from "./drag.js";
import { canAct, inHand, node, options, table } from "./layout.js";
import { paint, rearrange } from "./paint.js";
import * as plays from "./plays.js";

const DOUBLE_TAP = 350;
const OPPOSITES = { pause: "resume", resume: "pause", timed: "untimed", untimed: "timed" };
let lastTap = { id: null, time: 0 };
let lastKey = { code: "", time: 0 };

function tapCard(id, event) {
  const twice = event.detail > 0 && lastTap.id === id && event.timeStamp - lastTap.time < DOUBLE_TAP;
  lastTap = { id: twice ? null : id, time: event.timeStamp };
  if (twice || event.shiftKey) plays.selectRanks([id]);
  else plays.toggle(id);
}

async function look() {
  if (!options.pileUrl) return;
  $("#pile-cards").replaceChildren();
  await htmx.ajax("GET", options.pileUrl, "#pile-cards").catch(() => {}); // page/forms.js says what went wrong.
  if ($("#pile-cards").hasChildNodes() && !dialog("#pile-view").open) dialog("#pile-view").showModal();
}

/** A button that sends a message, after a question if it has one. */
async function press(/** @type {DOMStringMap} */ { send: name, ask }) {
  if (ask && !(await plays.ask(ask))) return;
  if (name === "hint") return send({ do: name }) || toast(words("noLine"));
  withdraw(OPPOSITES[name]);
  request({ do: name, at: table.state.at });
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
  peek: () => $("#peek").setAttribute("aria-pressed", String($("#table").classList.toggle("peeking"))),
};

$("#table").addEventListener("click", (event) => {
  if (justDragged(event)) return;
  const button = within(event, "button");
  if (button?.matches("#menu .buttons > *")) dialog("#menu").close();
  if (!button?.matches("#hand .card")) lastTap.id = null;
  if (button?.matches("#hand .card")) tapCard(button.id, event);
  else if (button?.id in BUTTONS) BUTTONS[button.id]();
  else if (button?.dataset.open) dialog(`#${button.dataset.open}`).showModal();
  else if (button?.dataset.send) press({ ...button.dataset });
  else if (button?.dataset.move && !table.sent.length) rearrange(() => plays.submit(JSON.parse(button.dataset.move)));
  else if (within(event, "#us") && table.state.seated) tapTable(event.target);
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
  KeyG: () => ($("#special").hidden ? plays.goOut() : $("#special").click()),
  KeyT: () => $("#three").hidden || $("#three").click(),
  Escape: plays.undo,
};

document.addEventListener("keydown", (event) => {
  const action = KEYS[/^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code];
  if (!action || !table.state.seated || isTyping(event) || hasModifier(event) || $("dialog[open]")) return;
  event.preventDefault();
  // A letter that is held or struck twice would discard and then open the pile, or lay cards out and then play them.
  const again = event.code === lastKey.code && (event.repeat || event.timeStamp - lastKey.time < DOUBLE_TAP);
  lastKey = { code: event.code, time: event.timeStamp };
  if (!(again && event.code.startsWith("Key"))) action();
});
