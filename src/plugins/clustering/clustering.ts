/**
 * Groups documents by subject. A sample is embedded and cut into more pieces than there are to be clusters, so that
 * even a small subject has one. The pieces are merged, and then the clusters' profiles place every document.
 *
 * The constants of this folder were chosen on the seven sets of `npm run bench -- topics`, and checked on the others.
 */
import { kMeans } from '../../math/k-means.js';
import { denseMatrix, rowOf, selectRows, type DenseMatrix, type SparseMatrix } from '../../math/matrix.js';
import { permutation, seededRandom } from '../../math/random.js';
import { pacer } from '../../pacer.js';
import type { Guidance, SeededRun } from '../contract.js';
import { withMeanings } from './meanings.js';
import { Merger } from './merger.js';
import { rarities, reassign, tfIdf } from './profiles.js';
import { pinnedDocuments, seededCount } from './seeding.js';
import { embedDocuments } from './term-vectors.js';

export type ClusteringRun = SeededRun &
  Pick<Guidance, 'anchors'> & {
    /** What `meaningsOf` makes of an encoder's vectors of the documents. */
    readonly meanings?: DenseMatrix;
  };

/** Term vectors are learned from a sample of about this size, which has at least `perPiece` documents for each piece. */
const EMBEDDED = { documents: 30_000, entries: 400_000, perPiece: 20 };
/** The pieces are cut from this many of those. */
const CUT = { documents: 5000, perPiece: 25, rounds: 5 };
/** Merging takes time as the cube of the pieces, so more clusters than this are cut directly. */
const MOST_MERGED = 300;
/** A document with seed words counts this many times, so that pieces which are merged into its cluster hardly move it. */
const PINNED_WEIGHT = 100;
const PROFILE_ROUNDS = 3;
/** The worth of K clusters of n documents is the members' mean cosine with their cluster, less this times √K, less the √(K/n) that chance gives. */
const PRICE_OF_CLUSTERS = 0.035;

const within = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(Math.floor(value), most));

/** The cluster of each row, or −1 where nothing speaks for any. Seeded clusters have the numbers of their `anchors`. */
export async function clusterDocuments(
  matrix: SparseMatrix,
  count: number,
  run: ClusteringRun,
): Promise<Int32Array> {
  const weights = tfIdf(matrix, rarities(matrix));
  const pinned = pinnedDocuments(weights, run.anchors);
  const seeded = seededCount(run.anchors);
  const pieces = count > MOST_MERGED ? count - seeded : Math.min(3 * count, count + 100);
  const { rows, points, sums } = await cutSample(weights, pinned, pieces, within(2 * count, 32, 128), run);
  const centres =
    sums.rows > count ? (await new Merger(sums, seeded).mergeDownTo(count, pacer(run.signal))).sums() : sums;
  const settled = await kMeans(points, centres, { ...run, rounds: 2 });

  let labels: Int32Array = pinned.slice();
  rows.forEach((row, i) => pinned[row] < 0 && (labels[row] = settled.labels[i]));
  for (let round = 0; round < PROFILE_ROUNDS; round++)
    labels = await reassign(weights, labels, count, pinned, run);
  return labels;
}

/**
 * How many subjects the documents have. Merging two pieces of one subject costs little cohesion, and merging two
 * subjects costs much, whatever the number of documents.
 */
export async function countSubjects(matrix: SparseMatrix, run: ClusteringRun): Promise<number> {
  const weights = tfIdf(matrix, rarities(matrix));
  const seeded = seededCount(run.anchors);
  // In many dimensions, a few documents would form groups by chance.
  const dimensions = within(matrix.rows / 25, 8, 96);
  const pieces = within(matrix.rows / 8, 2, 250);
  const { sums, members } = await cutSample(
    weights,
    pinnedDocuments(weights, run.anchors),
    pieces,
    dimensions,
    run,
  );

  const merger = new Merger(sums, seeded);
  const pace = pacer(run.signal);
  let best = { count: sums.rows, worth: -Infinity };
  for (let count = sums.rows; count >= Math.max(2, seeded); count--) {
    await merger.mergeDownTo(count, pace);
    const worth = merger.cohesion / members - (PRICE_OF_CLUSTERS + members ** -0.5) * Math.sqrt(count);
    if (worth >= best.worth) best = { count, worth };
  }
  return best.count;
}

interface CutSample {
  /** The documents of the sample, and their unit vectors. */
  readonly rows: Int32Array;
  readonly points: DenseMatrix;
  /** The sum of the vectors in each seeded cluster, and then in each piece. */
  readonly sums: DenseMatrix;
  /** How many documents the pieces stand for, with the seeded ones among them. */
  readonly members: number;
}

async function cutSample(
  weights: SparseMatrix,
  pinned: Int32Array,
  pieces: number,
  dimensions: number,
  run: ClusteringRun,
): Promise<CutSample> {
  const affordable = Math.min(EMBEDDED.documents, (EMBEDDED.entries * weights.rows) / weights.values.length);
  const shuffled = permutation(weights.rows, seededRandom(run.seed));
  const rows = shuffled.subarray(0, Math.max(affordable, EMBEDDED.perPiece * pieces));
  const byWords = await embedDocuments(selectRows(weights, rows), dimensions, run);
  const points = run.meanings ? withMeanings(byWords, run.meanings, rows) : byWords;

  const seeded = seededCount(run.anchors);
  const sums = denseMatrix(seeded + pieces, points.columns);
  const free = denseMatrix(
    Math.min(rows.length, Math.max(CUT.documents, CUT.perPiece * pieces)),
    points.columns,
  );
  rows.forEach((row, i) => {
    const point = rowOf(points, i);
    if (pinned[row] >= 0)
      point.forEach((value, k) => (sums.values[pinned[row] * point.length + k] += PINNED_WEIGHT * value));
    else if (i < free.rows) rowOf(free, i).set(point);
  });
  const cut = await kMeans(free, pieces, { ...run, rounds: CUT.rounds });
  sums.values.set(cut.sums.values, seeded * points.columns);
  return { rows, points, sums, members: free.rows };
}
