// The sampler for few topics: it weighs all of them, four at a time, with no branch.
import { Floats, Ints } from '../../../math/assembly/arrays';
import { addProduct, zero } from '../../../math/assembly/simd';
import {
  advance,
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

/** Counts the running sums that the point `share` of the way through all weights has passed. */
function draw(sums: Floats, length: i32, share: f32): i32 {
  const lanes = sums.vector(length - 4);
  const pairs = f32x4.add(lanes, v128.shuffle<f32>(zero(), lanes, 0, 4, 5, 6));
  const through = f32x4.add(pairs, v128.shuffle<f32>(zero(), pairs, 0, 0, 4, 5));
  const point = f32x4.mul(v128.shuffle<f32>(through, through, 3, 3, 3, 3), f32x4.splat(share));
  const limits = f32x4.sub(point, v128.shuffle<f32>(zero(), through, 0, 4, 5, 6));
  let passed = i32x4.splat(0);
  for (let k = 0; k < length; k += 4) passed = i32x4.sub(passed, f32x4.le(sums.vector(k), limits));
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

  for (let first = start; first < end; first += batch) {
    const size = min(batch, end - first);
    for (let i = 0; i < size; i++) {
      const token = tokenAt(first + i);
      const topic = token.topic;
      documentCounts.add(token.document + topic, -1);
      termCounts.add(token.term + topic, -1);
      changes.add(topic, -1);
    }
    for (let k = 0; k < length; k += 4) {
      const total = f32x4.convert_i32x4_s(i32x4.add(totals.vector(k), changes.vector(k)));
      inverses.setVector(k, f32x4.div(f32x4.splat(1), f32x4.add(total, f32x4.splat(betaSum))));
    }
    for (let i = 0; i < size; i++) {
      const token = tokenAt(first + i);
      const document = documentCounts.from(token.document);
      const term = termCounts.from(token.term);
      const running = sums.from(i * length);
      let sum = zero();
      for (let k = 0; k < length; k += 4) {
        const inDocument = f32x4.mul(f32x4.add(document.vector(k), priors.vector(k)), inverses.vector(k));
        sum = addProduct(sum, inDocument, f32x4.add(term.vector(k), betas));
        running.setVector(k, sum);
      }
    }
    for (let i = 0; i < size; i++) {
      random = advance(random);
      tokenAt(first + i).topic = topicAtPlace[draw(sums.from(i * length), length, uniform(random))];
    }
    for (let i = 0; i < size; i++) {
      const token = tokenAt(first + i);
      const topic = token.topic;
      documentCounts.add(token.document + topic, 1);
      termCounts.add(token.term + topic, 1);
      changes.add(topic, 1);
    }
  }
}
