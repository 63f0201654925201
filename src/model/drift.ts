/** Whether seeded topics have stayed on their subjects. */
import { quote } from '../errors.js';
import {
  columnOf,
  columnSums,
  rowVector,
  selectRows,
  sum,
  type DenseMatrix,
  type SparseMatrix,
} from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { range } from '../math/row-blocks.js';
import type { SeedTopic } from './guidance.js';
import type { Remark } from './report.js';

/** People judge a topic by about this many of its terms. */
const JUDGED_TERMS = 10;
/**
 * A term goes with the seed words if it is this many times as frequent in their documents as in the others. The bar
 * is low, because a large subject has many documents without any of its seed words.
 */
const LEAST_LIFT = 1.3;

/**
 * A warning for each seeded topic of which under half the weight of the leading terms keeps its seed words' company.
 * The seeded topics are those from `first` on, and `columns` has their seed words.
 */
export function driftedSeeds(
  seeds: readonly SeedTopic[],
  columns: number[][],
  first: number,
  matrix: SparseMatrix,
  terms: DenseMatrix,
): Remark[] {
  if (seeds.length === 0) return [];
  const everywhere = columnSums(matrix);
  const total = sum(everywhere);
  return seeds.flatMap(({ words, label }, seed) => {
    const topic = first + seed;
    const near = columnSums(documentsWith(matrix, new Set(columns[seed])));
    const nearTotal = sum(near);
    const inCompany = (term: number) =>
      near[term] * (total - nearTotal) >= LEAST_LIFT * (everywhere[term] - near[term]) * nearTotal;
    const weights = columnOf(terms, topic);
    const leading = topIndices(weights, JUDGED_TERMS);
    const weightOf = (some: number[]) => sum(some.map((term) => weights[term]));
    if (weightOf(leading.filter(inCompany)) >= weightOf(leading) / 2) return [];
    const dropped = label ? `, so it is not labelled ${quote(label)}` : '';
    const message = `Topic ${topic} is mostly about other things than its seed words ${quote(words)}${dropped}. Ask for more topics, so that the other subjects have their own, or give more seed words.`;
    return { code: 'SEEDS_DRIFTED' as const, message, topic };
  });
}

function documentsWith(matrix: SparseMatrix, terms: Set<number>): SparseMatrix {
  const holds = (row: number) => rowVector(matrix, row).indices.some((term) => terms.has(term));
  return selectRows(matrix, range(matrix.rows).filter(holds));
}
