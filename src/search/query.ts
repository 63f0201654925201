import { z } from 'zod';
import { LatentError } from '../errors.js';
import { gathered, type ModelDocument } from '../model/documents.js';
import { documentVectors, UNENCODED } from '../model/encoding.js';
import type { TopicModel } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import type { Span } from '../text/tokens.js';
import type { PointReader } from '../vectors/points.js';
import { KeywordReader, type Keyword } from './keywords.js';

/** A query may be a whole document, up to this many characters. */
export const MAX_QUERY_LENGTH = 100_000;
/** A longer query is a pasted text, whose quotation marks report speech and ask for nothing. */
export const MAX_WORDS_WITH_PHRASES = 32;
/** A straight mark directly after a digit or a Latin letter, as in 27" monitor, opens no phrase. */
const QUOTATION = /(?<![\p{N}\p{sc=Latin}])["＂][^"＂]+["＂]|[“„][^“”„]+[”“]|«[^«»]+»|「[^「」]+」/gu;

/** The letters of "e.g." and the marks of a list, such as "2)", are rare enough to outweigh what is asked for. */
const MARKS = /\b(?:[a-z]\.){2}|(?<=[,;:.]\s|\(|^)[a-z\d]\)/g;

export interface QueryTerm extends Pick<Keyword, 'term' | 'word' | 'kind'> {
  readonly count: number;
}

export interface Query {
  readonly text: string;
  /** The distinct terms that BM25 weighs. */
  readonly terms: readonly QueryTerm[];
  /** Every word, stop words too, in order. */
  readonly words: readonly Keyword[];
  /** Only documents that have all of these are found. */
  readonly phrases: readonly (readonly Keyword[])[];
  /** All zeros if the model knows none of the terms. */
  readonly point: Float32Array;
  /** The encoder's unit vector, if the model has an encoder. All zeros if that gave none. */
  readonly meaning?: Float32Array;
}

/** A query, or a text like one. `name` is what an error calls it. */
export function checkedQuery(text: string, name: string): string {
  if (parseOptions(z.string(), text, name).length <= MAX_QUERY_LENGTH) return text;
  const message = `The ${name} has ${text.length} characters. Shorten it to ${MAX_QUERY_LENGTH} or fewer.`;
  throw new LatentError('LIMIT_EXCEEDED', message);
}

export const quotationsIn = (text: string): Span[] =>
  Array.from(text.matchAll(QUOTATION), ({ 0: { length }, index }) => ({ start: index, end: index + length }));

/** With `wordsOnly`, no encoder is asked. */
export async function readQuery(
  text: string,
  model: TopicModel,
  reader: PointReader,
  wordsOnly = false,
): Promise<Query> {
  const document = { text: checkedQuery(text, 'query'), ...(wordsOnly && UNENCODED) };
  const { point, meaning } = await placeOf(document, model, reader);
  const keywords = new KeywordReader(model.data.pipeline.analysis).keywords(text);
  const terms = new Map<string, QueryTerm>();
  const unmarked = text.replace(MARKS, ({ length }) => ' '.repeat(length));
  for (const { term, word, kind, start } of keywords)
    if (kind !== 'STOP_WORD' && unmarked[start] !== ' ')
      terms.set(term, { term, word, kind, count: (terms.get(term)?.count ?? 0) + 1 });
  const words = keywords.filter(({ kind }) => kind !== 'COMPOUND');
  const phrases = (words.length > MAX_WORDS_WITH_PHRASES ? [] : quotationsIn(text))
    .map((quotation) => words.filter(({ start }) => start >= quotation.start && start < quotation.end))
    .filter(({ length }) => length > 0);
  return { text, terms: [...terms.values()], words, phrases, point, meaning };
}

/** Where a document lies among the model's topics and its encoder's vectors. */
export async function placeOf(
  document: ModelDocument,
  model: TopicModel,
  reader: PointReader,
): Promise<Pick<Query, 'point' | 'meaning'>> {
  const { encoding } = model.data;
  const encoded = await gathered(model.encode([document], { threads: 1 }));
  const mixtures = await model.foldIn(encoded, { threads: 1 });
  return {
    point: reader.read(mixtures, 0).vector(),
    meaning: encoding && documentVectors(encoded, encoding).values,
  };
}
