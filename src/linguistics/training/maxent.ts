/**
 * A maximum-entropy classifier: p(label | x) ∝ exp Σ weight(feature, label). Features are 32-bit hashes, which
 * index the weights directly, and training is AdaGrad (Duchi et al. 2011) on the log-likelihood.
 */
import { normalize } from '../../math/matrix.js';
import { permutation, seededRandom } from '../../math/random.js';
import type { TrainingContext } from './kind.js';

export interface Maxent {
  readonly labels: readonly string[];
  /** One row of a weight for each label, for each of a power of two of hash buckets. */
  readonly weights: Float32Array;
}

export interface Case {
  readonly features: readonly number[];
  /** Its index among the labels. */
  readonly label: number;
  /** The value of each feature. It is 1 unless given. */
  readonly value?: number;
}

/** Joins two hashes into the hash of their conjunction. */
export function mix(a: number, b: number): number {
  const mixed = Math.imul(a ^ (a >>> 15), 0x2c1b3c6d) + b;
  return Math.imul(mixed ^ (mixed >>> 13), 0x297a2d39) >> 2;
}

/** FNV-1a, started from the number of a feature template. Stored weights depend on it. */
export function hash(template: number, text = ''): number {
  let bits = mix(template, 0x811c9dc5);
  for (let i = 0; i < text.length; i++) bits = Math.imul(bits ^ text.charCodeAt(i), 0x01000193);
  return mix(bits, text.length);
}

/** 32 MB of weights. */
const MAX_WEIGHTS = 2 ** 23;

/** The probability of each label. */
export function classify({ labels, weights }: Maxent, features: readonly number[], value = 1): Float64Array {
  const width = labels.length;
  const mask = weights.length / width - 1;
  const shares = new Float64Array(width);
  // Four sums at a time stay in registers, and do not wait for one another.
  let label = 0;
  for (; label + 4 <= width; label += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let i = 0; i < features.length; i++) {
      const at = (features[i] & mask) * width + label;
      a += weights[at];
      b += weights[at + 1];
      c += weights[at + 2];
      d += weights[at + 3];
    }
    shares[label] = a;
    shares[label + 1] = b;
    shares[label + 2] = c;
    shares[label + 3] = d;
  }
  for (; label < width; label++) {
    let score = 0;
    for (let i = 0; i < features.length; i++) score += weights[(features[i] & mask) * width + label];
    shares[label] = score;
  }
  let most = -Infinity;
  for (let i = 0; i < width; i++) most = Math.max(most, (shares[i] *= value));
  // No label becomes impossible, so a sequence of them always has a way through.
  for (let i = 0; i < width; i++) shares[i] = Math.exp(Math.max(shares[i] - most, -50));
  normalize(shares);
  return shares;
}

export interface MaxentTraining {
  readonly labels: readonly string[];
  /** Cases come in groups, such as the tokens of a sentence, so that features need not all be in memory. */
  readonly groups: number;
  casesOf(group: number): readonly Case[];
  /** About how many distinct features there are. */
  readonly size: number;
  readonly epochs: number;
  readonly seed: number;
  readonly rate: number;
  /** The share of a case's features that each step hides, which keeps weights from leaning on a few. */
  readonly dropout?: number;
  /** A feature's own factor on the rate: the prior belief that it matters. */
  prior?(feature: number): number;
  /** Where the labels of a group constrain each other: each case's probabilities, given all of theirs alone. */
  together?(shares: Float64Array[]): Float64Array[];
}

/** A gradient this small changes nothing, and most cases have one after the first pass. */
const NEGLIGIBLE = 0.005;

export async function trainMaxent(training: MaxentTraining, context: TrainingContext): Promise<Maxent> {
  const { labels, groups, epochs, rate, dropout = 0, prior } = training;
  const width = labels.length;
  const bits = Math.min(
    Math.ceil(Math.log2(4 * training.size + 1024)),
    Math.floor(Math.log2(MAX_WEIGHTS / width)),
  );
  const model = { labels, weights: new Float32Array(width << bits) };
  const { weights } = model;
  const squares = new Float32Array(1 << bits).fill(1);
  const random = seededRandom(training.seed);

  const learn = ({ features, label, value = 1 }: Case, shares: Float64Array) => {
    const error = 1 - shares[label]--;
    if (error < NEGLIGIBLE) return;
    for (const feature of features) {
      const bucket = feature & (squares.length - 1);
      squares[bucket] += value * error * value * error;
      const step = (rate * value * (prior?.(feature) ?? 1)) / Math.sqrt(squares[bucket]);
      for (let i = 0; i < width; i++) weights[bucket * width + i] -= step * shares[i];
    }
  };
  const thinned = (one: Case) => ({ ...one, features: one.features.filter(() => random() >= dropout) });

  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const [done, group] of permutation(groups, random).entries()) {
      const cases = dropout > 0 ? training.casesOf(group).map(thinned) : training.casesOf(group);
      const alone = cases.map(({ features, value }) => classify(model, features, value));
      (training.together?.(alone) ?? alone).forEach((shares, i) => learn(cases[i], shares));
      if (done % 16 === 0) await context.step((epoch + done / groups) / epochs);
    }
  }
  // All features are present from now on, where training saw a share of them.
  for (let i = 0; i < weights.length; i++) weights[i] *= 1 - dropout;
  return model;
}

/** Trains on cases that are all at hand. */
export function trainOnCases(
  cases: readonly Case[],
  training: Omit<MaxentTraining, 'groups' | 'casesOf' | 'size'>,
  context: TrainingContext,
): Promise<Maxent> {
  const size = cases.reduce((total, { features }) => total + features.length, 0) / 2;
  return trainMaxent({ ...training, size, groups: cases.length, casesOf: (i) => [cases[i]] }, context);
}
