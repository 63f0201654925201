/** Spherical k-means: groups directions by their cosines. */
import { pacer } from '../pacer.js';
import { dot, rowOf, sum, type DenseMatrix } from './matrix.js';
import { padRows, unpadRows } from './products.js';
import { permutation, seededRandom, type Random } from './random.js';
import { Kernel, padded, threadsFor, type Workspace } from './workspace.js';

type Step = 'assign' | 'addPoints' | 'tryCentres';
const kernel = new Kernel<Step>(new URL('./k-means.wasm', import.meta.url));

const SHARD_ROWS = 256;
/** The first centres are chosen among this many points for each, and at least `LEAST_JUDGES`. */
const JUDGES_PER_CENTRE = 8;
const LEAST_JUDGES = 1000;
/** The clusters have settled once a round moves no more than this share of the points. */
const SETTLED = 0.002;

export interface KMeansOptions {
  readonly rounds?: number;
  readonly seed?: number;
  readonly threads?: number;
  readonly signal?: AbortSignal;
}

export interface Partition {
  /** Each point's cluster, or −1 for a point of zeros. */
  readonly labels: Int32Array;
  /** The sum of each cluster's points, which gives its direction. An empty cluster has zeros. */
  readonly sums: DenseMatrix;
}

/** Scales each row to length 1, in place. A row of zeros stays. */
export function toUnitRows(matrix: DenseMatrix): DenseMatrix {
  for (let row = 0; row < matrix.rows; row++) {
    const values = rowOf(matrix, row);
    const length = Math.sqrt(dot(values, values)) || 1;
    for (let k = 0; k < values.length; k++) values[k] /= length;
  }
  return matrix;
}

/** Clusters the unit rows of `points`. `start` is the number of clusters, or their first directions, of any length. */
export function kMeans(
  points: DenseMatrix,
  start: number | DenseMatrix,
  { rounds = 10, seed = 1, threads = 1, signal }: KMeansOptions = {},
): Promise<Partition> {
  const { rows, columns } = points;
  const count = typeof start === 'number' ? start : start.rows;
  const width = padded(columns);
  return kernel.borrow(threadsFor((rounds * rows * count * width) / 4, threads), async (space) => {
    const pace = pacer(signal);
    const table = padRows(space, points);
    space.bind({ width, points: table });
    const labels = space.ints(rows);
    for (let row = 0; row < rows; row++)
      if (rowOf(points, row).every((value) => value === 0)) labels[row] = -1;
    const sums = typeof start === 'number' ? space.floats(padded(count) * width) : padRows(space, start);
    if (typeof start === 'number') {
      let filled = 0;
      for (const point of spreadPoints(space, labels, count, seededRandom(seed))) {
        sums.set(rowOf(points, point), width * filled++);
        await pace();
      }
    }

    for (let round = 0, moved = rows; round < rounds && moved > SETTLED * rows; round++) {
      const before = labels.slice();
      toUnitRows({ rows: count, columns: width, values: sums });
      space.run('assign', Math.ceil(rows / SHARD_ROWS), SHARD_ROWS, rows, sums, count, labels);
      space.run('addPoints', 1, rows, labels, sums.fill(0));
      if (round > 0) moved = before.filter((label, row) => label !== labels[row]).length;
      await pace();
    }
    return { labels: labels.slice(), sums: unpadRows(sums, count, columns) };
  });
}

/**
 * Up to `count` points that lie far apart, by greedy k-means++ (Arthur and Vassilvitskii 2007): of four that are drawn
 * by their distance from those so far, the one that leaves the least distance.
 */
function* spreadPoints(space: Workspace<Step>, labels: Int32Array, count: number, random: Random) {
  const shuffled = permutation(labels.length, random).filter((row) => labels[row] >= 0);
  const judges = space.copy(shuffled.subarray(0, Math.max(LEAST_JUDGES, JUDGES_PER_CENTRE * count)));
  const distances = space.floats(judges.length).fill(2);
  const trials = space.floats(4 * judges.length + 4);
  const four = space.ints(4);
  for (let chosen = 0, total = sum(distances); chosen < count && total > 1e-4; chosen++) {
    for (let trial = 0; trial < 4; trial++) {
      let judge = 0;
      for (let left = random() * total; judge < judges.length - 1 && (left -= distances[judge]) >= 0;)
        judge++;
      four[trial] = judges[judge];
    }
    space.run('tryCentres', 1, four, judges, judges.length, distances, trials);
    const totals = trials.subarray(-4);
    total = Math.min(...totals);
    const best = totals.indexOf(total);
    for (let judge = 0; judge < judges.length; judge++) distances[judge] = trials[4 * judge + best];
    yield four[best];
  }
}
