/** An encoder's vectors in clustering. They are joined to what the words say, both in cutting and in placing documents. */
import { toUnitRows } from '../../math/k-means.js';
import { denseMatrix, dot, rowOf, sum, type DenseMatrix } from '../../math/matrix.js';
import { multiply } from '../../math/products.js';

/**
 * How much the encoder counts beside the words. It was chosen from 0.5 to 0.99 on the four sets of short texts
 * in `npm run bench -- encoders`, and confirmed on 20news.
 */
const ENCODER_SHARE = 0.5;
/** The same as a multiple of what the words count. */
const ENCODER_ODDS = ENCODER_SHARE / (1 - ENCODER_SHARE);

/** The mean of the vectors that are not zero. */
export function centreOf(vectors: DenseMatrix): Float32Array {
  const total = new Float64Array(vectors.columns);
  let count = 0;
  for (let row = 0; row < vectors.rows; row++) {
    const vector = rowOf(vectors, row);
    for (let k = 0; k < total.length; k++) total[k] += vector[k];
    if (vector.some(Boolean)) count++;
  }
  return Float32Array.from(total, (value) => value / (count || 1));
}

/** Unit vectors without what all documents have in common, which tells none of them apart. Zeros stay. */
export function meaningsOf(vectors: DenseMatrix, centre = centreOf(vectors)): DenseMatrix {
  const meanings = { ...vectors, values: vectors.values.slice() };
  for (let row = 0; row < meanings.rows; row++) {
    const vector = rowOf(meanings, row);
    if (vector.some(Boolean)) for (let k = 0; k < vector.length; k++) vector[k] -= centre[k];
  }
  return toUnitRows(meanings);
}

/** Each of the unit `points` side by side with the meaning of its document, which `rows` names. */
export function withMeanings(points: DenseMatrix, meanings: DenseMatrix, rows: Int32Array): DenseMatrix {
  const joined = denseMatrix(points.rows, points.columns + meanings.columns);
  const scale = ENCODER_ODDS ** -0.5;
  rows.forEach((row, place) => {
    const point = rowOf(joined, place);
    rowOf(points, place).forEach((value, k) => (point[k] = scale * value));
    point.set(rowOf(meanings, row), points.columns);
  });
  return toUnitRows(joined);
}

/** Clusters × dimensions: the sum of the meanings in each cluster. A label of −1 is in none. */
export function meaningSums(meanings: DenseMatrix, labels: Int32Array, count: number): DenseMatrix {
  const { columns, values } = meanings;
  const sums = denseMatrix(count, columns);
  labels.forEach((label, row) => {
    if (label < 0) return;
    for (let k = 0; k < columns; k++) sums.values[label * columns + k] += values[row * columns + k];
  });
  return sums;
}

/** Scores documents by the cosines of their meanings with the clusters', on the scale of the clusters' term profiles. */
export class MeaningScorer {
  /** Dimensions × clusters. */
  private readonly table: DenseMatrix;
  private readonly lengths: Float64Array;
  private readonly scale: number;

  /** `wordScore` is the sum, over all documents, of the score that their own cluster's profile gives them. */
  constructor(sums: DenseMatrix, wordScore: number) {
    this.lengths = Float64Array.from({ length: sums.rows }, (_, k) =>
      Math.sqrt(dot(rowOf(sums, k), rowOf(sums, k))),
    );
    // The cosines of a cluster's members with its direction add up to the length of their sum.
    const cohesion = sum(this.lengths);
    this.scale = (ENCODER_ODDS * (wordScore > 0 ? wordScore : 1)) / (cohesion || 1);
    this.table = denseMatrix(sums.columns, sums.rows);
    this.lengths.forEach((length, k) =>
      rowOf(sums, k).forEach((value, i) => (this.table.values[i * sums.rows + k] = value / (length || 1))),
    );
  }

  /** Adds to `scores`, which is documents × clusters. A document that has a label is left out of its own cluster. */
  async addTo(
    scores: Float32Array,
    meanings: DenseMatrix,
    threads: number,
    labels?: Int32Array,
  ): Promise<void> {
    const { rows, columns } = meanings;
    const offsets = new Int32Array(rows + 1).map((_, row) => row * columns);
    const indices = new Int32Array(rows * columns);
    for (let i = 0; i < indices.length; i++) indices[i] = i % columns;
    const cosines = await multiply({ ...meanings, offsets, indices }, this.table, threads);
    labels?.forEach((label, row) => {
      if (label < 0 || !rowOf(meanings, row).some(Boolean)) return;
      const own = rowOf(cosines, row);
      const length = this.lengths[label];
      const product = own[label] * length;
      // With s the cluster's sum and v the unit meaning, this is v·(s − v) / |s − v|.
      own[label] = (product - 1) / Math.sqrt(Math.max(length ** 2 - 2 * product + 1, 1e-4));
    });
    for (let i = 0; i < scores.length; i++) scores[i] += this.scale * cosines.values[i];
  }
}
