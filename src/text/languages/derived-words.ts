import { sum } from '../../math/matrix.js';

// These three were chosen so that German news, read as if German had no list, loses its function words.
/** A function word makes up at least this share of all words. */
const MIN_SHARE = 0.0006;
/** It is no longer than this share of the average word of the vocabulary. */
const MAX_LENGTH = 0.65;
/** It is in at least this share of the texts that would hold it if it were scattered at random. */
const MIN_SPREAD = 0.62;

/** Where chance would hardly put a word twice in one text, its spread shows nothing, and it must be this short. */
const SURELY_SHORT = 3;

/** Fewer different words than this are too few to tell function words from the subject of the texts. */
const MIN_VOCABULARY = 300;
const MIN_COUNT = 5;

/** The function words of texts, each given as its words: those that are frequent, short and evenly spread. */
export function deriveFunctionWords(texts: readonly (readonly string[])[]): string[] {
  const seen = new Map<string, { count: number; texts: number; last: number }>();
  texts.forEach((words, text) => {
    for (const word of words) {
      if (!seen.has(word)) seen.set(word, { count: 0, texts: 0, last: -1 });
      const entry = seen.get(word)!;
      entry.count++;
      if (entry.last !== text) entry.texts++;
      entry.last = text;
    }
  });
  if (seen.size < MIN_VOCABULARY) return [];

  const total = sum(texts.map(({ length }) => length));
  const longest = (MAX_LENGTH * sum([...seen.keys()].map(({ length }) => length))) / seen.size;
  const textsByChance = (count: number) =>
    sum(texts.map(({ length }) => 1 - Math.exp((-count * length) / total)));
  return [...seen]
    .filter(([word, { count }]) => word.length <= longest && count >= Math.max(MIN_COUNT, MIN_SHARE * total))
    .filter(([word, { count, texts }]) => {
      const expected = textsByChance(count);
      return expected > 0.95 * count ? word.length <= SURELY_SHORT : texts >= MIN_SPREAD * expected;
    })
    .map(([word]) => word);
}
