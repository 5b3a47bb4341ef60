// Asks the server what would become of the cards that are laid out. The page itself knows no rules.

import { on, send } from "../socket.js";
import { canAct, isLaying, laidMove, layoutKey, table } from "./layout.js";

let asked = { key: "", serial: 0 };

export function askForVerdict() {
  if (!canAct() || !isLaying() || table.out || table.sent.length) return void (asked.key = "");
  if (asked.key === layoutKey()) return;
  asked = { key: layoutKey(), serial: asked.serial + 1 };
  send({ do: "check", at: table.state.at, move: laidMove(), serial: asked.serial });
}

/** @type {(notice: { action?: Verdict["action"], serial?: string, text: string }) => boolean} False if it is outdated. */
export function acceptVerdict({ action, serial, text }) {
  const current = Number(serial) === asked.serial && asked.key === layoutKey();
  if (current) table.verdict = { key: asked.key, action, text };
  return current;
}

on("open", () => (asked.key = ""));
