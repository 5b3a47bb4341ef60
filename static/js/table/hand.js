// Keeps the hand in the order that the player has given it, for this round and across reloads.

import { $, $$, words } from "../dom.js";
import { keep, kept } from "../kept.js";
import { follow, moveTo, step } from "./arrangement.js";
import { node, options, table } from "./layout.js";

const onPage = () => $$("#hand .group").map((group) => $$(".card", group).map(({ id }) => id));
const thisRound = () => `${options.match}/${table.state.at.split(".")[0]}`;

let sorted = onPage();
const saved = kept("hand", true);
/** @type {string[][] | null} */
let own = saved?.round === thisRound() ? follow(saved.groups, sorted.flat(), []) : null;

export const isArranged = () => Boolean(own);

function set(/** @type {string[][] | null} */ groups) {
  own = groups;
  keep("hand", groups && { round: thisRound(), groups }, true);
}

export const sort = () => own && set(null);

/** The server has sent the hand, sorted. `played` has the old ids of the cards that were off it. */
export function received(/** @type {string[]} */ played) {
  sorted = onPage();
  if (own) set(follow(own, sorted.flat(), played));
}

/** @type {(ids: string[], aim: Parameters<typeof moveTo>[2]) => void} */
export const move = (ids, aim) => set(moveTo(own ?? sorted, ids, aim));

/** @type {(ids: string[], right: boolean) => void} */
export function shift(ids, right) {
  set(step(own ?? sorted, ids, right));
  const group = own.findIndex((one) => one.includes(ids[0]));
  const card = node(ids[0]).dataset.name;
  $("#arranged").textContent = words("moved", { card, place: own[group].indexOf(ids[0]) + 1, group: group + 1 });
}

export function paintOrder() {
  const groups = own ?? sorted;
  $(".hand").classList.toggle("arranged", Boolean(own));
  if (JSON.stringify(groups) === JSON.stringify(onPage())) return;
  const made = groups.map((ids) => ids.map(node)).map((cards) => {
    const group = Object.assign(document.createElement("span"), { className: "group" });
    group.append(...cards);
    return group;
  });
  $("#hand").replaceChildren(...made);
}
