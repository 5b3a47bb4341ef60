import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { judge, shuffled } from "../../../static/js/replay/deals.js";
import { offer } from "../../../static/js/table/offer.js";
import { backOff, clockFace, order, warnAt } from "../../../static/js/timing.js";

const record = JSON.parse(readFileSync(new URL("../data/record-1.json", import.meta.url)));

test("the shuffle is the documented one", () => {
  assert.match(shuffled({ secret: "secret", players: ["a", "", "b", ""] }, 1), /^JS 9C 8D TH 9H 8S /);
});

test("the deals are held to what this browser saw", () => {
  const witness = { commitment: record.shuffle.commitment, seed: record.shuffle.players[2] };
  assert.deepEqual(judge(record, witness), { finding: "witnessed" });
  assert.deepEqual(judge(record), { finding: "unwitnessed" });
  assert.deepEqual(judge(record, { ...witness, seed: "f".repeat(32) }), { finding: "badSeed" });
  assert.deepEqual(judge(record, { ...witness, commitment: "00" }), { finding: "badSecret" });
  assert.deepEqual(judge({ ...record, rounds: [record.rounds[0], record.rounds[0]] }, witness), { finding: "badDeck", round: 2 });
});

const LIMITS = { minMeld: 3, maxWilds: 2, canasta: 7, canastas: 1 };
const kings = (size, wilds = 0) => ({ rank: "K", size, wilds });
const threes = { rank: "3", size: 3, wilds: 0 };

for (const [name, laying, action, says, limits] of [
  ["a sound meld", {}, "confirm", "laidOut"],
  ["an opening", { need: 50, points: 50 }, "confirm", "tally"],
  ["an opening that falls short", { need: 50, points: 45 }, "mend", "tally"],
  ["a pair", { melds: [kings(2)] }, "mend", "unfinished"],
  ["three wild cards", { melds: [kings(6, 3)] }, "mend", "tooWild"],
  ["threes with cards left", { melds: [kings(7), threes] }, "mend", "threes"],
  ["two cards left", { left: 2, mayGoOut: true }, "confirm", "laidOut"],
  ["one card left", { left: 1, mayGoOut: true }, "out", "lastCard"],
  ["no card left", { left: 0, mayGoOut: true, melds: [kings(7), threes] }, "out", "goingOut"],
  ["no card left after a no", { left: 0 }, "none", "keepTwo"],
  ["no card left and no canasta", { left: 0, mayGoOut: true, melds: [kings(6)] }, "none", "keepTwo"],
  ["no card left and one canasta of two", { left: 0, mayGoOut: true }, "none", "keepTwo", { canastas: 2 }],
]) {
  test(`the offer for ${name}`, () => {
    const whole = { melds: [kings(7)], left: 5, points: 30, need: 0, mayGoOut: false, ...laying };
    assert.deepEqual(offer(whole, { ...LIMITS, ...limits }), { action, says });
  });
}

test("times", () => {
  assert.deepEqual([0, 9, 60, 179].map(clockFace), ["0:00", "0:09", "1:00", "2:59"]);
  assert.deepEqual([undefined, 30, 60, 90, 180].map(warnAt), [15, 15, 20, 30, 30]);
  assert.deepEqual([backOff(0, 0), backOff(2, 0.5), backOff(2000, 1)], [125, 1000, 4500]);
  assert.ok(order("1.9") < order("1.10") && order("1.999") < order("2.0"));
});
