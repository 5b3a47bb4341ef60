// A puzzle, or a mistake that is being practised: the server grades the answer as soon as it is whole.

import { $, $$, dialog, onHtmx } from "../dom.js";

let asked;

export function gradeDrill(/** @type {Partial<State>} */ state) {
  if (!$("#grading") || state.at === asked) return;
  asked = state.at;
  htmx.trigger("#grading", "decided");
}

onHtmx("afterSwap", ({ target }) => {
  if (target?.id !== "drill-contents" || !$("#grading")) return;
  $("#grading").remove();
  $$("#drill [data-asking]").forEach((part) => (part.hidden = true));
  $$("#drill [data-answered]").forEach((part) => (part.hidden = false));
  dialog("#noticed")?.close();
  dialog("#drill-view").showModal();
});
