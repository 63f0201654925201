import { CoarseTable } from '../math/coarse-table.js';
import {
  denseMatrix,
  dot,
  isSparse,
  rowOf,
  sliceRows,
  type DenseMatrix,
  type Matrix,
} from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { rowLengths, VectorTable } from '../math/vector-table.js';
import { choice } from '../options.js';
import { pacer } from '../pacer.js';
import type { Factors } from '../plugins/contract.js';

export const similarityMeasure = choice('SimilarityMeasure', 'How two terms are compared.', {
  COSINE: 'The cosine of their topic vectors, scaled by the strengths.',
  CORRELATION: "Pearson's r between their rows of the reconstructed term-document matrix.",
});

export type SimilarityMeasure = (typeof similarityMeasure.options)[number];

/** An inner product between term vectors, ⟨a, b⟩ = a·dual(b), and each term's length under it. */
export interface Geometry {
  dual(vector: Float32Array): Float32Array;
  readonly lengths: Float32Array;
}

/** Compares terms by their rows of the term factors. */
export class TermSpace {
  private readonly measures = new Map<SimilarityMeasure, Promise<Geometry & { table: CoarseTable }>>();

  constructor(private readonly factors: Factors) {}

  /** The `count` other terms that are most like the mean direction of `terms`, most alike first. */
  async nearest(
    terms: readonly number[],
    measure: SimilarityMeasure,
    count: number,
  ): Promise<{ term: number; score: number }[]> {
    if (!this.measures.has(measure)) this.measures.set(measure, this.prepare(measure));
    const { dual, lengths, table } = await this.measures.get(measure)!;
    const { terms: vectors, strengths } = this.factors;
    const query = new Float32Array(vectors.columns);
    for (const term of terms) {
      if (lengths[term] > 0) rowOf(vectors, term).forEach((value, k) => (query[k] += value / lengths[term]));
    }
    const image = dual(query);
    const length = Math.sqrt(dot(query, image));
    if (!(length > 0)) return [];

    const scores = table.upperBounds(strengths.map((scale, k) => scale && image[k] / (scale * length)));
    const settle = (term: number) => {
      scores[term] = Math.max(-1, Math.min(1, dot(rowOf(vectors, term), image) / (lengths[term] * length)));
      return !terms.includes(term);
    };
    return topIndices(scores, count, settle).map((term) => ({ term, score: scores[term] }));
  }

  private async prepare(measure: SimilarityMeasure) {
    const { factors } = this;
    const geometry =
      measure === 'COSINE' ? scaledGeometry(factors) : await reconstructedGeometry(factors, true);
    return { ...geometry, table: await CoarseTable.of(factors.terms, factors.strengths, geometry.lengths) };
  }
}

/** The geometry of the rows of terms × strengths. */
function scaledGeometry({ terms, strengths }: Factors): Geometry {
  return {
    dual: (vector) => vector.map((value, k) => value * strengths[k] ** 2),
    lengths: withoutNoise(rowLengths(terms, strengths)),
  };
}

/**
 * The geometry of the rows of terms × strengths × documentsᵀ, less their means if `centred`. The rows are never
 * built: their inner products need only the topics × topics Gram matrix of the documents.
 */
export async function reconstructedGeometry(
  { documents, strengths, terms }: Factors,
  centred: boolean,
): Promise<Geometry> {
  const table = new VectorTable(await scaledGram(documents, strengths, centred));
  const lengths = new Float32Array(terms.rows);
  const pace = pacer();
  for (let term = 0; term < terms.rows; term++) {
    const row = rowOf(terms, term);
    lengths[term] = Math.sqrt(Math.max(0, dot(row, table.dot(row))));
    if (term % 16 === 0) await pace();
  }
  return { dual: (vector) => table.dot(vector).slice(), lengths: withoutNoise(lengths) };
}

async function scaledGram(
  documents: Matrix,
  strengths: Float64Array,
  centred: boolean,
): Promise<DenseMatrix> {
  const { rows, columns } = documents;
  const [products, sums] = [new Float64Array(columns * columns), new Float64Array(columns)];
  const all = Int32Array.from(strengths, (_, k) => k);
  const pace = pacer();
  for (let row = 0; row < rows; row++) {
    const { indices, values } = isSparse(documents)
      ? sliceRows(documents, row, row + 1)
      : { indices: all, values: rowOf(documents, row) };
    for (let i = 0; i < values.length; i++) {
      const start = indices[i] * columns;
      sums[indices[i]] += values[i];
      for (let j = 0; j < i; j++) products[start + indices[j]] += values[i] * values[j];
      products[start + indices[i]] += values[i] ** 2 / 2;
    }
    if (row % 16 === 0) await pace();
  }
  const gram = denseMatrix(columns, columns);
  for (let a = 0; a < columns; a++) {
    for (let b = 0; b < columns; b++) {
      const product =
        products[a * columns + b] + products[b * columns + a] - (centred ? (sums[a] * sums[b]) / rows : 0);
      gram.values[a * columns + b] = product * strengths[a] * strengths[b];
    }
  }
  return gram;
}

/** A term outside the model's space has a row of rounding errors, whose direction means nothing. */
export function withoutNoise(lengths: Float32Array): Float32Array {
  const noise = 1e-7 * lengths.reduce((largest, length) => Math.max(largest, length), 0);
  return lengths.map((length) => (length > noise ? length : 0));
}
