// What this tab keeps across a reload, or with `lasting` this browser. Storage may be off or full, and then nothing is.

const storage = (/** @type {boolean} */ lasting) => (lasting ? localStorage : sessionStorage);

/** @type {(key: string, lasting?: boolean) => any} */
export function kept(key, lasting = false) {
  try {
    return JSON.parse(storage(lasting).getItem(key));
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown, lasting?: boolean) => void} Nothing forgets the key. */
export function keep(key, value, lasting = false) {
  try {
    if (value) storage(lasting).setItem(key, JSON.stringify(value));
    else storage(lasting).removeItem(key);
  } catch {
    // The page works without it.
  }
}
