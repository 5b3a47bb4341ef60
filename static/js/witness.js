// What this browser saw and added before a match was dealt, kept so that the replay can hold the site to it.

const KEY = "shuffles";
const KEPT = 200;

function all() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? [];
  } catch {
    return [];
  }
}

export const recall = (match) => all().find((entry) => entry.match === match);

/** The seed to add. It is made only after the site has committed to its secret. */
export function contribute(match, commitment) {
  const known = recall(match);
  if (known) return known.seed;
  const seed = [...crypto.getRandomValues(new Uint8Array(16))].map((n) => n.toString(16).padStart(2, "0")).join("");
  try {
    localStorage.setItem(KEY, JSON.stringify([{ match, commitment, seed }, ...all()].slice(0, KEPT)));
  } catch {
    // With storage off the seed still counts; it just cannot be recognised later.
  }
  return seed;
}

/** Another of the player's devices got there first, or the deal did not wait. */
export function forget(match) {
  try {
    localStorage.setItem(KEY, JSON.stringify(all().filter((entry) => entry.match !== match)));
  } catch {
    // Nothing was stored.
  }
}
