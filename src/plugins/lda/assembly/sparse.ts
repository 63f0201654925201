// The sampler for many topics. With q_k = (n_wk + β)/(n_k + Vβ), a topic's weight is the sum of three buckets:
//   n_dk·q_k  over the document's topics,  α_k·n_wk/(n_k + Vβ)  over the term's,  α_k·β/(n_k + Vβ)  over all.
// Tokens come term by term, so q is laid out once for all of a term's tokens in a tile.
import { Floats, Ints, Shorts } from '../../../math/assembly/arrays';
import { addProduct, laneSum, zero } from '../../../math/assembly/simd';
import { decrement, increment, lengthOf, placeOf, setLength } from './lists';
import {
  advance,
  alpha,
  beta,
  betaSum,
  documents,
  scratchRow,
  terms,
  tokenAt,
  topics,
  totals,
  uniform,
} from './state';

/** Σ counts[i]·q[listed[i]] */
function gather(listed: Shorts, counts: Floats, length: i32, q: Floats): f32 {
  let sum = zero();
  for (let i = 0; i < length; i += 4) {
    const four = listed.from(i);
    let values = v128.load_zero<f32>(q.address(four[0]));
    values = v128.load_lane<f32>(q.address(four[1]), values, 1);
    values = v128.load_lane<f32>(q.address(four[2]), values, 2);
    values = v128.load_lane<f32>(q.address(four[3]), values, 3);
    sum = addProduct(sum, values, counts.vector(i));
  }
  return laneSum(sum);
}

function drawFromDocument(point: f32, listed: Shorts, counts: Floats, length: i32, q: Floats): i32 {
  let i = 0;
  for (; i < length - 1; i++) {
    point -= counts[i] * q[listed[i]];
    if (point < 0) break;
  }
  return listed[i];
}

/** Draws from the two buckets of the prior, in which `skipped` has no share. */
function drawFromPrior(
  point: f32,
  skipped: i32,
  listed: Shorts,
  length: i32,
  termCounts: Floats,
  inverses: Floats,
): i32 {
  for (let i = 0; i < length; i++) {
    const k = <i32>listed[i];
    if (k != skipped) point -= alpha[k] * termCounts[k] * inverses[k];
    if (point < 0) return k;
  }
  point /= beta;
  for (let k = 0; k < topics; k++) {
    if (k != skipped) point -= alpha[k] * inverses[k];
    if (point < 0) return k;
  }
  return skipped;
}

/** Resamples the tokens from `start` to `end`, and adds to `changes` what each topic gained. */
export function sampleSparse(start: i32, end: i32, random: u64, changes: Ints): void {
  const priors = alpha;
  const smoothing = beta;
  const q = scratchRow(0);
  /** 1/(n_k + Vβ) */
  const inverses = scratchRow(1);
  /** The present term's counts in full, and zeros between terms. */
  const termCounts = scratchRow(2);
  /** The topics that the present term has had in this tile. */
  const termTopics = changetype<Shorts>(scratchRow(3));
  /** Σ α_k·q_k. It is updated millions of times, so it needs the precision. */
  let priorMass: f64 = 0;

  for (let k = 0; k < topics; k++) {
    inverses[k] = 1 / (<f32>(totals[k] + changes[k]) + betaSum);
    q[k] = smoothing * inverses[k];
    priorMass += <f64>priors[k] * q[k];
  }

  for (let index = start; index < end;) {
    const term = tokenAt(index).term;
    const storedTopics = terms.topics.from(term);
    const storedCounts = terms.counts.from(term);
    let termLength = lengthOf(storedTopics);
    for (let i = 0; i < termLength; i++) {
      const k = <i32>storedTopics[i];
      const weight = (storedCounts[i] + smoothing) * inverses[k];
      priorMass += <f64>priors[k] * (<f64>weight - q[k]);
      q[k] = weight;
      termCounts[k] = storedCounts[i];
      termTopics[i] = <u16>k;
    }

    for (; index < end && tokenAt(index).term == term; index++) {
      const token = tokenAt(index);
      const old = token.topic;
      const listed = documents.topics.from(token.document);
      const counts = documents.counts.from(token.document);
      const length = lengthOf(listed);
      const place = placeOf(listed, length, old);

      // Most tokens keep their topic, which changes no count, so the old topic is weighed apart and tried first.
      const oldWeight = q[old];
      const inverseWithout: f32 = 1 / (<f32>(totals[old] + changes[old] - 1) + betaSum);
      const weightWithout = (termCounts[old] - 1 + smoothing) * inverseWithout;
      const stay = (counts[place] - 1 + priors[old]) * weightWithout;
      q[old] = 0;
      const documentMass = gather(listed, counts, length, q);
      const otherPriorMass = priorMass - <f64>priors[old] * oldWeight;
      random = advance(random);
      const point = uniform(random) * (stay + documentMass + <f32>otherPriorMass) - stay;
      if (point < 0) {
        q[old] = oldWeight;
        continue;
      }

      const topic =
        point < documentMass
          ? drawFromDocument(point, listed, counts, length, q)
          : drawFromPrior(point - documentMass, old, termTopics, termLength, termCounts, inverses);
      token.topic = topic;
      decrement(listed, counts, place);
      increment(listed, counts, topic);

      changes.add(old, -1);
      termCounts.add(old, -1);
      inverses[old] = inverseWithout;
      q[old] = weightWithout;

      const count = termCounts[topic] + 1;
      if (count == 1 && placeOf(termTopics, termLength, topic) >= termLength)
        termTopics[termLength++] = <u16>topic;
      changes.add(topic, 1);
      termCounts[topic] = count;
      const inverse: f32 = 1 / (<f32>(totals[topic] + changes[topic]) + betaSum);
      const weight = (count + smoothing) * inverse;
      priorMass =
        otherPriorMass + <f64>priors[old] * weightWithout + <f64>priors[topic] * (<f64>weight - q[topic]);
      inverses[topic] = inverse;
      q[topic] = weight;
    }

    let kept = 0;
    for (let i = 0; i < termLength; i++) {
      const k = <i32>termTopics[i];
      const weight = smoothing * inverses[k];
      priorMass += <f64>priors[k] * (<f64>weight - q[k]);
      q[k] = weight;
      storedTopics[kept] = <u16>k;
      storedCounts[kept] = termCounts[k];
      kept += <i32>(termCounts[k] > 0);
      termCounts[k] = 0;
    }
    setLength(storedTopics, kept);
  }
}
