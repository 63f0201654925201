/** The metrics of Chen, Chen, Yeh and Wu (2015), eqs. 13 and 14: means over all pairs of a matrix's term rows. */
import {
  dot,
  forEachEntry,
  rowOf,
  rowSums,
  rowVector,
  sum,
  transpose,
  type Matrix,
  type SparseMatrix,
} from '../math/matrix.js';
import { sampleOf } from '../math/random.js';
import { range } from '../math/row-blocks.js';
import { buildRows } from '../math/sparse-builder.js';
import { reconstructedGeometry, withoutNoise, type Geometry } from '../model/term-space.js';
import { pacer } from '../pacer.js';
import type { Factors } from '../plugins/contract.js';
import { asStored, openWorkspace, Table } from '../vectors/table.js';

/** The mean |r| has no closed form. Past this many terms it is taken over the pairs of a sample. */
export const CORRELATED_TERMS = 2000;

/** A model, for the matrix that it reconstructs, or a documents × terms matrix itself. */
export type TermMatrix = Factors | SparseMatrix;

export interface PairMean {
  /** Null if fewer than two terms have a direction. */
  readonly value: number | null;
  /** The terms that have one: rows of zeros are left out, and for correlation so are constant rows. */
  readonly terms: number;
  readonly sampled: boolean;
}

/** A vector for each term, with the inner product under which they stand for the term's row. */
async function termRows(source: TermMatrix, centred: boolean): Promise<Geometry & { vectors: Matrix }> {
  if ('strengths' in source)
    return { vectors: source.terms, ...(await reconstructedGeometry(source, centred)) };
  const vectors = transpose(source);
  const lengths = new Float32Array(vectors.rows).map((_, term) => {
    const { values } = rowVector(vectors, term);
    return Math.sqrt(dot(values, values));
  });
  if (!centred) return { vectors, lengths, dual: (vector) => vector };
  const sums = rowSums(vectors);
  return {
    vectors,
    lengths: withoutNoise(
      lengths.map((length, term) => {
        const square = length ** 2 - sums[term] ** 2 / source.rows;
        return square > 1e-6 * length ** 2 ? Math.sqrt(square) : 0;
      }),
    ),
    dual(vector) {
      const mean = sum(vector) / vector.length;
      return vector.map((value) => value - mean);
    },
  };
}

const withDirection = (lengths: Float32Array) =>
  Array.from(lengths.keys()).filter((term) => lengths[term] > 0);

/** With s the sum of the n unit rows, the mean cosine is (‖s‖² − n) / n(n − 1). */
export async function meanCosine(source: TermMatrix): Promise<PairMean> {
  const { vectors, lengths, dual } = await termRows(source, false);
  const terms = withDirection(lengths);
  const total = new Float64Array(vectors.columns);
  for (const term of terms)
    forEachEntry(vectors, term, (column, value) => (total[column] += value / lengths[term]));
  const { length } = terms;
  const mean = (dot(total, dual(Float32Array.from(total))) - length) / (length * (length - 1));
  return { value: length > 1 ? Math.min(1, mean) : null, terms: length, sampled: false };
}

/** The mean of |r|, Pearson's correlation. */
export async function meanCorrelation(source: TermMatrix, seed = 1, signal?: AbortSignal): Promise<PairMean> {
  const { vectors, lengths, dual } = await termRows(source, true);
  const terms = withDirection(lengths);
  const sample = sampleOf(terms.length, CORRELATED_TERMS, seed).map((place) => terms[place]);
  const rows = buildRows(sample.length, vectors.columns, (builder, row) =>
    forEachEntry(vectors, sample[row], (column, value) => builder.add(column, value)),
  );
  const table = await Table.open(openWorkspace(rows.rows, 1), rows, asStored);
  const indices = range(rows.columns);
  const pace = pacer(signal);
  let total = 0;
  for (let a = 1; a < sample.length; a++) {
    table.scoreProducts({ indices, values: dual(rowOf(rows, a)) });
    for (let b = 0; b < a; b++) {
      const correlation = Math.fround(table.scores[b] / (lengths[sample[b]] * lengths[sample[a]]));
      total += Math.min(1, Math.abs(correlation));
    }
    await pace();
  }
  const pairs = (sample.length * (sample.length - 1)) / 2;
  return {
    value: pairs > 0 ? total / pairs : null,
    terms: terms.length,
    sampled: sample.length < terms.length,
  };
}
