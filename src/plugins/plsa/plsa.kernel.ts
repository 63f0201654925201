// One EM iteration of PLSA, as a pass over documents and a pass over terms. Neither pass writes a row that
// another task writes. θ = p(z|d) is documents × width and φ = p(w|z) is terms × width, padded with zeros.
import { Doubles, Floats, Ints, Sparse } from '../../math/assembly/arrays';
import { addRows, laneSum, zero } from '../../math/assembly/simd';
import { expect } from '../mixture/assembly/expectation';

export let thread: i32;
export let width: i32;
export let byDocument = changetype<Sparse>(0);
/** For each entry of `byDocument`, weight / p(w|d), which the document pass leaves for the term pass. */
export let ratios = changetype<Floats>(0);
/** The same entries term by term: where each term's start, their documents, and their places in `byDocument`. */
export let termOffsets = changetype<Ints>(0);
export let documents = changetype<Ints>(0);
export let places = changetype<Ints>(0);
/** The least value of each column: zero for padding, and otherwise enough to avoid slow denormals. */
export let floors = changetype<Floats>(0);
/** For each thread, `width` floats and then room for the ratios of any document or term. */
export let scratch = changetype<Floats>(0);
export let scratchStride: i32;

/** Writes the next θ, and this shard's share of the likelihood and of each topic's expected weight. */
export function updateDocuments(
  shard: i32,
  bounds: Ints,
  theta: Floats,
  phi: Floats,
  nextTheta: Floats,
  likelihoods: Doubles,
  topicWeights: Doubles,
): void {
  const pull = scratch.from(thread * scratchStride);
  const own = pull.from(width);
  const weights = topicWeights.from(shard * width);
  let likelihood: f64 = 0;
  weights.clear(width);
  for (let row = bounds[shard]; row < bounds[shard + 1]; row++) {
    const mixture = theta.from(row * width);
    likelihood += expect(byDocument, row, mixture, phi, width, pull, own);

    // `expect` writes whole vectors, which would spill into a row of another thread.
    const start = byDocument.offsets[row];
    memory.copy(ratios.address(start), own.address(0), (<usize>(byDocument.offsets[row + 1] - start)) << 2);

    let total = zero();
    for (let k = 0; k < width; k += 4) {
      const counts = f32x4.mul(mixture.vector(k), pull.vector(k));
      pull.setVector(k, counts);
      total = f32x4.add(total, counts);
      const upper = v128.shuffle<f32>(counts, counts, 2, 3, 2, 3);
      weights.setVector(k, f64x2.add(weights.vector(k), f64x2.promote_low_f32x4(counts)));
      weights.setVector(k + 2, f64x2.add(weights.vector(k + 2), f64x2.promote_low_f32x4(upper)));
    }
    const scale = f32x4.splat(1 / max<f32>(laneSum(total), 1e-30));
    for (let k = 0; k < width; k += 4) {
      nextTheta.setVector(row * width + k, f32x4.pmax(f32x4.mul(pull.vector(k), scale), floors.vector(k)));
    }
  }
  likelihoods[shard] = likelihood;
}

/** φ_w ← φ_w ∘ (Σ ratio·θ_d) ∘ scales, where `scales` is one over each topic's expected weight. */
export function updateTerms(
  shard: i32,
  bounds: Ints,
  theta: Floats,
  phi: Floats,
  nextPhi: Floats,
  scales: Floats,
): void {
  const pull = scratch.from(thread * scratchStride);
  const own = pull.from(width);
  const all = ratios;
  for (let term = bounds[shard]; term < bounds[shard + 1]; term++) {
    for (let k = 0; k < width; k += 4) pull.setVector(k, zero());
    const start = termOffsets[term];
    const length = termOffsets[term + 1] - start;
    const placed = places.from(start);
    for (let i = 0; i < length; i++) own[i] = all[placed[i]];
    addRows(pull, theta, width, documents.from(start), own, 0, length);
    for (let k = 0; k < width; k += 4) {
      const counts = f32x4.mul(phi.vector(term * width + k), pull.vector(k));
      nextPhi.setVector(term * width + k, f32x4.pmax(f32x4.mul(counts, scales.vector(k)), floors.vector(k)));
    }
  }
}

/** target = source to the power of `exponent`, for the rows of one shard. */
export function temper(shard: i32, bounds: Ints, source: Floats, exponent: f32, target: Floats): void {
  for (let i = bounds[shard] * width; i < bounds[shard + 1] * width; i++)
    target[i] = Mathf.pow(source[i], exponent);
}
