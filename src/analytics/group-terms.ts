/** How groups of documents speak of one topic, by the log-odds z-scores of Monroe, Colaresi and Quinn (2008). */
import { z } from 'zod';
import { addTo } from '../maps.js';
import { rowOf, sum } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { inRowBlocks } from '../math/row-blocks.js';
import { LatentError, quote } from '../errors.js';
import type { ScoredTerm } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import type { Collection, RowFilter } from './collection.js';
import { groupByName, groupByPeriod, timeInterval, type Group } from './groups.js';

export const groupTermOptions = z.strictObject({
  by: z
    .string()
    .min(1)
    .describe('A metadata field, `tag` or `date`. Its 100 commonest values are the groups.'),
  interval: timeInterval
    .optional()
    .describe('For `date`: by default, the shortest that gives at most 100 periods.'),
  first: z.int().min(0).max(1000).default(10).describe('How many terms of each group.'),
});

export type GroupTermOptions = z.input<typeof groupTermOptions>;

export interface GroupTerms extends Group {
  /** The group's documents that are about the topic. */
  readonly documents: number;
  /** What it says more than the other groups do. A score is a z-score, so one under 2 may be chance. */
  readonly terms: ScoredTerm[];
}

/** A document speaks of a topic if that has this share of it, or this part of its largest share. */
const LEAST_SHARE = 0.1;
const PART_OF_LARGEST = 0.5;
const MAX_GROUPS = 100;
/** The groups divide this many documents among them, which are drawn at random where there are more. */
const SAMPLE = 10_000;
/** The prior is the topic's counts in all groups, at this weight. It keeps rare terms from leading. */
const PRIOR = 0.1;

export async function termsByGroup(
  collection: Collection,
  topic: number,
  options: GroupTermOptions,
  accept?: RowFilter,
): Promise<GroupTerms[]> {
  const { by, interval, first } = parseOptions(groupTermOptions, options, 'termsByGroup');
  const field = await collection.field(by);
  const order: number[] = [];
  const note = (row: number, shares: Float32Array) => {
    const largest = shares.reduce((a, b) => Math.max(a, b));
    if (
      collection.mixtures.row(row)[topic] > 0 &&
      shares[topic] >= Math.min(LEAST_SHARE, PART_OF_LARGEST * largest)
    )
      order.push(row);
  };
  await collection.sample(Infinity, note, accept);

  const values = order.map((row) => field[row]);
  const dated = field.some((value) => value instanceof Date);
  if (interval && !dated)
    throw new LatentError(
      'BAD_INPUT',
      `interval is for dates, and ${quote(by)} has none. Leave it out, or group by "date".`,
    );
  const groups = dated
    ? await groupByPeriod(values as Date[], interval)
    : (await groupByName(values)).slice(0, MAX_GROUPS);
  const counts: Map<number, number>[] = [];
  const pooled = new Map<number, number>();
  for (const { rows } of groups) {
    const sample = rows.slice(0, Math.ceil(SAMPLE / groups.length)).map((place) => order[place]);
    counts.push(await countsWithin(collection, topic, sample));
    for (const [term, count] of counts.at(-1)!) addTo(pooled, term, count);
  }

  const { words } = collection.model.data.vocabulary;
  const total = sum([...pooled.values()]);
  return groups.map(({ rows, ...group }, place) => {
    const own = [...counts[place]];
    const size = sum([...counts[place].values()]);
    const scores = own.map(([term, count]) =>
      groups.length > 1 ? zScore(count, size, pooled.get(term)!, total) : 0,
    );
    const best = topIndices(scores, first, (i) => scores[i] > 0);
    return {
      ...group,
      documents: rows.length,
      terms: best.map((i) => ({ term: words[own[i][0]], score: scores[i] })),
    };
  });
}

/**
 * For each term, the sum over the documents that hold it of p(z|d,w), the chance that it speaks for the topic there.
 * A document counts once however often it says a word, so that no single text can make a term a group's.
 */
async function countsWithin({ model, mixtures, source }: Collection, topic: number, rows: readonly number[]) {
  const { offsets, indices } = (
    await model.read(await source.documents(rows), { threads: 1, wordsOnly: true })
  ).input;
  const scales = model.similarityScales;
  const counts = new Map<number, number>();
  await inRowBlocks({ rows: rows.length, columns: 128 * model.topicCount }, (from, to) => {
    for (let i = from; i < to; i++) {
      const weights = mixtures.row(rows[i]).map((weight, k) => weight * scales[k]);
      for (const term of indices.subarray(offsets[i], offsets[i + 1])) {
        const loadings = rowOf(model.factors.terms, term);
        let total = 0;
        for (let k = 0; k < weights.length; k++) total += Math.max(0, weights[k] * loadings[k]);
        const part = weights[topic] * loadings[topic];
        if (part > 0) addTo(counts, term, part / total);
      }
    }
  });
  return counts;
}

/** For a term with `count` of a group's `size`, and `pooled` of the `total` of all groups. */
function zScore(count: number, size: number, pooled: number, total: number): number {
  const own = count + PRIOR * pooled;
  const others = pooled - count + PRIOR * pooled;
  const logOdds = (some: number, all: number) => Math.log(some / (all + PRIOR * total - some));
  return (logOdds(own, size) - logOdds(others, total - size)) / Math.sqrt(1 / own + 1 / others);
}
