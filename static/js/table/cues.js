// The clock, the tab's title and the sounds.

import { $, toast, words } from "../dom.js";
import { options, table } from "./layout.js";

const SHORT = 15;
const TUNES = { card: [[330, 0.05]], turn: [[523, 0.12], [784, 0.2]], hurry: [[880, 0.1], [880, 0.1], [880, 0.1]] };
const title = document.title;
let audio, deadline;
let warned = false;

// Browsers allow sound only after a touch or a key.
for (const name of ["pointerdown", "keydown"]) {
  addEventListener(name, () => "sound" in options && (audio ??= new AudioContext()).resume());
}

function play(tune) {
  let time = audio?.currentTime;
  for (const [pitch, length] of audio ? TUNES[tune] : []) {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, time);
    volume.gain.exponentialRampToValueAtTime(0.001, time + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(time);
    tone.stop(time + length);
    time += length + 0.03;
  }
}

function tick() {
  const clock = $("#clock");
  const seconds = deadline && Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  const short = Boolean(deadline && table.state.mine && seconds <= SHORT);
  clock.hidden = !deadline;
  if (deadline) clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  clock.classList.toggle("short", short);
  const cue = short ? words("hurry", { seconds }) : table.state.mine && words("yourTurn");
  document.title = cue ? `● ${cue} · ${title}` : title;
  if (short && !warned) {
    toast(cue);
    play("hurry");
  }
  warned = short;
}

/** The server sends the time that is left, so this device's clock need not be right. */
export function cue(before, state) {
  deadline = "ms" in state ? Date.now() + state.ms : null;
  if (state.mine && !before.mine) play("turn");
  else if (state.at !== before.at) play("card");
  tick();
}

setInterval(tick, 250);
