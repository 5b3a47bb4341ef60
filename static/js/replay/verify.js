// Works a match's decks out again from its seeds, as docs/fair-deals.md specifies.
// The hash comes from a library because browsers offer their own only over HTTPS.

import { sha256 } from "../../vendor/sha256.min.js";
import { $, words } from "../dom.js";
import { recall } from "../witness.js";

const WORD = 2 ** 32;
const PACK = [..."23456789TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

function* stream({ secret, players }, round) {
  for (let block = 0; ; block++) {
    const digest = new DataView(sha256.arrayBuffer(`${secret}:${players.join(",")}:${round}:${block}`));
    for (let start = 0; start < digest.byteLength; start += 4) yield digest.getUint32(start);
  }
}

function shuffled(seeds, round) {
  const deck = [...PACK, ...PACK, "JK", "JK", "JK", "JK"];
  const numbers = stream(seeds, round);
  for (let size = deck.length; size > 1; size--) {
    let word;
    do word = numbers.next().value;
    while (word >= WORD - (WORD % size));
    [deck[size - 1], deck[word % size]] = [deck[word % size], deck[size - 1]];
  }
  return deck.join(" ");
}

function judge({ shuffle, rounds }, witness) {
  if (sha256(shuffle.secret) !== (witness ?? shuffle).commitment) return [false, words("badSecret")];
  if (witness && !shuffle.players.includes(witness.seed)) return [false, words("badSeed")];
  const round = 1 + rounds.findIndex(({ deck }, index) => deck !== shuffled(shuffle, index + 1));
  if (round) return [false, words("badDeck", { round })];
  return [true, `${words("fair", { count: rounds.length })} ${witness ? words("witnessed") : ""}`];
}

export async function verify({ record, match }) {
  let verdict;
  try {
    verdict = judge(await (await fetch(record)).json(), recall(match));
  } catch {
    verdict = [false, words("unreachable")];
  }
  Object.assign($("#verdict"), { className: verdict[0] ? "flash" : "flash error", textContent: verdict[1] });
}
