import { $ } from "./dom.js";
import { on, send } from "./socket.js";

const form = $("#chat-form");
const panel = $("#chat-panel");
const toggle = $("#chat-toggle");
let sending = null;
let lastSeen = $("#chat")?.lastElementChild?.id;

function scrollDown() {
  $(".chat-log").scrollTop = $(".chat-log").scrollHeight;
}

/** Calls `announce` with each line that arrives while the panel is shut. */
export function startChat(announce = () => {}) {
  if (!form) return;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (sending !== form.text.value && send({ do: "say", text: form.text.value })) sending = form.text.value;
  });
  $(".phrases").addEventListener("click", ({ target }) => {
    if (target.dataset.phrase) send({ do: "say", phrase: target.dataset.phrase });
  });
  toggle?.addEventListener("click", () => {
    panel.hidden = !panel.hidden;
    toggle.setAttribute("aria-expanded", !panel.hidden);
    toggle.classList.remove("unread");
    scrollDown();
  });

  // The box keeps its text until the server has stored it.
  on("notice", ({ kind, about }) => {
    if (about !== "say") return;
    if (kind === "done" && form.text.value === sending) form.reset();
    sending = null;
  });
  on("open", () => (sending = null));
  for (const name of ["state", "other"]) {
    on(name, () => {
      const last = $("#chat").lastElementChild;
      if (!last || last.id === lastSeen) return;
      lastSeen = last.id;
      scrollDown();
      if (!panel?.hidden) return;
      toggle?.classList.add("unread");
      announce(last.textContent);
    });
  }
  scrollDown();
}
