// The page's one socket. htmx swaps in what arrives; this module keeps the line alive and says what happened,
// as events on the document: socket:open, socket:before, socket:state and socket:notice.

import { $ } from "./dom.js";

const PING_EVERY = 8000;
const PONG_WITHIN = 4000;
const FINAL = [4401, 4403]; // logged out, or not allowed: the page itself will say which

let line, wrapper, retry, watchdog;
let attempts = 0;

const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`socket:${name}`, { detail }));
export const on = (name, handler) => document.addEventListener(`socket:${name}`, ({ detail }) => handler(detail));
export const readState = () => JSON.parse($("#state").textContent);

/** False if the line is down. Nothing is queued: a page that reconnects decides afresh what to send. */
export function send(message) {
  if (line?.readyState !== WebSocket.OPEN) return false;
  line.send(JSON.stringify(message));
  return true;
}

// htmx reconnects after some close codes only, and never notices a line that died while a phone slept.
htmx.config.wsReconnectDelay = () => 2 ** 31 - 1;
htmx.createWebSocket = (url) => (line = new WebSocket(url));

function reconnect() {
  clearTimeout(retry);
  clearTimeout(watchdog);
  watchdog = null;
  if (!wrapper) return location.reload();
  line.onclose = line.onopen = line.onerror = null;
  line.close();
  wrapper.reconnect();
}

function lost() {
  $("#offline").hidden = false;
  clearTimeout(retry);
  retry = setTimeout(reconnect, Math.min(3000, 250 * 2 ** attempts++) * (0.5 + Math.random()));
}

function probe() {
  if (!wrapper || watchdog) return;
  send({ do: "ping" });
  watchdog = setTimeout(lost, PONG_WITHIN);
}

document.addEventListener("htmx:wsOpen", ({ detail }) => {
  wrapper = detail.socketWrapper;
  emit("open");
});
document.addEventListener("htmx:wsClose", ({ detail }) => {
  wrapper = detail.socketWrapper;
  if (FINAL.includes(detail.event.code)) location.reload();
  else lost();
});
document.addEventListener("htmx:wsBeforeMessage", ({ detail }) => {
  clearTimeout(watchdog);
  clearTimeout(retry);
  watchdog = null;
  attempts = 0;
  $("#offline").hidden = true;
  if (detail.message.includes('id="state"')) emit("before");
});
document.addEventListener("htmx:wsAfterMessage", ({ detail }) => {
  emit(detail.message.includes('id="state"') ? "state" : "other", $("#state") && readState());
});
document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id === "notice") emit("notice", { ...$("#notice").dataset, text: $("#notice").textContent });
});

setInterval(probe, PING_EVERY);
document.addEventListener("visibilitychange", () => document.hidden || probe());
addEventListener("pageshow", ({ persisted }) => persisted && reconnect());
addEventListener("online", () => wrapper && reconnect());
addEventListener("offline", lost);
