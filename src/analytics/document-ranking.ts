import { topIndices } from '../math/ranking.js';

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
  const lastScore = after ? sign * after.score : Infinity;
  const lastRow = after?.row ?? -1;
  let total = 0;
  for (let row = 0; row < weights.length; row++) {
    const listed = weights[row] >= minWeight && weights[row] <= maxWeight && (!accept || accept(row));
    const score = sign * weights[row];
    weights[row] = listed && (score < lastScore || (score === lastScore && row > lastRow)) ? score : NaN;
    if (listed) total++;
  }
  return { documents: topIndices(weights, first).map((row) => ({ row, score: sign * weights[row] })), total };
}
