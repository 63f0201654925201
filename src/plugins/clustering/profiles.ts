/** Clusters as profiles of terms. They judge a document by its own words, the rare ones too, which vectors blur. */
import {
  columnCounts,
  denseMatrix,
  dot,
  sum,
  type DenseMatrix,
  type SparseMatrix,
} from '../../math/matrix.js';
import { multiplyInBatches } from '../../math/products.js';
import { denseRows } from '../../math/row-blocks.js';
import { pacer } from '../../pacer.js';
import { termWeights, weigh } from '../../text/weighting.js';
import type { RunContext } from '../contract.js';
import { MeaningScorer, meaningSums } from './meanings.js';

/** A term's surplus in a cluster is divided by this power of its weight in all. At 1, rare terms would decide. */
const DAMPING = 0.65;
/** A term counts as if it had this many more occurrences, in no cluster. */
const DOUBT = 4;
/** A profile is divided by this power of its length. At 0, large clusters swallow small ones; at 1, sizes even out. */
const LEVELLING = 0.5;
/** The most scores that are held at once. */
const BATCH_SCORES = 2 ** 22;

/** The inverse document frequency of each column. */
export const rarities = (matrix: SparseMatrix): Float64Array =>
  termWeights(
    'gtc',
    columnCounts(matrix).map((count) => count || 1),
    matrix.rows + 1,
  );

/** Rows of unit length, by TF-IDF. */
export const tfIdf = (matrix: SparseMatrix, rarities: Float64Array): SparseMatrix =>
  weigh(matrix, 'gtc', rarities);

/** Terms × clusters: the total weight of each term in the documents of each cluster. A label of −1 is in none. */
export function clusterTotals(matrix: SparseMatrix, labels: Int32Array, count: number): DenseMatrix {
  const { offsets, indices, values } = matrix;
  const totals = denseMatrix(matrix.columns, count);
  const cells = totals.values;
  for (let row = 0; row < labels.length; row++) {
    const label = labels[row];
    if (label < 0) continue;
    for (let i = offsets[row], end = offsets[row + 1]; i < end; i++)
      cells[indices[i] * count + label] += values[i];
  }
  return totals;
}

export interface Profiles {
  /** Terms × clusters. A document's score in each cluster is its TF-IDF row times this. */
  readonly table: DenseMatrix;
  /** The table is each term's surplus in a cluster over chance, times these two. */
  readonly termScales: Float32Array;
  readonly clusterScales: Float32Array;
  /** The sum, over all documents, of their scores in their own clusters, less what chance would give. */
  readonly ownScore: number;
}

/** Turns `clusterTotals` into profiles, in place. `meanWeight` is that of one term in one document. */
export function toProfiles(table: DenseMatrix, meanWeight: number): Profiles {
  const { rows, columns, values } = table;
  const sizes = new Float64Array(columns);
  for (let i = 0; i < values.length; i += columns)
    for (let k = 0; k < columns; k++) sizes[k] += values[i + k];
  const total = sum(sizes) || 1;
  const shares = sizes.map((size) => size / total);

  const termScales = new Float32Array(rows);
  const squares = new Float64Array(columns);
  for (let term = 0, i = 0; term < rows; term++, i += columns) {
    const weight = sum(values, i, i + columns);
    const scale = (termScales[term] = (weight + DOUBT * meanWeight) ** -DAMPING);
    for (let k = 0; k < columns; k++) {
      const surplus = values[i + k] - weight * shares[k];
      squares[k] += surplus * (values[i + k] = surplus * scale);
    }
  }
  const clusterScales = Float32Array.from(squares, (square) => (square || 1) ** (-LEVELLING / 2));
  for (let i = 0; i < values.length; i += columns)
    for (let k = 0; k < columns; k++) values[i + k] *= clusterScales[k];
  return { table, termScales, clusterScales, ownScore: dot(squares, clusterScales) };
}

export const meanWeightOf = ({ values }: SparseMatrix): number => sum(values) / values.length;

/**
 * Each document's best cluster by the profiles of the `labels`, with its own words taken out of its cluster's profile. A
 * document keeps its label if no score is positive, or if its cluster would be left empty. A `pinned` one goes to its pin.
 */
export async function reassign(
  weights: SparseMatrix,
  labels: Int32Array,
  count: number,
  pinned: Int32Array,
  { threads, signal, meanings }: RunContext & { readonly meanings?: DenseMatrix },
): Promise<Int32Array> {
  const { offsets, indices, values } = weights;
  const totals = clusterTotals(weights, labels, count);
  const { table, termScales, clusterScales, ownScore } = toProfiles(totals, meanWeightOf(weights));
  const scorer = meanings && new MeaningScorer(meaningSums(meanings, labels, count), ownScore);
  const next = labels.slice();
  const pace = pacer(signal);
  const batch = Math.ceil(BATCH_SCORES / Math.max(count, meanings?.columns ?? 0));
  await multiplyInBatches(weights, table, { batch, threads }, async ({ rows, values: scores }, from) => {
    const to = from + rows;
    await scorer?.addTo(scores, denseRows(meanings!, from, to), threads, labels.subarray(from, to));
    for (let row = from, at = 0; row < to; row++, at += count) {
      let own = 0;
      for (let i = offsets[row], end = offsets[row + 1]; i < end; i++)
        own += values[i] * values[i] * termScales[indices[i]];
      if (labels[row] >= 0) scores[at + labels[row]] -= own * clusterScales[labels[row]];
      for (let k = 0, best = 0; k < count; k++)
        if (scores[at + k] > best) best = scores[at + (next[row] = k)];
      if (pinned[row] >= 0) next[row] = pinned[row];
    }
    await pace();
  });
  const left = new Set(next);
  return next.map((label, row) => (labels[row] < 0 || left.has(labels[row]) ? label : labels[row]));
}
