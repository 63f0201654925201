import { LatentError, quote } from '../errors.js';
import type { Vectorizer } from '../text/vectorizer.js';

/** The vocabulary columns of all that the pipeline makes of `text`, or an error that says why one is missing. */
export function columnsOfTerms(text: string, vectorizer: Vectorizer): number[] {
  const terms = [...new Set(vectorizer.termsOf(text))];
  const columns = terms.map((term) => vectorizer.columnOf(term));
  if (columns.length > 0 && !columns.includes(-1)) return columns;
  const refuse = (what: string, reason: string) =>
    new LatentError('UNKNOWN_TERM', `The model does not know ${what}: ${reason}.`);
  if (terms.length === 0) throw refuse(quote(text), 'the pipeline drops it');
  const absent =
    'it was not in the documents that the model was fitted to, or was pruned as too rare or common';
  const known = columns.filter((column) => column >= 0).map((column) => vectorizer.vocabulary.words[column]);
  if (known.length === 0) throw refuse(quote(text), `${absent}. If it has been added since, fit again`);
  // An answer for the known part would pass for one about the whole.
  throw refuse(
    `the rest of ${quote(text)}, only ${quote(known.join(' '))}`,
    `${absent}. Ask for the known part, if that will do`,
  );
}
