// A hand in the player's own order: groups of cards' ids. These are sums, with no page in them.

/** @typedef {string[][]} Groups */

export const codeOf = (/** @type {string} */ id) => id.split("-")[1];
export const rankOf = (/** @type {string} */ id) => (/^(2|JK)/.test(codeOf(id)) ? "wild" : codeOf(id)[0]);

/** @type {(groups: Groups, ids: string[]) => Groups} */
const without = (groups, ids) => groups.map((group) => group.filter((id) => !ids.includes(id)));
const tidy = (/** @type {Groups} */ groups) => groups.filter((group) => group.length);

/**
 * The arrangement of a hand that has changed. Copies of a card are numbered from 0, so their ids shift when one goes.
 * A new card joins a group that is all of its rank, or else starts one at the end.
 * @param {Groups} groups
 * @param {string[]} hand the ids that there are now
 * @param {string[]} played the old ids of the cards that the player had put down
 */
export function follow(groups, hand, played) {
  const renamed = new Map();
  const free = [...hand].sort();
  for (const old of groups.flat().sort((a, b) => Number(played.includes(a)) - Number(played.includes(b)) || (a < b ? -1 : 1))) {
    const index = free.findIndex((id) => codeOf(id) === codeOf(old));
    if (index >= 0) renamed.set(old, free.splice(index, 1)[0]);
  }
  const found = tidy(groups.map((group) => group.map((id) => renamed.get(id)).filter(Boolean)));
  for (const id of hand.filter((one) => free.includes(one))) {
    const home = found.find((group) => group.every((other) => rankOf(other) === rankOf(id)));
    if (home) home.push(id);
    else found.push([id]);
  }
  return found;
}

/** @type {(groups: Groups, ids: string[], aim: { beside: string, after: boolean, apart?: boolean }) => Groups} */
export function moveTo(groups, ids, { beside, after, apart }) {
  const moved = groups.flat().filter((id) => ids.includes(id));
  const home = groups.findIndex((group) => group.includes(beside));
  const rest = without(groups, ids);
  if (apart) rest.splice(home + Number(after), 0, moved);
  else rest[home].splice(rest[home].indexOf(beside) + Number(after), 0, ...moved);
  return tidy(rest);
}

/** @type {(groups: Groups, ids: string[], right: boolean) => Groups} Past a card, out of a group, or into the next. */
export function step(groups, ids, right) {
  const inOrder = right ? groups.flat() : groups.flat().reverse();
  const leading = inOrder.filter((id) => ids.includes(id)).pop();
  const next = inOrder[inOrder.indexOf(leading) + 1];
  const group = groups.find((one) => one.includes(leading));
  if (group.includes(next)) return moveTo(groups, ids, { beside: next, after: right });
  if (group.some((id) => !ids.includes(id))) return moveTo(groups, ids, { beside: leading, after: right, apart: true });
  return next ? moveTo(groups, ids, { beside: next, after: !right }) : groups;
}
