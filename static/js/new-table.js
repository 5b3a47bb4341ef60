// The form for a new table: each choice brings the clock and the house rules that suit it.

import { $, $$, field } from "./dom.js";

const form = /** @type {HTMLFormElement} */ ($(".table-form"));
const choose = (/** @type {string} */ name, /** @type {string} */ value) => (field(`[name=${name}][value="${value}"]`).checked = true);
// What the clock goes back to when the player leaves practice.
let withPeople = form.who.value === "practice" ? "90" : form.clock.value;
let who = form.who.value;

/** @type {Record<string, { values: Record<string, string>, choices: Record<string, string[]>, game: string, solo: boolean }>} */
const presets = JSON.parse(form.dataset.presets);
const control = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
let shown = presets[form.preset.value];

/** Show only the chosen game's house rules. What the player changed stays while the game is the same. */
function showHouseRules() {
  const { values, choices, game, solo } = presets[form.preset.value];
  for (const [name, value] of Object.entries(values)) {
    if (game !== shown.game || control(name).value === shown.values[name]) control(name).value = value;
  }
  shown = presets[form.preset.value];
  for (const select of /** @type {HTMLSelectElement[]} */ ($$("details select", form))) {
    const unused = select.name === "red_three_penalty" && control("red_threes").value === "bonus";
    select.disabled = !(select.name in values) || unused || (solo && select.name === "asking");
    select.parentElement.hidden = !(select.name in values);
    for (const option of select.options) option.hidden = option.disabled = !choices[select.name]?.includes(option.value);
  }
  for (const target of $$("[name=target]")) target.parentElement.hidden = !choices.target?.includes(target.getAttribute("value"));
  $("[name=target]").closest("fieldset").hidden = !choices.target;
  $("#nobody-to-ask").hidden = !solo;
}

form.addEventListener("change", ({ target }) => {
  if (form.who.value !== who && [who, form.who.value].includes("practice")) {
    if (who !== "practice") withPeople = form.clock.value;
    choose("clock", who === "practice" ? withPeople : "off");
  }
  who = form.who.value;
  if (target === form.rated) choose("on_timeout", form.rated.checked ? "lose" : "bot");
  showHouseRules();
  form.dispatchEvent(new Event("rules-changed"));
});
showHouseRules();
