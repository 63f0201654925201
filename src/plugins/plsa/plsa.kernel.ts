// One EM iteration of PLSA. A row of `documents` is θ = p(z|d), and a row of `terms` is φ = p(w|z), in `width` floats
// padded with zeros. Each is followed by as many for its pull, such that row∘pull holds its expected topic counts.
import { Doubles, Floats, Ints, Numbers } from '../../math/assembly/arrays';
import {
  addFour,
  addProduct,
  addToFour,
  dotFour,
  lanePairSum,
  laneSum,
  logarithm,
  upperDoubles,
  zero,
} from '../../math/assembly/simd';

export let width: i32;
export let documents = changetype<Floats>(0);
export let terms = changetype<Floats>(0);
/** The layout of the entries, which tiles.ts explains. */
export let blockBounds = changetype<Ints>(0);
export let bandBounds = changetype<Ints>(0);
export let bands: i32;
export let tiles = changetype<Numbers<usize>>(0);
/** The least value of each column: zero for padding, and otherwise enough to avoid slow denormals. */
export let floors = changetype<Floats>(0);

const QUAD_BYTES = 36;
const LEAST: f32 = 1e-25;
const SPINS = 20_000;

function rowOf(table: Floats, row: i32): Floats {
  return table.from(2 * width * row);
}

function pullOf(row: Floats): Floats {
  return row.from(width);
}

function clearPulls(table: Floats, from: i32, to: i32): void {
  for (let row = from; row < to; row++)
    for (let k = 0; k < width; k += 4) pullOf(rowOf(table, row)).setVector(k, zero());
}

/**
 * With s = θ·φ and r = weight/s for each entry, adds r·φ to its document's pull and r·θ to its term's, so p(z|d,w) is
 * never stored. Returns the four s.
 */
function expectQuad(block: Floats, quad: Ints, phi: Floats): v128 {
  const a = rowOf(block, quad[0]);
  const b = rowOf(block, quad[1]);
  const c = rowOf(block, quad[2]);
  const d = rowOf(block, quad[3]);
  const probabilities = f32x4.pmax(dotFour(phi, a, b, c, d, width), f32x4.splat(LEAST));
  const ratios = f32x4.div(quad.vector(4), probabilities);
  addFour(pullOf(phi), ratios, a, b, c, d, width);
  addToFour(pullOf(a), pullOf(b), pullOf(c), pullOf(d), ratios, phi, width);
  return probabilities;
}

/** The same for a quad with one entry, as most of a rare term's are. */
function expectOne(theta: Floats, weight: v128, phi: Floats): v128 {
  let products = zero();
  for (let k = 0; k < width; k += 4) products = addProduct(products, theta.vector(k), phi.vector(k));
  const probability = f32x4.pmax(f32x4.splat(laneSum(products)), f32x4.splat(LEAST));
  const ratio = f32x4.div(weight, probability);
  for (let k = 0; k < width; k += 4) {
    pullOf(phi).setVector(k, addProduct(pullOf(phi).vector(k), ratio, theta.vector(k)));
    pullOf(theta).setVector(k, addProduct(pullOf(theta).vector(k), ratio, phi.vector(k)));
  }
  return probability;
}

/** Returns Σ weight·ln s. */
function expectTile(block: Floats, from: usize, to: usize): f64 {
  let likelihood = f64x2.splat(0);
  for (let at = from; at < to; at += QUAD_BYTES) {
    const quad = changetype<Ints>(at);
    const phi = rowOf(terms, quad[8]);
    const probabilities =
      (quad[5] | quad[6] | quad[7]) == 0
        ? expectOne(rowOf(block, quad[0]), quad.splat(4), phi)
        : expectQuad(block, quad, phi);
    const shares = f32x4.mul(quad.vector(4), logarithm(probabilities));
    likelihood = f64x2.add(likelihood, f64x2.add(f64x2.promote_low_f32x4(shares), upperDoubles(shares)));
  }
  return lanePairSum(likelihood);
}

