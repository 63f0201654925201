/** Measures search against people's judgments of relevance, by each method. */
import { z } from 'zod';
import { optionGroup, parseOptions } from '../options.js';
import { pacer } from '../pacer.js';
import { MAX_QUERY_LENGTH } from '../search/query.js';
import { searchMethod } from '../search/ranker.js';
import type { SearchIndex } from '../search/search-index.js';
import { scoresAt } from './ranking-metrics.js';

const MAX_DEPTH = 10_000;

export const searchScoring = z.strictObject({
  cutoffs: z
    .array(z.int().min(1).max(MAX_DEPTH))
    .min(1)
    .max(20)
    .default([5, 10, 20])
    .describe('Each k at which precision, recall and NDCG are taken.'),
  depth: z
    .int()
    .min(1)
    .max(MAX_DEPTH)
    .default(1000)
    .describe('How many results of each query count towards MAP.'),
  methods: z
    .array(searchMethod)
    .min(1)
    .default(searchMethod.options)
    .describe('The methods to measure. By default, all.'),
});

export type SearchScoring = z.input<typeof searchScoring>;

export const judgedQuery = optionGroup('JudgedQueryInput', 'A query, and the documents that answer it.', {
  query: z.string().max(MAX_QUERY_LENGTH).describe('What is searched for.'),
  relevant: z
    .array(
      optionGroup('JudgmentInput', 'A document that answers a query.', {
        key: z.string().describe("The document's key."),
        gain: z
          .number()
          .positive()
          .max(1e6)
          .default(1)
          .describe('How well it answers, for NDCG. Higher is better.'),
      }),
    )
    .min(1)
    .describe('The relevant documents. All others count as irrelevant.'),
});

export interface JudgedQuery<Key> {
  readonly query: string;
  readonly relevant: readonly { key: Key; gain?: number }[];
}

export interface SearchScore {
  /** "MAP", or such as "NDCG_AT_10": the mean over the queries. */
  readonly metric: string;
  readonly method: string;
  readonly value: number;
}

/** The mean, over the relevant items, of the precision at each one's place. One that is not listed counts 0. */
export function averagePrecision<Item>(ranked: readonly Item[], relevant: ReadonlyMap<Item, number>): number {
  let found = 0;
  let total = 0;
  ranked.forEach((item, place) => relevant.has(item) && (total += ++found / (place + 1)));
  return found > 0 ? total / relevant.size : 0;
}

export async function scoreSearch<Key extends string | number>(
  index: SearchIndex<Key>,
  queries: readonly JudgedQuery<Key>[],
  options: SearchScoring = {},
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(share: number): void } = {},
): Promise<SearchScore[]> {
  const { depth, cutoffs, ...settings } = parseOptions(searchScoring, options, 'options');
  parseOptions(z.array(z.object({ relevant: z.array(z.unknown()).min(1) })).min(1), queries, 'queries');
  const scores = scoresAt(cutoffs, ['ndcg', 'precision', 'recall']);
  const names = ['MAP', ...scores.names];
  const totals = new Map(settings.methods.map((method) => [method, new Float64Array(names.length)]));
  const pace = pacer(signal);
  for (const [done, { query, relevant }] of queries.entries()) {
    onProgress?.(done / queries.length);
    const gains = new Map(relevant.map(({ key, gain = 1 }) => [key, gain]));
    const read = await index.read(query);
    for (const [method, sums] of totals) {
      const hits = await index.search(read, { method, first: Math.max(depth, ...cutoffs) });
      const ranked = hits.map(({ key }) => key);
      const values = [averagePrecision(ranked.slice(0, depth), gains), ...scores.of(ranked, gains)];
      values.forEach((value, i) => (sums[i] += value));
      await pace();
    }
  }
  return [...totals].flatMap(([method, sums]) =>
    names.map((metric, i) => ({ metric, method, value: sums[i] / queries.length })),
  );
}
