// The socket over which browsers arrange their call. Play does not depend on it, and neither does sound that flows.

import { backOff } from "../timing.js";

const BEAT = 4000;
const BEATS_A_PING_WHEN_IDLE = 15;
const NOT_SEATED = [4401, 4403];
const [GOODBYE, TRYING_AGAIN] = [1000, 4000];

export class Line {
  /** @type {WebSocket | null} */
  socket = null;
  attempts = 0;
  retry = 0;
  beating = 0;
  beats = 0;
  unanswered = 0;

  /** @param {{ isBusy(): boolean, open(): void, beat(): void, message(news: any): void, change(): void, refused(): void }} on */
  constructor(/** @type {string} */ path, on) {
    this.path = path;
    this.on = on;
    addEventListener("online", () => this.beating && this.connect());
  }

  get isUp() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  start() {
    if (this.beating) return;
    this.beating = setInterval(() => this.beat(), BEAT);
    this.connect();
  }

  stop() {
    clearInterval(this.beating);
    this.beating = 0;
    this.hangUp(GOODBYE);
  }

  send(/** @type {object} */ message) {
    if (this.isUp) this.socket.send(JSON.stringify(message));
  }

  /** A line can die without a word. */
  beat() {
    if (this.on.isBusy() || this.unanswered || !(++this.beats % BEATS_A_PING_WHEN_IDLE)) {
      if (this.socket && ++this.unanswered > 2) return this.lost();
      this.send({ do: "ping" });
    }
    if (this.isUp) this.on.beat();
  }

  hangUp(/** @type {number} */ code) {
    clearTimeout(this.retry);
    if (this.socket) this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket?.close(code);
    this.socket = null;
    this.unanswered = 0;
  }

  lost() {
    this.hangUp(TRYING_AGAIN);
    this.retry = setTimeout(() => this.connect(), backOff(this.attempts++, Math.random()));
    this.on.change();
  }

  connect() {
    this.hangUp(TRYING_AGAIN);
    this.socket = new WebSocket(location.origin.replace("http", "ws") + this.path);
    this.socket.onopen = () => this.on.open();
    this.socket.onclose = ({ code }) => (NOT_SEATED.includes(code) ? (this.stop(), this.on.refused()) : this.lost());
    this.socket.onmessage = ({ data }) => {
      this.unanswered = this.attempts = 0;
      if (data.startsWith("{")) this.on.message(JSON.parse(data));
    };
  }
}
