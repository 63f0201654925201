import { z } from 'zod';
import { foldTag } from '../../fold-tag.js';
import { offsetsOf, sum } from '../../math/matrix.js';
import { bisect } from '../../math/ranking.js';
import { choice, optionGroup } from '../../options.js';
import { pacer } from '../../pacer.js';
import { decodeCursor, encodeCursor, type Page, type PageRequest } from '../../storage/paging.js';
import type { Analysis } from '../../text/analysis.js';
import { phraseOf } from '../../text/rewriter.js';
import {
  fitZipf,
  idf,
  measureTerms,
  termMeasure,
  type TermMeasure,
  type TermStatistics,
  type ZipfFit,
} from '../../text/term-statistics.js';
import type { Vectorizer } from '../../text/vectorizer.js';

/** Many strings as one, which passes between threads in one copy. */
interface Strings {
  readonly joined: string;
  readonly offsets: Int32Array;
}

const packed = (strings: readonly string[]): Strings => ({
  joined: strings.join(''),
  offsets: offsetsOf(strings.map(({ length }) => length)),
});

const stringAt = ({ joined, offsets }: Strings, index: number) =>
  joined.slice(offsets[index], offsets[index + 1]);

export type TermOrderField = TermMeasure | 'TERM';

/** A vocabulary, ready to be paged in any order. */
export interface TermTable extends TermStatistics {
  readonly documentCount: number;
  readonly termCount: number;
  readonly tokenCount: number;
  readonly zipf: ZipfFit | null;
  readonly languages: readonly string[];
  readonly learned: Record<'newWords' | 'stopWords' | 'phrases', readonly string[]>;
  readonly words: Strings;
  readonly stems: Strings;
  /** Each order's columns, with the score of each column. Scores fall along an order, and equal ones go by word. */
  readonly orders: Record<TermOrderField, { columns: Int32Array; scores: Float64Array }>;
}

const compareWords = (a: string, b: string) => (a < b ? -1 : Number(a > b));

export function tabulate({ vocabulary, pipeline }: Vectorizer, documentCount: number): TermTable {
  const { terms, words, frequencies, documentFrequencies, signalToNoise } = vocabulary;
  const byWord = [...words.keys()].sort((a, b) => compareWords(words[a], words[b]));
  const orderBy = (scores: Float64Array) => ({
    scores,
    columns: Int32Array.from(byWord.toSorted((a, b) => scores[b] - scores[a])),
  });
  const measured = termMeasure.options.map((name) => [
    name,
    orderBy(measureTerms(vocabulary, documentCount, name)),
  ]);
  return {
    documentCount,
    termCount: terms.length,
    tokenCount: sum(frequencies),
    zipf: fitZipf(frequencies),
    languages: pipeline.analysis.languages ?? [],
    learned: listed(pipeline.analysis),
    words: packed(words),
    stems: packed(terms),
    frequencies,
    documentFrequencies,
    signalToNoise,
    orders: { ...Object.fromEntries(measured), TERM: orderBy(new Float64Array(terms.length)) },
  };
}

const listed = ({ learned, usage }: Analysis) => ({
  newWords: learned?.words ?? [],
  stopWords: [...Object.values(usage?.stopWords ?? {}).flat(), ...(learned?.stopTerms ?? [])],
  phrases: learned?.phrases.map(phraseOf) ?? [],
});

export function termAt(table: TermTable, column: number) {
  const documentFrequency = table.documentFrequencies[column];
  return {
    term: stringAt(table.words, column),
    stem: stringAt(table.stems, column),
    // A vocabulary comes most frequent first.
    rank: column + 1,
    frequency: table.frequencies[column],
    documentFrequency,
    idf: idf(documentFrequency, table.documentCount),
    tfIdf: table.orders.TF_IDF.scores[column],
    snr: table.signalToNoise[column],
  };
}

export type TermRow = ReturnType<typeof termAt>;

export const termOrder = optionGroup('TermOrder', 'The order of a vocabulary.', {
  field: choice('TermOrderField', 'What terms are ordered by.', {
    ...(termMeasure.meta()!.values as Record<TermMeasure, string>),
    TERM: 'Their spelling, by UTF-16 unit.',
  }).default('FREQUENCY'),
  descending: z.boolean().optional().describe('From last to first. By default true, except for TERM.'),
});

export type TermOrder = z.output<typeof termOrder>;

export interface TermRequest extends PageRequest {
  readonly order?: TermOrder;
  readonly prefix?: string;
}

/** One page of a vocabulary. A cursor holds a score and a word, so it outlasts changes to the corpus. */
export async function pageOfTerms(
  table: TermTable,
  { first, after, order, prefix }: TermRequest,
): Promise<Page<TermRow> & { totalCount: number }> {
  const { field = 'FREQUENCY', descending = field !== 'TERM' } = order ?? {};
  const { columns: all, scores } = table.orders[field];
  const columns = prefix ? await startingWith(prefix, table, all) : all;
  const direction = descending === (field !== 'TERM') ? 1 : -1;
  const columnAt = (place: number) => columns[direction > 0 ? place : columns.length - 1 - place];

  let start = 0;
  if (after !== undefined) {
    const [score, ...word] = decodeCursor(after, field).value.split(' ');
    const isBeyond = (column: number) =>
      direction *
        (Number(score) - scores[column] || compareWords(stringAt(table.words, column), word.join(' '))) >
      0;
    start = bisect(0, columns.length, (place) => !isBeyond(columnAt(place)));
  }

  const edges = Array.from({ length: Math.min(first, columns.length - start) }, (_, i) => {
    const column = columnAt(start + i);
    const node = termAt(table, column);
    return { node, cursor: encodeCursor(field, 0, `${scores[column]} ${node.term}`) };
  });
  return { edges, hasNextPage: start + first < columns.length, totalCount: columns.length };
}

async function startingWith(prefix: string, { words }: TermTable, columns: Int32Array): Promise<number[]> {
  const pace = pacer();
  const start = foldTag(prefix);
  const found: number[] = [];
  for (let i = 0; i < columns.length; i++) {
    if (foldTag(stringAt(words, columns[i])).startsWith(start)) found.push(columns[i]);
    if (i % 4096 === 0) await pace();
  }
  return found;
}