/**
 * Does a block's next tile, unless another thread is at it or the block before has yet to pass that band. So every sum
 * is made in one order. A block's state is twice the bands that it has passed, plus one while a thread is at it.
 */
function advance(block: i32, states: Ints, likelihoods: Doubles): bool {
  const band = atomic.load<i32>(states.address(block)) >> 1;
  if (band >= (block > 0 ? atomic.load<i32>(states.address(block - 1)) >> 1 : bands)) return false;
  if (atomic.cmpxchg<i32>(states.address(block), 2 * band, 2 * band + 1) != 2 * band) return false;
  if (band == 0) clearPulls(documents, blockBounds[block], blockBounds[block + 1]);
  if (block == 0) clearPulls(terms, bandBounds[band], bandBounds[band + 1]);
  const bounds = tiles.from(block * (bands + 1) + band);
  likelihoods.add(block, expectTile(rowOf(documents, blockBounds[block]), bounds[0], bounds[1]));
  atomic.store<i32>(states.address(block), 2 * band + 2);
  return true;
}

/** One thread's part in the E-step. It takes each block as far as it can go, and so never trails a slower thread. */
export function expect(_: i32, blocks: i32, states: Ints, likelihoods: Doubles): void {
  // The number of tiles done comes after the states.
  const done = states.address(blocks);
  for (let seen: i32; (seen = atomic.load<i32>(done)) < blocks * bands;) {
    for (let block = 0; block < blocks; block++) {
      while (advance(block, states, likelihoods)) {
        atomic.add<i32>(done, 1);
        atomic.notify(done, -1);
      }
    }
    for (let spin = 0; atomic.load<i32>(done) == seen; spin++)
      if (spin > SPINS) atomic.wait<i32>(done, seen, -1);
  }
}

/** θ ← θ∘pull / its sum. Also writes this block's share of each topic's expected weight. */
export function updateDocuments(block: i32, topicWeights: Doubles): void {
  const weights = topicWeights.from(block * width);
  weights.clear(width);
  for (let row = blockBounds[block]; row < blockBounds[block + 1]; row++) {
    const theta = rowOf(documents, row);
    let total = zero();
    for (let k = 0; k < width; k += 4) {
      const counts = f32x4.mul(theta.vector(k), pullOf(theta).vector(k));
      theta.setVector(k, counts);
      total = f32x4.add(total, counts);
      weights.setVector(k, f64x2.add(weights.vector(k), f64x2.promote_low_f32x4(counts)));
      weights.setVector(k + 2, f64x2.add(weights.vector(k + 2), upperDoubles(counts)));
    }
    const scale = f32x4.splat(1 / max<f32>(laneSum(total), 1e-30));
    for (let k = 0; k < width; k += 4)
      theta.setVector(k, f32x4.pmax(f32x4.mul(theta.vector(k), scale), floors.vector(k)));
  }
}

/** φ ← φ∘pull∘scales, where `scales` is one over each topic's expected weight. */
export function updateTerms(band: i32, scales: Floats): void {
  for (let term = bandBounds[band]; term < bandBounds[band + 1]; term++) {
    const phi = rowOf(terms, term);
    for (let k = 0; k < width; k += 4) {
      const counts = f32x4.mul(phi.vector(k), pullOf(phi).vector(k));
      phi.setVector(k, f32x4.pmax(f32x4.mul(counts, scales.vector(k)), floors.vector(k)));
    }
  }
}

/** Raises the rows of one block or band to a power. */
export function temper(part: i32, bounds: Ints, table: Floats, exponent: f32): void {
  for (let row = bounds[part]; row < bounds[part + 1]; row++) {
    const values = rowOf(table, row);
    for (let k = 0; k < width; k++) values[k] = Mathf.pow(values[k], exponent);
  }
}
