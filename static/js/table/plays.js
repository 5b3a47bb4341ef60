// From what the player does to moves. Cards move at once; the server confirms or refuses afterwards.

import { $, dialog, toast, words } from "../dom.js";
import { send } from "../socket.js";
import * as layout from "./layout.js";
import { paint, rearrange, sameRank } from "./paint.js";

const { table, options, codeOf, node } = layout;

export function ask(question) {
  const box = dialog("#question");
  $("#question-text").textContent = question;
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => box.addEventListener("close", () => resolve(Boolean(box.returnValue)), { once: true }));
}

/** True to go ahead: the player is sure, or wants no such questions, and the turn is still theirs. */
async function sure(key, facts) {
  return !("confirmSlips" in options) || ((await ask(words(key, facts))) && layout.canAct());
}

function refuse(key) {
  toast(words(key));
  return false;
}

const mayAct = () => layout.canAct() || (!table.sent.length && refuse("notYourTurn"));

/** Send a move, for the point that the table will be at when the moves before it are through. */
export function submit(move, parts = {}) {
  const [round, count] = table.state.at.split(".");
  const entry = { move, at: `${round}.${Number(count) + table.sent.length}`, laid: [], ...parts };
  table.sent.push(entry);
  table.hint = null;
  toast("");
  send({ do: "move", at: entry.at, move });
}

/** Safe after a reconnect, since a move applies only at its own point. */
export function resend() {
  for (const { at, move } of table.sent) send({ do: "move", at, move });
}

/** Whatever was refused goes back to being laid out or selected. */
export function refused() {
  rearrange(() => {
    for (const { laid, taking, discard } of table.sent.splice(0)) {
      table.laid.push(...laid);
      table.taking ||= Boolean(taking);
      if (discard) table.selected = [discard];
    }
  });
}

export function toggle(id) {
  table.selected = table.selected.includes(id) ? table.selected.filter((other) => other !== id) : [...table.selected, id];
  paint();
}

export function selectRanks(ids = table.selected) {
  table.selected = [...new Set([...table.selected, ...ids.flatMap(sameRank)])];
  paint();
}

export function draw() {
  if (!mayAct()) return;
  rearrange(() => {
    if (table.state.phase === "draw") layout.takeBack();
    submit({ do: "draw" });
  });
}

export function take() {
  if (!mayAct() || table.taking) return;
  if (!table.state.take) return table.state.out ? goOut() : toast(table.state.noTake);
  const rank = layout.topCard().dataset.card[0];
  if (table.selected.some((id) => codeOf(id)[0] === rank && !layout.isWild(id))) return place(table.selected);
  rearrange(() => {
    Object.assign(table, { taking: true, selected: [] });
    layout.lay(table.state.take);
  });
}

/** Naturals go to their own ranks. Wild cards go to the meld they were put on, or else where one is lacking. */
function assign(ids, onto) {
  const entry = (id, rank) => ({ id, rank, card: codeOf(id) });
  const laid = ids.filter((id) => !layout.isWild(id)).map((id) => entry(id, codeOf(id)[0]));
  const top = table.state.phase === "draw" ? [layout.topCard().dataset.card[0]] : [];
  const ranks = [...new Set([...laid.map(({ rank }) => rank), ...Object.keys(layout.melds()), ...top])];
  const aimed = laid.some(({ rank }) => rank !== onto) ? undefined : onto;
  for (const id of ids.filter(layout.isWild)) {
    const short = ranks.find((rank) => layout.lacking(rank, laid.filter((other) => other.rank === rank).length));
    const rank = aimed ?? short ?? (laid.length || ranks.length === 1 ? ranks[0] : undefined);
    if (!rank) return null;
    laid.push(entry(id, rank));
  }
  return laid;
}

export async function place(ids, onto, animate = true) {
  if (!mayAct()) return;
  if (!ids.length) return refuse("selectFirst");
  const drawing = table.state.phase === "draw";
  if (drawing && !table.state.take && !table.state.out) return refuse("drawFirst");
  const laid = assign(ids, onto);
  if (!laid) return refuse("whichMeld");
  const spoils = laid.some(({ id, rank }) => layout.isWild(id) && layout.meldNode(rank)?.matches(".natural"));
  if (spoils && !(await sure("slipWild"))) return;
  rearrange(() => {
    leaveOut();
    table.laid.push(...laid);
    table.taking = drawing;
    table.selected = table.selected.filter((id) => !ids.includes(id));
    const { action, says } = layout.offered();
    if (action === "confirm" && !drawing && !layout.need()) sendLaid();
    else if (says === "goingOut") ownWayOut();
  }, animate);
}

function sendLaid() {
  const { laid, taking } = table;
  const move = { do: taking ? "take" : "meld", melds: layout.melds() };
  layout.takeBack();
  submit(move, { laid, taking });
}

export function confirm() {
  if (!layout.canAct() || !layout.isLaying()) return;
  if (layout.offered().action === "out") goOut();
  else rearrange(sendLaid);
}

export async function discard(ids, animate = true) {
  if (!mayAct()) return;
  if (table.state.phase !== "play") return refuse("drawFirst");
  if (ids.length !== 1) return refuse(ids.length ? "oneDiscard" : "selectFirst");
  if (layout.isLaying()) return layout.offered().action === "out" ? goOut() : refuse("settleFirst");
  const [id] = ids;
  const fits = !layout.isWild(id) && layout.meldNode(codeOf(id)[0]);
  if (fits && !(await sure("slipDiscard", { card: node(id).getAttribute("aria-label").split(",")[0] }))) return;
  rearrange(() => {
    table.selected = [];
    submit({ do: "discard", card: codeOf(id) }, { discard: id });
  }, animate);
}

/** The player is changing the going out that was laid out. Cards that were to come from the pile go back. */
function leaveOut() {
  table.out = null;
  table.laid = table.laid.filter(({ id }) => id);
}

/** Take back one card that is laid out, or all of one meld's. */
export function takeBack(id, rank) {
  if (!layout.canAct()) return;
  rearrange(() => {
    leaveOut();
    table.laid = table.laid.filter((entry) => (id ? entry.id !== id : entry.rank !== rank));
  });
}

export function undo() {
  rearrange(() => {
    if (layout.canAct()) layout.takeBack();
    table.selected = [];
  });
}

/** @type {(move: Move) => void} */
function readyToGoOut(move) {
  table.selected = [];
  table.out = { move, discardId: layout.inHand().find((id) => codeOf(id) === move.discard) };
}

function ownWayOut() {
  const [last] = layout.inHand();
  readyToGoOut({ do: "out", [table.taking ? "take" : "melds"]: layout.melds(), discard: last && codeOf(last) });
}

/** Lay the going out out: the player's own arrangement if it leaves at most a discard, or else the server's. */
export function goOut() {
  if (!mayAct() || table.out) return;
  const own = layout.isLaying() && layout.offered().action === "out" && (!table.taking || Number($("#pile").dataset.count) === 1);
  const plan = table.sent.length ? null : table.state.out;
  if (own) return rearrange(ownWayOut);
  if (!plan) return toast(table.state.noOut ?? words("cannotGoOut"));
  rearrange(() => {
    layout.takeBack();
    table.taking = Boolean(plan.take);
    layout.lay(plan.take);
    layout.lay(plan.melds);
    readyToGoOut(plan);
  });
}

export function finish(asking) {
  if (layout.canAct() && table.out) rearrange(() => submit({ ...table.out.move, ask: asking }));
}
