import { readRecords, textOf } from './data.js';

/** The sets on which the defaults' constants were chosen. */
export const TUNING_SETS = [
  ...['short-stackoverflow', 'short-banking', 'short-snippets', 'short-headlines'],
  ...['questions-zh-zhihu', 'questions-zh', '20news'],
];
export const CONFIRMING_SETS = ['reuters', 'questions-zh-exam', 'questions-en', 'news-de'];

/** The documents that have a category or exactly one tag. Where documents can have several, only the commonest labels count. */
export function labelledSet(name) {
  const all = readRecords(name);
  const labelOf = all.some(({ category }) => category)
    ? ({ category }) => category
    : ({ tags }) => tags.length === 1 && tags[0];
  let records = all.filter(labelOf);
  if (records.length < all.length) {
    const counts = new Map();
    for (const record of records) counts.set(labelOf(record), (counts.get(labelOf(record)) ?? 0) + 1);
    const commonest = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, 20);
    records = records.filter((record) => commonest.includes(labelOf(record)));
  }
  return { texts: records.map(textOf), labels: records.map(labelOf) };
}
