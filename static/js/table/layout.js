// What the player has selected and laid out. It is private, and outlives every push from the server.

import { $, $$ } from "../dom.js";
import { keep, kept } from "../kept.js";
import { readState } from "../socket.js";
import { offer } from "./offer.js";

export const options = $("#table").dataset;

/** @type {Layout} */
export const table = {
  state: readState(),
  selected: [], // ids of cards in the hand
  laid: [], // { card, rank, id }; a card that is to come from the pile has no id
  taking: false, // the pile's top card is laid out too
  out: null, // the going out that is laid out, as a move
  sent: [], // { move, at, laid, taking, discard }: moves that the server has not confirmed yet
  hint: null,
};

export const codeOf = (id) => id.split("-")[1];
export const node = (id) => document.getElementById(id);
export const isWild = (id) => node(id).classList.contains("wild");
export const topCard = () => $("#pile .top .card:not(.laid)");
export const meldNode = (rank) => node(`meld-${rank}`);

/** Everything that is off the hand but not yet the server's. */
export const allLaid = () => [...table.sent.flatMap((entry) => entry.laid), ...table.laid];
export const discarding = () => table.sent.find((entry) => entry.discard)?.discard ?? table.out?.discardId;

export function inHand() {
  const away = [...allLaid().map(({ id }) => id), discarding()];
  return $$("#hand .card").map(({ id }) => id).filter((id) => !away.includes(id));
}

export const isLaying = () => table.laid.length > 0 || table.taking;

/** Whether the player may act now. Melds may follow each other, and a discard a meld, without waiting. */
export function canAct() {
  return Boolean(table.state.mine) && table.state.phase !== "answer" && table.sent.every(({ move }) => move.do === "meld");
}

export const need = () => (table.sent.length ? 0 : (table.state.need ?? 0));

export function melds(laid = table.laid) {
  /** @type {Record<string, string[]>} */
  const grouped = {};
  for (const { rank, card } of laid) (grouped[rank] ??= []).push(card);
  return grouped;
}

export function laidPoints() {
  const cards = [...table.laid.map(({ id }) => node(id)), table.taking && topCard()].filter(Boolean);
  return cards.reduce((sum, card) => sum + Number(card.dataset.value), 0);
}

/** How many more cards the meld of this rank needs before it is one, counting `extra` more. */
export function lacking(rank, extra = 0) {
  if (meldNode(rank)?.matches(":not(.draft)")) return 0;
  const top = table.taking && topCard()?.dataset.card[0] === rank;
  return Math.max(0, Number(options.minMeld) - Number(top) - extra - allLaid().filter((entry) => entry.rank === rank).length);
}

/** What the cards that are laid out allow. */
export function offered() {
  const top = table.taking ? [{ rank: topCard().dataset.card[0], id: undefined }] : [];
  const added = [...allLaid(), ...top];
  const ranks = new Set([...$$("#us-melds .meld:not(.draft)").map(({ dataset }) => dataset.rank), ...added.map(({ rank }) => rank)]);
  const melds = [...ranks].map((rank) => {
    const [lying, coming] = [$$(`#meld-${rank} .card:not(.laid)`), added.filter((entry) => entry.rank === rank)];
    const wilds = lying.filter((card) => card.matches(".wild")).length + coming.filter(({ id }) => id && isWild(id)).length;
    return { rank, size: lying.length + coming.length, wilds };
  });
  const left = inHand().length + (table.taking ? Number($("#pile").dataset.count) - 1 : 0);
  const [minMeld, maxWilds, canasta, canastas] = [options.minMeld, options.maxWilds, options.canasta, options.canastas].map(Number);
  return offer({ melds, left, points: laidPoints(), need: need(), mayGoOut: Boolean(table.state.out) }, { minMeld, maxWilds, canasta, canastas });
}

/** So that a reload, or a visit to Settings, finds the cards as they were left. */
export function save() {
  const { state, selected, laid, taking, out, sent } = table;
  keep("layout", { match: options.match, at: state.at, layout: { selected, laid, taking, out, sent } });
}

export function restore() {
  const saved = kept("layout");
  if (saved?.match !== options.match || saved.at !== table.state.at || table.state.status !== "playing") return;
  Object.assign(table, saved.layout);
  reconcile();
}

export function lay(grouped) {
  for (const [rank, cards] of Object.entries(grouped ?? {})) {
    for (const card of cards) table.laid.push({ card, rank, id: inHand().find((id) => codeOf(id) === card) });
  }
}

export function takeBack() {
  Object.assign(table, { laid: [], taking: false, out: null });
}

/** After a push: two copies of a card are alike, so follow a card by its code when its element has gone. */
export function reconcile() {
  const free = $$("#hand .card").map(({ id }) => id);
  const claim = (id) => {
    const index = free.includes(id) ? free.indexOf(id) : free.findIndex((other) => codeOf(other) === codeOf(id));
    return index < 0 ? null : free.splice(index, 1)[0];
  };
  for (const holder of [...table.sent, table]) {
    holder.laid = holder.laid.filter((entry) => !entry.id || (entry.id = claim(entry.id)));
    if ("discard" in holder) holder.discard = claim(holder.discard);
  }
  if (table.out?.discardId) table.out.discardId = claim(table.out.discardId);
  table.selected = table.selected.map(claim).filter(Boolean);
}
