import { crossProducts } from '../math/cross-products.js';
import {
  columnSums,
  denseMatrix,
  dot,
  rowOf,
  selectRows,
  type DenseMatrix,
  type Matrix,
  type SparseMatrix,
} from '../math/matrix.js';
import { Multiplier } from '../math/products.js';
import { topIndices } from '../math/ranking.js';
import { inRowBlocks, range } from '../math/row-blocks.js';
import { choice } from '../options.js';
import { pacer } from '../pacer.js';
import type { Factors } from '../plugins/contract.js';
import { denseError, openWorkspace, Table } from '../vectors/table.js';
import { trustIn } from './company.js';

export const similarityMeasure = choice('SimilarityMeasure', 'How two terms are compared.', {
  ASSOCIATION:
    'How much more often than by chance they occur together in the corpus, and for a tenth their COSINE.',
  COSINE: 'The cosine of their topic vectors, scaled by the strengths.',
  CORRELATION: "Pearson's r between their rows of the reconstructed term-document matrix.",
});

export type SimilarityMeasure = (typeof similarityMeasure.options)[number];

/** An inner product between term vectors, ⟨a, b⟩ = a·dual(b), and each term's length under it. */
export interface Geometry {
  dual(vector: Float32Array): Float32Array;
  readonly lengths: Float32Array;
}

/** What a model knows of its terms beyond its topics. Those of the first release have no `company`. */
export interface TermEvidence {
  readonly company?: SparseMatrix;
  readonly documentFrequencies: ArrayLike<number>;
}

/** The cosine's part in ASSOCIATION. It decides where terms have seldom met, as in a small corpus. */
const COSINE_SHARE = 0.1;

/** Compares terms by their rows of the term factors, and by the company that they keep. */
export class TermSpace {
  private directions?: Promise<Directions>;
  private centred?: Promise<Geometry>;

  constructor(
    private readonly factors: Factors,
    private readonly evidence: TermEvidence,
  ) {}

  /** The `count` other terms that are most like `terms` on average, most alike first. */
  async nearest(
    terms: readonly number[],
    measure: SimilarityMeasure,
    count: number,
  ): Promise<{ term: number; score: number }[]> {
    const directions = await (this.directions ??= directionsOf(this.factors));
    const { dual, lengths } =
      measure === 'CORRELATION'
        ? await (this.centred ??= reconstructedGeometry(this.factors, true))
        : directions;
    const { terms: vectors, strengths } = this.factors;
    const query = new Float32Array(vectors.columns);
    for (const term of terms) {
      if (lengths[term] > 0) rowOf(vectors, term).forEach((value, k) => (query[k] += value / lengths[term]));
    }
    const image = dual(query);
    const length = Math.sqrt(dot(query, image));
    if (!(length > 0)) return [];

    const scoreOf = measure === 'ASSOCIATION' ? this.association(terms) : undefined;
    // Only a term whose upper bound could lead has its exact cosine worked out.
    const probe = strengths.map((scale, k) => scale && image[k] / (scale * length));
    const scores = upperBounds(directions, probe, lengths);
    if (scoreOf) for (let term = 0; term < scores.length; term++) scores[term] = scoreOf(term, scores[term]);
    const settle = (term: number) => {
      const cosine = Math.max(-1, Math.min(1, dot(rowOf(vectors, term), image) / (lengths[term] * length)));
      scores[term] = scoreOf?.(term, cosine) ?? cosine;
      return !terms.includes(term);
    };
    return topIndices(scores, count, settle).map((term) => ({ term, score: scores[term] }));
  }

  /** Gives a term's ASSOCIATION with `terms` from its cosine with them, if the model has the evidence. */
  private association(terms: readonly number[]): ((term: number, cosine: number) => number) | undefined {
    const { company, documentFrequencies } = this.evidence;
    if (!company) return undefined;
    const together = columnSums(selectRows(company, terms));
    const scale = (1 - COSINE_SHARE) / terms.length;
    return (term, cosine) =>
      scale * together[term] + COSINE_SHARE * trustIn(documentFrequencies[term]) * cosine;
  }
}

/** The geometry of the rows of terms × strengths, with their directions laid out for a scan. */
interface Directions extends Geometry {
  readonly table: Table;
  /** The lengths that the rows were divided by, however small. */
  readonly norms: Float32Array;
}

async function directionsOf({ terms, strengths }: Factors): Promise<Directions> {
  const { columns, values } = terms;
  const norms = new Float32Array(terms.rows);
  const table = await Table.open(openWorkspace(terms.rows, 1), terms, (_, from, to) => {
    const vectors = denseMatrix(to - from, columns);
    for (let term = from, at = 0; term < to; term++) {
      let square = 0;
      for (let k = 0; k < columns; k++) square += (values[term * columns + k] * strengths[k]) ** 2;
      const norm = (norms[term] = Math.sqrt(square)) || 1;
      for (let k = 0; k < columns; k++)
        vectors.values[at++] = (values[term * columns + k] * strengths[k]) / norm;
    }
    return { vectors };
  });
  const dual = (vector: Float32Array) => vector.map((value, k) => value * strengths[k] ** 2);
  return { table, norms, dual, lengths: withoutNoise(norms) };
}

/** For each term, no less than its row's product with `probe` over its entry of `lengths`, or NaN if that is 0. */
function upperBounds({ table, norms }: Directions, probe: Float64Array, lengths: Float32Array): Float32Array {
  table.scoreProducts({ indices: range(probe.length), values: probe });
  const error = denseError(probe);
  const bounds = table.scores.subarray(0, lengths.length);
  for (let term = 0; term < bounds.length; term++)
    bounds[term] = lengths[term] > 0 ? ((bounds[term] + error) * norms[term]) / lengths[term] : NaN;
  return bounds;
}

/**
 * The geometry of the rows of terms × strengths × documentsᵀ, less their means if `centred`. The rows are never
 * built: their inner products need only the topics × topics Gram matrix of the documents.
 */
export async function reconstructedGeometry(
  { documents, strengths, terms }: Factors,
  centred: boolean,
): Promise<Geometry> {
  const gram = new Multiplier(await scaledGram(documents, strengths, centred));
  const lengths = new Float32Array(terms.rows);
  const pace = pacer();
  for (let term = 0; term < terms.rows; term++) {
    const row = rowOf(terms, term);
    lengths[term] = Math.sqrt(Math.max(0, dot(row, gram.times(row))));
    if (term % 16 === 0) await pace();
  }
  return { dual: (vector) => gram.times(vector).slice(), lengths: withoutNoise(lengths) };
}

async function scaledGram(
  documents: Matrix,
  strengths: Float64Array,
  centred: boolean,
): Promise<DenseMatrix> {
  const { rows, columns } = documents;
  const all = { matrix: documents, rows: range(rows) };
  const products = await crossProducts(all, all);
  const sums = new Float64Array(columns);
  if (centred)
    await inRowBlocks(documents, (from, to) => {
      for (let row = from; row < to; row++) rowOf(documents, row).forEach((value, k) => (sums[k] += value));
    });
  const gram = denseMatrix(columns, columns);
  for (let a = 0; a < columns; a++) {
    for (let b = 0; b < columns; b++) {
      const product = products[Math.max(a, b) * columns + Math.min(a, b)] - (sums[a] * sums[b]) / rows;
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
