import type { Vectorizer } from '../text/vectorizer.js';

/**
 * The terms that two vocabularies share, as their columns in the first and in the second. Pipelines that stem
 * differently have different terms for one word, so a term with no equal is looked for by the word it is shown as.
 */
export function sharedTerms(one: Vectorizer, other: Vectorizer): [number[], number[]] {
  const { terms, words } = one.vocabulary;
  const partners = terms.map((term, column) => (one === other ? column : other.columnOf(term)));
  if (one.pipeline.analysis.stemmer !== other.pipeline.analysis.stemmer) {
    const free = new Map(other.vocabulary.words.map((word, column) => [word, column]));
    for (const partner of partners) free.delete(other.vocabulary.words[partner]);
    partners.forEach((partner, column) => {
      if (partner < 0) partners[column] = free.get(words[column]) ?? -1;
    });
  }
  const columns = [...partners.keys()].filter((column) => partners[column] >= 0);
  return [columns, columns.map((column) => partners[column])];
}
