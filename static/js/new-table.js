// The form for a new table: each choice brings the clock and the house rules that suit it.

import { $, $$, field } from "./dom.js";

const form = /** @type {HTMLFormElement} */ ($(".table-form"));
const choose = (/** @type {string} */ name, /** @type {string} */ value) => (field(`[name=${name}][value="${value}"]`).checked = true);
// What the clock goes back to when the player leaves practice.
let withPeople = form.who.value === "practice" ? "90" : form.clock.value;
let who = form.who.value;

/** @type {Record<string, { values: Record<string, string>, choices: Record<string, string[]>, solo: boolean }>} */
const presets = JSON.parse(form.dataset.presets);

/** Show only the chosen game's house rules. With `reset`, each goes back to that game's own value. */
function showHouseRules(/** @type {boolean} */ reset) {
  const { values, choices, solo } = presets[form.preset.value];
  for (const select of /** @type {HTMLSelectElement[]} */ ($$("details select", form))) {
    select.disabled = !(select.name in values) || (solo && select.name === "asking");
    select.parentElement.hidden = !(select.name in values);
  }
  for (const target of $$("[name=target]")) target.parentElement.hidden = !choices.target.includes(target.getAttribute("value"));
  for (const [name, value] of Object.entries(reset ? values : {})) /** @type {HTMLInputElement} */ (form.elements.namedItem(name)).value = value;
  $("#nobody-to-ask").hidden = !solo;
}

form.addEventListener("change", ({ target }) => {
  if (form.who.value !== who && [who, form.who.value].includes("practice")) {
    if (who !== "practice") withPeople = form.clock.value;
    choose("clock", who === "practice" ? withPeople : "off");
  }
  who = form.who.value;
  if (target === form.rated) choose("on_timeout", form.rated.checked ? "lose" : "bot");
  if (target === field("[name=preset]:checked")) showHouseRules(true);
});
showHouseRules(false);
