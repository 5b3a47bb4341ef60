import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { judge, shuffled } from "../../../static/js/replay/deals.js";
import { allFit, assign, fit } from "../../../static/js/table/places.js";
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

const natural = (rank) => ({ rank, wild: false });
const wild = (rank = "2") => ({ rank, wild: true });
const PLACES = { K: [[3, 0, ""], [2, 1, ""], [3, 1, ""]], Q: [[2, 1, ""]], 7: [[3, 0, "sevens"]], 2: [[0, 3, "wilds"]] };
const [K, Q] = [natural("K"), natural("Q")];

test("cards fit where the server says so, with its caution", () => {
  assert.deepEqual([[K, K], [K, K, K], [K, K, wild("K")], [K, K, K, Q]].map((laid) => allFit(PLACES, laid)), [false, true, true, false]);
  assert.equal(fit(PLACES, Array(3).fill(natural("7")), "7")[2], "sevens");
});

for (const [name, laid, cards, aim, ranks] of [
  ["with the naturals", [], [K, K, K, wild()], {}, "KKKK"],
  ["where one is lacking", [], [K, K, K, Q, Q, wild()], {}, "KKKQQQ"],
  ["on the meld that was tapped", [Q, Q], [wild()], { onto: "K" }, "K"],
  ["not on the tapped meld if the naturals go elsewhere", [], [Q, Q, wild()], { onto: "K" }, "QQQ"],
  ["with the pile's top card", [], [wild()], { top: "K" }, "K"],
  ["into a meld of their own", [K, K, K], [wild(), wild(), wild()], {}, "222"],
  ["nowhere if that is unclear", [], [wild()], {}, undefined],
]) {
  test(`wild cards go ${name}`, () => assert.equal(assign(PLACES, laid, cards, aim)?.join(""), ranks));
}

test("times", () => {
  assert.deepEqual([0, 9, 60, 179].map(clockFace), ["0:00", "0:09", "1:00", "2:59"]);
  assert.deepEqual([undefined, 30, 60, 90, 180].map(warnAt), [15, 15, 20, 30, 30]);
  assert.deepEqual([backOff(0, 0), backOff(2, 0.5), backOff(2000, 1)], [125, 1000, 4500]);
  assert.ok(order("1.9") < order("1.10") && order("1.999") < order("2.0"));
});
