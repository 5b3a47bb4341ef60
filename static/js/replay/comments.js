// A comment leaves its box only once it is stored.

import { $ } from "../dom.js";

const form = $("#comment-form");

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A login page, after the session has ended, is no list of comments.
  if (detail.target.id === "comments" && !detail.xhr.responseURL.endsWith("/comments/")) detail.shouldSwap = false;
});
form?.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
  const stored = xhr.status === 200 && xhr.responseURL.endsWith("/comments/");
  const cause = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : "";
  $("#comment-error").textContent = stored ? "" : `${cause} ${form.dataset.failed}`;
  if (stored) form.text.value = "";
});
