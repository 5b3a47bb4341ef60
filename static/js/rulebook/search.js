// Finding what a player asks for, in her words or in others that mean the same.

// An entry is shown if it fits at least this well, beside the best.
const NEAR_THE_BEST = 0.6;
const MOST_FOUND = 8;
const IN_THE_TITLE = 2;
const AS_TYPED = 1.2;

const wordsOf = (/** @type {string} */ text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "") // Accents, which people often leave out.
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** @type {(word: string) => string} Without a plural's s. */
const stem = (word) => (word.length > 3 ? word.replace(/s$/, "") : word);

/** @type {(words: string[], start: string) => boolean} A word of a letter or two must be whole. */
const has = (words, start) => words.some((word) => (start.length > 2 ? word.startsWith(start) : word === start));

/** @type {(typed: string, groups: string[][]) => string[]} */
const otherWords = (typed, groups) => groups.filter((group) => has(group.map(stem), typed)).flat();

/**
 * The places of the entries that fit best, the best first. A rare word counts for more than a common one.
 * @param {string} query
 * @param {{ title: string, text: string }[]} entries
 * @param {string} synonyms Groups of words, with semicolons between the groups.
 */
export function search(query, entries, synonyms) {
  const groups = synonyms.split(";").map(wordsOf);
  const read = entries.map(({ title, text }) => ({ title: wordsOf(title), text: wordsOf(text) }));
  const scores = entries.map(() => 0);
  for (const typed of new Set(wordsOf(query).map(stem))) {
    const others = otherWords(typed, groups).map(stem);
    const fit = (/** @type {string[]} */ words) =>
      has(words, typed) ? AS_TYPED : Number(others.some((other) => has(words, other)));
    const fits = read.map(({ title, text }) => Math.max(IN_THE_TITLE * fit(title), fit(text)));
    const rarity = Math.log(1 + entries.length / (fits.filter(Boolean).length || 1));
    fits.forEach((amount, place) => (scores[place] += amount * rarity));
  }
  const enough = NEAR_THE_BEST * Math.max(...scores);
  return [...scores.keys()]
    .filter((place) => scores[place] > 0 && scores[place] >= enough)
    .sort((one, other) => scores[other] - scores[one])
    .slice(0, MOST_FOUND);
}
