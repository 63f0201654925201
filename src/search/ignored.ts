import type { TopicModel } from '../model/topic-model.js';
import { choice } from '../options.js';
import type { Span } from '../text/tokens.js';
import { MAX_WORDS_WITH_PHRASES, quotationsIn, type Query } from './query.js';
import type { SearchMethod } from './ranker.js';

export const ignoredReason = choice('IgnoredReason', 'Why a part of a query had no effect.', {
  STOP_WORD: 'It is a stop word, or a mark such as e.g. Put it in quotation marks to search for it.',
  NOT_IN_CORPUS: 'No document has it.',
  NOT_IN_MODEL: 'Documents have it, but the model does not know it. BLEND and BM25 find it.',
  QUOTES_IN_LONG_QUERY: `Its words counted, but not as a phrase: the query has over ${MAX_WORDS_WITH_PHRASES} words.`,
});

export interface IgnoredPart {
  /** As the query has it. */
  readonly text: string;
  readonly reason: (typeof ignoredReason.options)[number];
}

/** The parts of a query that have no effect on a search by `method`, each once. */
export function ignoredParts(
  { text, terms, words, phrases, point, meaning }: Query,
  method: SearchMethod,
  { vectorizer }: TopicModel,
  inCorpus: (term: string) => boolean,
): IgnoredPart[] {
  // The model's terms may be phrases or pieces of words, so what it has read is known by its place.
  const inModel = new Uint8Array(text.length);
  for (const { term, start, end } of method === 'BM25' ? [] : vectorizer.analyzer().tokens(text))
    if (term !== null && vectorizer.columnOf(term) >= 0) inModel.fill(1, start, end);
  const weighed = new Set(terms.map(({ term }) => term));
  const quoted = new Set(phrases.flat());
  const byModelAlone = method === 'MODEL' && point.some(Boolean);

  const parts = new Map<string, IgnoredPart>();
  const note = ({ start, end }: Span, reason: IgnoredPart['reason']) =>
    parts.set(text.slice(start, end), { text: text.slice(start, end), reason });
  // An encoder reads every word.
  for (const word of method === 'BLEND' && meaning?.some(Boolean) ? [] : words) {
    if (quoted.has(word) || inModel[word.start]) continue;
    if (word.kind === 'STOP_WORD' || !weighed.has(word.term)) note(word, 'STOP_WORD');
    else if (!inCorpus(word.term)) note(word, 'NOT_IN_CORPUS');
    else if (byModelAlone) note(word, 'NOT_IN_MODEL');
  }
  if (words.length > MAX_WORDS_WITH_PHRASES)
    for (const span of quotationsIn(text)) note(span, 'QUOTES_IN_LONG_QUERY');
  return [...parts.values()];
}
