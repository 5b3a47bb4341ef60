// What the player has selected and laid out. It is private, and outlives every push from the server.

import { $, $$ } from "../dom.js";
import { readState } from "../socket.js";

export const options = $("#table").dataset;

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
  return Math.max(0, options.minMeld - top - extra - allLaid().filter((entry) => entry.rank === rank).length);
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
    if (holder.discard) holder.discard = claim(holder.discard);
  }
  if (table.out?.discardId) table.out.discardId = claim(table.out.discardId);
  table.selected = table.selected.map(claim).filter(Boolean);
}
