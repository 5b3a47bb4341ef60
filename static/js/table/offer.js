// What may be done with the cards that are laid out, so that the page offers nothing that it knows will be refused.
// The server still judges the move.

/**
 * @typedef {object} Laying
 * @property {{ rank: string, size: number, wilds: number }[]} melds the team's, with what is laid out
 * @property {number} left cards that the hand would keep
 * @property {number} points laid out
 * @property {number} need points to open, or 0
 * @property {boolean} mayGoOut the server knows a way
 * @typedef {{ minMeld: number, maxWilds: number, canasta: number, canastas: number }} Limits
 * @typedef {{ action: "confirm" | "out" | "mend" | "none", says: string }} Offer `says` names a sentence
 */

/** @type {(laying: Laying, limits: Limits) => Offer} */
export function offer({ melds, left, points, need, mayGoOut }, limits) {
  const unfinished = melds.some(({ size }) => size < limits.minMeld);
  const flaw = melds.some(({ wilds }) => wilds > limits.maxWilds) ? "tooWild" : unfinished && "unfinished";
  if (left < 2) {
    const enough = melds.filter(({ size }) => size >= limits.canasta).length >= limits.canastas;
    if (flaw || !enough || !mayGoOut) return { action: "none", says: flaw || "keepTwo" };
    return { action: "out", says: left ? "lastCard" : "goingOut" };
  }
  if (melds.some(({ rank }) => rank === "3")) return { action: "mend", says: "threes" };
  if (points < need) return { action: "mend", says: "tally" };
  return flaw ? { action: "mend", says: flaw } : { action: "confirm", says: need ? "tally" : "laidOut" };
}
