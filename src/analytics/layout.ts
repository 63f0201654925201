/** Lays a few hundred points out on a plane by exact t-SNE (van der Maaten and Hinton 2008). */
import { rowOf, type DenseMatrix } from '../math/matrix.js';
import { seededRandom } from '../math/random.js';
import { pacer } from '../pacer.js';

export interface Point {
  readonly x: number;
  readonly y: number;
}

const STEPS = 200;
/** For the first steps neighbours attract each other more, so that clusters form before they spread. */
const EARLY_STEPS = 50;
const EXAGGERATION = 4;
/** The start comes from the cosines with this many of the points, which keeps its cost linear in their number. */
const PIVOTS = 48;

/**
 * Places unit vectors, given their cosines, so that neighbours stay neighbours. A distance of 1 in the result is
 * about that between two of them. The start is the principal plane, so the result depends on no chance.
 */
export async function layOut(cosines: DenseMatrix): Promise<Point[]> {
  const count = cosines.rows;
  if (count < 3) return Array.from({ length: count }, (_, i) => ({ x: i, y: 0 }));
  const pace = pacer();
  const attraction = await affinities(cosines, Math.min(12, Math.max(1.5, (count - 1) / 4)), pace);
  const positions = await principalPlane(cosines);
  const gradient = new Float64Array(2 * count);
  const velocity = new Float64Array(2 * count);
  const rate = Math.max(count / EXAGGERATION, 4);
  for (let step = 0; step < STEPS; step++) {
    const early = step < EARLY_STEPS;
    findGradient(positions, attraction, early ? EXAGGERATION : 1, gradient);
    for (let i = 0; i < positions.length; i++)
      positions[i] += velocity[i] = (early ? 0.5 : 0.85) * velocity[i] - rate * gradient[i];
    await pace();
  }
  return Array.from({ length: count }, (_, i) => ({ x: positions[2 * i], y: positions[2 * i + 1] }));
}

/** The function that centres `points` and scales them, without distortion, to lie between −1 and 1. */
export function framing(points: readonly Point[]): (point: Point) => Point {
  const [across, up] = (['x', 'y'] as const).map((axis) => {
    const values = points.map((point) => point[axis]);
    const low = Math.min(...values);
    const high = Math.max(...values);
    return { middle: (low + high) / 2, reach: (high - low) / 2 };
  });
  const reach = Math.max(across.reach, up.reach) || 1;
  return ({ x, y }) => ({
    x: Math.fround((x - across.middle) / reach),
    y: Math.fround((y - up.middle) / reach),
  });
}

/** ∂C/∂yᵢ = Σⱼ (pᵢⱼ − qᵢⱼ)·(yᵢ − yⱼ)/(1 + |yᵢ − yⱼ|²), less its constant factor. x and y alternate. */
function findGradient(y: Float64Array, p: Float32Array, exaggeration: number, gradient: Float64Array): void {
  const count = y.length / 2;
  const repulsion = new Float64Array(y.length);
  gradient.fill(0);
  let total = 0;
  for (let i = 0; i < y.length; i += 2) {
    for (let j = 0, pair = (i >> 1) * count; j < i; j += 2, pair++) {
      const dx = y[i] - y[j];
      const dy = y[i + 1] - y[j + 1];
      const nearness = 1 / (1 + dx * dx + dy * dy);
      total += 2 * nearness;
      addForce(gradient, i, j, p[pair] * nearness, dx, dy);
      addForce(repulsion, i, j, nearness * nearness, dx, dy);
    }
  }
  for (let i = 0; i < y.length; i++) gradient[i] = exaggeration * gradient[i] - repulsion[i] / total;
}

function addForce(forces: Float64Array, i: number, j: number, size: number, dx: number, dy: number): void {
  forces[i] += size * dx;
  forces[i + 1] += size * dy;
  forces[j] -= size * dx;
  forces[j + 1] -= size * dy;
}

/** pᵢⱼ for j < i. Each point's Gaussian is narrowed by bisection until it covers about `perplexity` others. */
async function affinities(cosines: DenseMatrix, perplexity: number, pace: () => Promise<void>) {
  const count = cosines.rows;
  const joint = new Float32Array(count * count);
  const weights = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    const row = rowOf(cosines, i);
    const nearest = row.reduce((best, cosine, j) => (j === i ? best : Math.max(best, cosine)), -1);
    let total = 0;
    // The bounds are logarithms of the precision.
    for (let low = -2, high = 12; high - low > 0.05;) {
      const precision = Math.exp((low + high) / 2);
      let energy = (total = 0);
      for (let j = 0; j < count; j++) {
        const gap = precision * (nearest - row[j]);
        total += weights[j] = j === i || gap > 16 ? 0 : Math.exp(-gap);
        energy += weights[j] * gap;
      }
      if (Math.log(total) + energy / total > Math.log(perplexity)) low = (low + high) / 2;
      else high = (low + high) / 2;
    }
    for (let j = 0; j < count; j++)
      joint[Math.max(i, j) * count + Math.min(i, j)] += weights[j] / total / (2 * count);
    await pace();
  }
  return joint;
}

/** The two leading principal components of the points' cosines with some pivots, at a small scale. */
async function principalPlane({ rows, values }: DenseMatrix): Promise<Float64Array> {
  const { Matrix, SVD } = await import('ml-matrix');
  const count = Math.min(PIVOTS, rows);
  const pivots = Array.from({ length: count }, (_, i) => Math.floor((i * rows) / count));
  const centred = Matrix.from1DArray(rows, rows, values).subMatrixColumn(pivots).center('column');
  const axes = new SVD(centred, { computeRightSingularVectors: false }).leftSingularVectors;
  const random = seededRandom(1);
  // Points that start in one place would never part.
  return new Float64Array(2 * rows).map((_, i) => 0.1 * axes.get(i >> 1, i % 2) + 1e-4 * random());
}
