// Text that is being typed into a `data-draft` field outlives a reload, another page, and a swap by htmx.

import { $$, onHtmx, within } from "../dom.js";
import { keep, kept } from "../kept.js";

const keyOf = (/** @type {HTMLElement} */ box) => `draft:${box.dataset.draft}`;
const boxes = (/** @type {ParentNode} */ root) => /** @type {HTMLInputElement[]} */ ($$("[data-draft]", root));

function restore() {
  for (const box of boxes(document)) {
    const draft = kept(keyOf(box));
    if (!draft || draft === box.value) continue;
    box.value = draft;
    box.closest("details")?.setAttribute("open", "");
  }
}

/** The server has this text now. Whatever has been typed since stays. @type {(form: HTMLElement, text: string) => void} */
export function delivered(form, text) {
  for (const box of boxes(form).filter(({ value }) => value === text)) {
    keep(keyOf(box), null);
    box.value = box.defaultValue;
  }
}

document.addEventListener("input", (event) => {
  const box = /** @type {HTMLInputElement} */ (within(event, "[data-draft]"));
  if (box) keep(keyOf(box), box.value);
});
onHtmx("beforeSwap", ({ shouldSwap, requestConfig: { elt, parameters } }) => {
  if (shouldSwap && elt.closest("form")) delivered(elt.closest("form"), parameters.text);
});
onHtmx("load", restore);
restore();
