import { toUnitRows } from '../../math/k-means.js';
import {
  columnCounts,
  columnSums,
  denseMatrix,
  dot,
  mapColumns,
  offsetsOf,
  rowOf,
  sum,
  type DenseMatrix,
  type SparseMatrix,
} from '../../math/matrix.js';
import { multiply } from '../../math/products.js';
import { topIndices } from '../../math/ranking.js';
import { roughEigenvectors } from '../../math/svd/svd.js';
import { pacer } from '../../pacer.js';
import type { SeededRun } from '../contract.js';

/** Only this many of the commonest terms get a vector. */
const MOST_TERMS = 8000;
/** This share of the mean document frequency is added to each term's own, so that a few rare terms make no subject. */
const PADDING = 0.1;
/** A term's vector is divided by this power of its length, so that common terms do not drown rarer ones. */
const LEVELLING = 0.25;

/**
 * A unit vector for each row of TF-IDF `weights`: the sum of its terms' vectors. Terms that keep the same company have
 * like vectors, so two short texts on one subject lie close even if they share no word.
 */
export async function embedDocuments(
  weights: SparseMatrix,
  dimensions: number,
  run: SeededRun,
): Promise<DenseMatrix> {
  const frequencies = columnCounts(weights);
  const common = topIndices(frequencies, MOST_TERMS, (term) => frequencies[term] > 1);
  if (common.length === 0) return denseMatrix(weights.rows, 1);
  const targets = new Int32Array(weights.columns).fill(-1);
  common.forEach((term, place) => (targets[term] = place));
  const matrix = mapColumns(weights, targets, common.length);
  return toUnitRows(await multiply(matrix, await termVectors(matrix, dimensions, run), run.threads));
}

/** The leading eigenvectors of the terms' co-occurrence, times the roots of their eigenvalues. */
async function termVectors(matrix: SparseMatrix, dimensions: number, run: SeededRun): Promise<DenseMatrix> {
  const { factor, shift } = cooccurrenceFactor(matrix);
  const pace = pacer(run.signal);
  const count = Math.min(dimensions, matrix.columns);
  const { values, vectors } = await roughEigenvectors(factor, count, run.seed, { ...run, report: pace });
  const scales = values.map((value) => Math.sqrt(Math.max(0, value - shift)));

  // What all documents have in common tells none of them apart, so the direction of their sum is taken out.
  const mean = denseMatrix(1, vectors.columns);
  columnSums(matrix).forEach((weight, term) => {
    const vector = rowOf(vectors, term);
    for (let k = 0; k < vector.length; k++) mean.values[k] += weight * (vector[k] *= scales[k]);
  });
  const common = toUnitRows(mean).values;
  for (let term = 0; term < vectors.rows; term++) {
    const vector = rowOf(vectors, term);
    const along = dot(vector, common);
    for (let k = 0; k < vector.length; k++) vector[k] -= along * common[k];
    const scale = (dot(vector, vector) || 1) ** (-LEVELLING / 2);
    for (let k = 0; k < vector.length; k++) vector[k] *= scale;
  }
  return vectors;
}

/**
 * A matrix F with FᵀF = C + shift·I. C counts the documents in which two different terms meet, each as 1/(its terms − 1),
 * over the roots of both terms' frequencies. Below the documents, a row for each term levels the diagonal.
 */
function cooccurrenceFactor(matrix: SparseMatrix): { factor: SparseMatrix; shift: number } {
  const { rows, columns } = matrix;
  const frequencies = columnCounts(matrix);
  const padding = (PADDING * sum(frequencies)) / columns;
  const scales = Float32Array.from(frequencies, (frequency) => (frequency + padding) ** -0.5);
  const entries = matrix.indices.length;
  const indices = new Int32Array(entries + columns);
  const values = new Float32Array(indices.length);
  const lengths = new Int32Array(rows + columns).fill(1);
  const diagonal = new Float64Array(columns);
  indices.set(matrix.indices);
  for (let row = 0; row < rows; row++) {
    lengths[row] = matrix.offsets[row + 1] - matrix.offsets[row];
    const share = lengths[row] > 1 ? (lengths[row] - 1) ** -0.5 : 0;
    for (let i = matrix.offsets[row]; i < matrix.offsets[row + 1]; i++) {
      values[i] = share * scales[indices[i]];
      diagonal[indices[i]] += values[i] ** 2;
    }
  }
  const shift = diagonal.reduce((most, value) => Math.max(most, value));
  diagonal.forEach((value, term) => {
    indices[entries + term] = term;
    values[entries + term] = Math.sqrt(shift - value);
  });
  return { factor: { rows: rows + columns, columns, offsets: offsetsOf(lengths), indices, values }, shift };
}
