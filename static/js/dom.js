export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** A translated sentence from the page's #strings, with its {placeholders} filled in. */
export function words(key, facts = {}) {
  return ($(`#strings [value="${key}"]`)?.textContent ?? "").replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

let fading;
export function toast(text) {
  const box = $("#toast");
  box.textContent = text;
  box.hidden = !text;
  clearTimeout(fading);
  fading = setTimeout(() => (box.hidden = true), 4000 + 60 * text.length);
}

export const isTyping = (event) => event.target.closest("input:not([type=range]), textarea, select, dialog");
export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;
