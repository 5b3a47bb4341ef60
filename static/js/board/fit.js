// Gives the cards in each box the largest size at which they all show, packing them closer before they get small.

import { $$ } from "../dom.js";

const SMALLEST = 12;
// Each way of packing, with the least card width for which it is preferred to the next.
const WAYS = {
  hand: { largest: 118, ways: [["", 58], ["close", 50], ["tight", 0]] },
  melds: { largest: 82, ways: [["", 36], ["tight", 0]] },
};

function fits(box, width) {
  box.style.setProperty("--w", `${width}px`);
  const inner = box.firstElementChild;
  const { paddingTop, paddingLeft } = getComputedStyle(inner);
  return [...inner.children].every((item) => {
    if (!item.offsetWidth) return true;
    const top = item.offsetTop - parseFloat(getComputedStyle(item).marginTop);
    return (
      top >= parseFloat(paddingTop) - 1 &&
      item.offsetLeft >= parseFloat(paddingLeft) - 1 &&
      item.offsetTop + item.offsetHeight <= inner.clientHeight
    );
  });
}

function widest(box, largest) {
  if (fits(box, largest)) return largest;
  let [low, high] = [SMALLEST, largest];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (fits(box, middle)) low = middle;
    else high = middle;
  }
  return low;
}

const fitted = new WeakMap();

function fit(box) {
  const groups = [...box.firstElementChild.children].map((item) => $$(".card:not(.gone)", item).length);
  const contents = `${box.clientWidth}x${box.clientHeight}:${groups}:${$$(".laid", box).length}`;
  if (fitted.get(box) === contents) return;
  fitted.set(box, contents);

  const { largest, ways } = WAYS[box.dataset.fit];
  const scale = parseFloat(getComputedStyle(box).getPropertyValue("--scale")) || 1;
  const pack = (chosen) => ways.forEach(([way]) => way && box.classList.toggle(way, way === chosen));
  let best = { width: 0 };
  for (const [way, enough] of ways) {
    pack(way);
    const width = widest(box, Math.round(Math.min(largest, Math.max(innerWidth, innerHeight) / 10) * scale));
    if (width > best.width) best = { way, width };
    if (width >= enough * scale) break;
  }
  pack(best.way);
  box.style.setProperty("--w", `${best.width}px`);
}

export const fitAll = () => $$("[data-fit]").forEach(fit);

const watcher = new ResizeObserver(fitAll);
$$("[data-fit]").forEach((box) => watcher.observe(box));
