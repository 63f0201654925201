/**
 * A map of any number of documents at the cost of a few: a sample is summed up by landmarks, t-SNE lays those out,
 * and each document is put among the landmarks nearest to it.
 */
import { denseMatrix, dot, rowOf, type DenseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { inRowBlocks } from '../math/row-blocks.js';
import { VectorTable } from '../math/vector-table.js';
import { framing, layOut, type Point } from './layout.js';
import { inverse } from './shares.js';

const LANDMARKS = 120;
const CLUSTERING_ROUNDS = 2;
/** A document's place is a weighted mean of this many landmarks' places. */
const ANCHORS = 5;

export class DocumentMap {
  private readonly frame: (point: Point) => Point;

  private constructor(
    private readonly landmarks: VectorTable,
    private readonly places: readonly Point[],
  ) {
    this.frame = framing(places);
  }

  get bytes(): number {
    return this.landmarks.bytes;
  }

  /** `sample` holds the unit vectors of documents, in random order. */
  static async of(sample: DenseMatrix): Promise<DocumentMap> {
    const count = Math.min(LANDMARKS, sample.rows);
    const values = sample.values.slice(0, count * sample.columns);
    let landmarks = new VectorTable({ rows: count, columns: sample.columns, values });
    for (let round = 0; round < CLUSTERING_ROUNDS && count < sample.rows; round++)
      landmarks = new VectorTable(await centroids(sample, landmarks));
    const cosines = denseMatrix(count, count);
    for (let i = 0; i < count; i++) cosines.values.set(landmarks.dot(landmarks.row(i)), i * count);
    return new DocumentMap(landmarks, await layOut(cosines));
  }

  /** Where a document's unit vector lies. It depends on no other document that is placed. */
  place(vector: Float32Array): Point {
    const cosines = this.landmarks.dot(vector);
    const anchors = topIndices(cosines, ANCHORS);
    const home = this.places[anchors[0]];
    let x = 0;
    let y = 0;
    let total = 0;
    for (const anchor of anchors) {
      const place = this.places[anchor];
      // A landmark across the map has little say, or it would drag the document among strangers halfway there.
      const apart = (place.x - home.x) ** 2 + (place.y - home.y) ** 2;
      const weight = 1 / (Math.max(1e-6, 1 - cosines[anchor]) ** 2 * (1 + apart / 4));
      x += weight * place.x;
      y += weight * place.y;
      total += weight;
    }
    return this.frame({ x: x / total, y: y / total });
  }
}

/** One round of spherical k-means. A centre that draws no document stays where it is. */
async function centroids(sample: DenseMatrix, centres: VectorTable): Promise<DenseMatrix> {
  const sums = denseMatrix(centres.matrix.rows, sample.columns);
  await inRowBlocks(sample, (from, to) => {
    for (let row = from; row < to; row++) {
      const vector = rowOf(sample, row);
      const total = rowOf(sums, indexOfLargest(centres.dot(vector)));
      for (let k = 0; k < total.length; k++) total[k] += vector[k];
    }
  });
  for (let centre = 0; centre < sums.rows; centre++)
    if (!toUnit(rowOf(sums, centre))) rowOf(sums, centre).set(centres.row(centre));
  return sums;
}

export function indexOfLargest(values: Float32Array): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

function toUnit(vector: Float32Array): boolean {
  const scale = inverse(Math.sqrt(dot(vector, vector)));
  for (let k = 0; k < vector.length; k++) vector[k] *= scale;
  return scale > 0;
}
