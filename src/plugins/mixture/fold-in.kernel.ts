// Finds the mixtures of documents by EM with the topics φ held fixed. Each document is solved alone.
import { Floats, Ints, Sparse } from '../../math/assembly/arrays';
import { addFour, addProduct, dotFour, laneSum, rowAt, vectorBefore, zero } from '../../math/assembly/simd';

export let thread: i32;
export let topics: i32;
export let width: i32;
export let matrix = changetype<Sparse>(0);
export let phi = changetype<Floats>(0);
/** The Dirichlet prior α, or zeros. */
export let prior = changetype<Floats>(0);
/** One row for each thread. */
export let scratch = changetype<Floats>(0);
export let scratchStride: i32;

const MAX_ITERATIONS = 60;
/** A mixture is settled once an iteration moves less than this much of its weight. */
const TOLERANCE: f32 = 0.002;
/** Keeps weights out of the denormal range, where arithmetic is slow. */
const FLOOR: f32 = 1e-10;

/** Sets `pull` to Σ φ_w·weight/(θ·φ_w) over the document's terms, so that θ∘pull holds its expected topic counts. */
function expect(row: i32, theta: Floats, pull: Floats): void {
  const indices = matrix.indices;
  const end = matrix.offsets[row + 1];
  for (let k = 0; k < width; k += 4) pull.setVector(k, zero());
  for (let i = matrix.offsets[row]; i < end; i += 4) {
    const a = rowAt(phi, width, indices, i, end);
    const b = rowAt(phi, width, indices, i + 1, end);
    const c = rowAt(phi, width, indices, i + 2, end);
    const d = rowAt(phi, width, indices, i + 3, end);
    const probabilities = f32x4.pmax(dotFour(theta, a, b, c, d, width), f32x4.splat(1e-25));
    addFour(pull, f32x4.div(vectorBefore(matrix.values, i, end), probabilities), a, b, c, d, width);
  }
}

/** θ ← (θ∘pull + α) / its sum. Returns how much weight moved. */
function maximize(theta: Floats, pull: Floats): f32 {
  let total = zero();
  for (let k = 0; k < width; k += 4) {
    const count = addProduct(prior.vector(k), theta.vector(k), pull.vector(k));
    pull.setVector(k, count);
    total = f32x4.add(total, count);
  }
  const scale = f32x4.splat(1 / max<f32>(laneSum(total), 1e-30));
  let moved = zero();
  for (let k = 0; k < width; k += 4) {
    const next = f32x4.pmax(f32x4.mul(pull.vector(k), scale), f32x4.splat(FLOOR));
    moved = f32x4.add(moved, f32x4.abs(f32x4.sub(next, theta.vector(k))));
    theta.setVector(k, next);
  }
  return laneSum(moved) / 2;
}

export function foldIn(shard: i32, bounds: Ints, mixtures: Floats): void {
  const pull = scratch.from(thread * scratchStride);
  for (let row = bounds[shard]; row < bounds[shard + 1]; row++) {
    const theta = mixtures.from(row * width);
    for (let k = 0; k < topics; k++) theta[k] = 1 / <f32>topics;
    for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
      expect(row, theta, pull);
      if (maximize(theta, pull) < TOLERANCE) break;
    }
  }
}
