// Works a match's decks out again from its seeds, as docs/fair-deals.md specifies.
// The hash comes from a library because browsers offer their own only over HTTPS.

import { sha256 } from "../../vendor/sha256.min.js";

/** @typedef {{ commitment: string, secret: string, players: string[] }} Seeds */

const WORD = 2 ** 32;
const PACK = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

function* stream(/** @type {Seeds} */ { secret, players }, /** @type {number} */ round) {
  for (let block = 0; ; block++) {
    const digest = new DataView(sha256.arrayBuffer(`${secret}:${players.join(",")}:${round}:${block}`));
    for (let start = 0; start < digest.byteLength; start += 4) yield digest.getUint32(start);
  }
}

/** @type {(seeds: Seeds, round: number, packs?: number) => string} Each pack has two jokers. */
export function shuffled(seeds, round, packs = 2) {
  const deck = [...Array(packs).fill(PACK).flat(), ...Array(2 * packs).fill("JK")];
  const numbers = stream(seeds, round);
  for (let size = deck.length; size > 1; size--) {
    let word;
    do word = Number(numbers.next().value);
    while (word >= WORD - (WORD % size));
    [deck[size - 1], deck[word % size]] = [deck[word % size], deck[size - 1]];
  }
  return deck.join(" ");
}

/**
 * @param {{ shuffle: Seeds, rounds: { deck: string }[] }} record
 * @param {Witness} [witness]
 * @returns {{ finding: "badSecret" | "badDeck" | "badSeed" | "witnessed" | "unwitnessed", round?: number }}
 */
export function judge({ shuffle, rounds }, witness) {
  if (sha256(shuffle.secret) !== (witness ?? shuffle).commitment) return { finding: "badSecret" };
  const packs = Math.round(rounds[0]?.deck.split(" ").length / (PACK.length + 2));
  const round = 1 + rounds.findIndex(({ deck }, index) => deck !== shuffled(shuffle, index + 1, packs));
  if (round) return { finding: "badDeck", round };
  if (!witness) return { finding: "unwitnessed" };
  return { finding: shuffle.players.includes(witness.seed) ? "witnessed" : "badSeed" };
}
