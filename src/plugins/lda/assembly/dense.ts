// The sampler for few topics: it weighs all of them, four at a time, with no branch.
import { Floats, Ints } from '../../../math/assembly/arrays';
import { addProduct, zero } from '../../../math/assembly/simd';
import {
  advance,
  after,
  alpha,
  beta,
  betaSum,
  documents,
  scratchRow,
  terms,
  tokenAt,
  totals,
  uniform,
  width,
} from './state';

/** Lane l of a running sum covers the topics l, l + 4, …; this gives the topic at each place, lane by lane. */
export let topicAtPlace = changetype<Ints>(0);
/** How many tokens are weighed before any is drawn. At 1 the sampler is exact; more lets their work overlap. */
export let batch: i32;

/** Adds the weights of four topics to `sum`, and stores it. */
function addWeights(
  sum: v128,
  document: Floats,
  term: Floats,
  priors: Floats,
  betas: v128,
  inverses: Floats,
  sums: Floats,
  k: i32,
): v128 {
  const inDocument = f32x4.mul(f32x4.add(document.vector(k), priors.vector(k)), inverses.vector(k));
  sum = addProduct(sum, inDocument, f32x4.add(term.vector(k), betas));
  sums.setVector(k, sum);
  return sum;
}

/** Fills `sums` with the running sums of a token's weights. Sixteen at a time, addresses cost less than arithmetic. */
function accumulate(
  document: Floats,
  term: Floats,
  priors: Floats,
  betas: v128,
  inverses: Floats,
  sums: Floats,
  length: i32,
): void {
  let sum = zero();
  let k = 0;
  for (; k + 16 <= length; k += 16) {
    const d = document.from(k);
    const w = term.from(k);
    const a = priors.from(k);
    const v = inverses.from(k);
    const s = sums.from(k);
    sum = addWeights(sum, d, w, a, betas, v, s, 0);
    sum = addWeights(sum, d, w, a, betas, v, s, 4);
    sum = addWeights(sum, d, w, a, betas, v, s, 8);
    sum = addWeights(sum, d, w, a, betas, v, s, 12);
  }
  for (; k < length; k += 4) sum = addWeights(sum, document, term, priors, betas, inverses, sums, k);
}

/** Counts the running sums that the point `share` of the way through all weights has passed. */
function draw(sums: Floats, length: i32, share: f32): i32 {
  const lanes = sums.vector(length - 4);
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(zero(), lanes, 0, 4, 5, 6));
  const through = f32x4.add(pairs, v128.shuffle<f32>(zero(), pairs, 0, 0, 4, 5));
  const point = f32x4.mul(v128.shuffle<f32>(through, through, 3, 3, 3, 3), f32x4.splat(share));
  const limits = f32x4.sub(point, v128.shuffle<f32>(zero(), through, 0, 4, 5, 6));
  let passed = i32x4.splat(0);
  let k = 0;
  for (; k + 16 <= length; k += 16) {
    const four = sums.from(k);
    const first = i32x4.add(f32x4.le(four.vector(0), limits), f32x4.le(four.vector(4), limits));
    const second = i32x4.add(f32x4.le(four.vector(8), limits), f32x4.le(four.vector(12), limits));
    passed = i32x4.sub(passed, i32x4.add(first, second));
  }
  for (; k < length; k += 4) passed = i32x4.sub(passed, f32x4.le(sums.vector(k), limits));
  passed = i32x4.add(passed, v128.shuffle<i32>(passed, passed, 2, 3, 0, 1));
  return i32x4.extract_lane(passed, 0) + i32x4.extract_lane(passed, 1);
}

/** Resamples the tokens from `start` to `end`, and adds to `changes` what each topic gained. */
export function sampleDense(start: i32, end: i32, random: u64, changes: Ints): void {
  const length = width;
  const documentCounts = documents.counts;
  const termCounts = terms.counts;
  const priors = alpha;
  const betas = f32x4.splat(beta);
  const inverses = scratchRow(0);
  const sums = scratchRow(1);
  const places = topicAtPlace;

  for (let first = start; first < end; first += batch) {
    const from = tokenAt(first);
    const to = tokenAt(min(first + batch, end));
    for (let token = from; token != to; token = after(token)) {
      const topic = token.topic;
      documentCounts.add(token.document + topic, -1);
      termCounts.add(token.term + topic, -1);
      changes.add(topic, -1);
    }
    for (let k = 0; k < length; k += 4) {
      const total = f32x4.convert_i32x4_s(i32x4.add(totals.vector(k), changes.vector(k)));
      inverses.setVector(k, f32x4.div(f32x4.splat(1), f32x4.add(total, f32x4.splat(betaSum))));
    }
    for (let token = from, row = sums; token != to; token = after(token), row = row.from(length)) {
      const document = documentCounts.from(token.document);
      accumulate(document, termCounts.from(token.term), priors, betas, inverses, row, length);
    }
    for (let token = from, row = sums; token != to; token = after(token), row = row.from(length)) {
      random = advance(random);
      token.topic = places[draw(row, length, uniform(random))];
    }
    for (let token = from; token != to; token = after(token)) {
      const topic = token.topic;
      documentCounts.add(token.document + topic, 1);
      termCounts.add(token.term + topic, 1);
      changes.add(topic, 1);
    }
  }
}
