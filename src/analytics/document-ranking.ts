import { ColumnLeaders, type Leaders } from '../math/column-leaders.js';
import { topIndices } from '../math/ranking.js';
import { inRowBlocks } from '../math/row-blocks.js';
import type { MixtureRows } from './mixture-rows.js';
import type { Shares } from './shares.js';

export interface ScoredRow {
  readonly row: number;
  readonly score: number;
}

export interface RankingOptions {
  /** How many to return: 10 by default. */
  readonly first?: number;
  /** The last of the page before. */
  readonly after?: ScoredRow;
  readonly minWeight?: number;
  readonly maxWeight?: number;
  readonly ascending?: boolean;
  accept?(row: number): boolean;
}

/** A page of the rows in order of weight, with ties in order of row. It overwrites `weights`. */
export function rankRows(
  weights: Float32Array,
  { first = 10, after, minWeight = -Infinity, maxWeight = Infinity, ascending, accept }: RankingOptions,
): { documents: ScoredRow[]; total: number } {
  const sign = ascending ? -1 : 1;
  const [lastScore, lastRow] = after ? [sign * after.score, after.row] : [Infinity, -1];
  let total = 0;
  for (let row = 0; row < weights.length; row++) {
    const listed = weights[row] >= minWeight && weights[row] <= maxWeight && (!accept || accept(row));
    const score = sign * weights[row];
    weights[row] = listed && (score < lastScore || (score === lastScore && row > lastRow)) ? score : NaN;
    if (listed) total++;
  }
  return { documents: topIndices(weights, first).map((row) => ({ row, score: sign * weights[row] })), total };
}

/**
 * Ranks documents by their share of each topic, times length/(length + a quarter of the median length): a text of
 * three words is easily all one topic, and shows nothing of it. Documents that go against a signed topic score 0.
 */
export async function representativeRows(
  mixtures: MixtureRows,
  shares: Shares,
  lengths: ArrayLike<number>,
  topics: Int32Array,
  count: number,
): Promise<Leaders[]> {
  const sorted = new Float32Array(lengths).filter((length) => length > 0).sort();
  const short = sorted[sorted.length >> 1] / 4;
  const search = new ColumnLeaders(topics, Math.min(count, mixtures.rows));
  const one = new Float32Array(mixtures.columns);
  await inRowBlocks(mixtures, (from, to) => {
    for (let row = from; row < to; row++) {
      const mixture = mixtures.row(row);
      if (!shares.ofDocument(mixture, one)) continue;
      if (shares.signed) for (let k = 0; k < one.length; k++) one[k] *= Number(mixture[k] > 0);
      search.offer(row, one, 0, lengths[row] / (lengths[row] + short));
    }
  });
  return search.finish();
}
