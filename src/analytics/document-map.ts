/**
 * A map of any number of documents at the cost of a few: a sample is summed up by landmarks, t-SNE lays those out,
 * and each document is put among the landmarks nearest to it.
 */
import { kMeans, toUnitRows } from '../math/k-means.js';
import { denseMatrix, rowOf, type DenseMatrix } from '../math/matrix.js';
import { Multiplier } from '../math/products.js';
import { topIndices } from '../math/ranking.js';
import type { Collection, RowFilter } from './collection.js';
import { framing, layOut, type Point } from './layout.js';
import { indexOfLargest } from './shares.js';

export interface DocumentPoint extends Point {
  readonly row: number;
  /** The topic with the largest share of the document, and that share. */
  readonly topic: number;
  readonly share: number;
}

/** The landmarks sum up a sample of this many documents. */
const SAMPLE = 2000;
const LANDMARKS = 120;
const CLUSTERING_ROUNDS = 2;
/** A document's place is a weighted mean of this many landmarks' places. */
const ANCHORS = 5;

export async function mapDocuments(
  collection: Collection,
  first: number,
  accept?: RowFilter,
): Promise<DocumentPoint[]> {
  // It turns shares into a unit vector, in place. Between such vectors, distance is Hellinger's, or the cosine's.
  const toDirection = (row: number, shares: Float32Array) => {
    const mixture = collection.mixtures.row(row);
    for (let k = 0; k < shares.length; k++) shares[k] = Math.sign(mixture[k]) * Math.sqrt(shares[k]);
    return shares;
  };
  const draw = async () => DocumentMap.of(await collection.sampleMatrix(SAMPLE, toDirection));
  const map = await collection.answers.kept('landmarks', draw, ({ bytes }) => bytes);
  const points: DocumentPoint[] = [];
  const place = (row: number, shares: Float32Array) => {
    const topic = indexOfLargest(shares);
    points.push({ row, topic, share: shares[topic], ...map.place(toDirection(row, shares)) });
  };
  await collection.sample(first, place, accept);
  return points.sort((a, b) => a.row - b.row);
}

class DocumentMap {
  private readonly frame: (point: Point) => Point;

  private constructor(
    private readonly landmarks: Multiplier,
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
    const start = { ...sample, rows: count, values: sample.values.slice(0, count * sample.columns) };
    const sums =
      count < sample.rows ? (await kMeans(sample, start, { rounds: CLUSTERING_ROUNDS })).sums : start;
    // A landmark that draws no document stays where it started.
    for (let i = 0; i < count; i++)
      if (rowOf(sums, i).every((value) => value === 0)) rowOf(sums, i).set(rowOf(start, i));
    const landmarks = new Multiplier(toUnitRows(sums));
    const cosines = denseMatrix(count, count);
    for (let i = 0; i < count; i++) cosines.values.set(landmarks.times(rowOf(sums, i)), i * count);
    return new DocumentMap(landmarks, await layOut(cosines));
  }

  /** Where a document's unit vector lies. It depends on no other document that is placed. */
  place(vector: Float32Array): Point {
    const cosines = this.landmarks.times(vector);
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
