// What this tab keeps across a reload. Storage may be off or full, and then nothing is kept.

/** @type {(key: string) => any} */
export function kept(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} Nothing forgets the key. */
export function keep(key, value) {
  try {
    if (value) sessionStorage.setItem(key, JSON.stringify(value));
    else sessionStorage.removeItem(key);
  } catch {
    // The page works without it.
  }
}
