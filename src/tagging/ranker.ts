/**
 * Turns the signals for a tag into the log-odds that it applies: a fixed linear rule, plus a correction by a small
 * network that is trained on the validation cut. With little to learn from, the rule stands.
 */
import { sum } from '../math/matrix.js';
import { permutation, type Random } from '../math/random.js';
import { ruleOfThumb } from './signals.js';

const HIDDEN = 24;

/**
 * Each hidden unit has a row of `stride` weights: one for each signal, a bias, and the unit's weight in the output. From
 * `direct` on come direct weights for the signals, and the output's bias.
 */
function layoutFor(inputs: number) {
  const stride = inputs + 2;
  return { inputs, stride, direct: HIDDEN * stride, size: HIDDEN * stride + inputs + 1 };
}

const EPOCHS = 10;
const BATCH = 64;
const RATE = 0.01;
/** A Gaussian prior on the weights. Its pull is fixed, so more examples overrule it. */
const PRECISION = 3;

export const logistic = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

export interface Judgment {
  readonly signals: readonly number[];
  readonly applies: boolean;
}

export const untrainedRanker = (signals: number): Float64Array => new Float64Array(layoutFor(signals).size);

/** The log-odds. It leaves the activation of each unit in `hidden`. */
export function logOdds(weights: Float64Array, signals: readonly number[], hidden?: Float64Array): number {
  const { inputs, stride, direct, size } = layoutFor(signals.length);
  let output = ruleOfThumb(signals) + weights[size - 1];
  for (let i = 0; i < inputs; i++) output += weights[direct + i] * signals[i];
  for (let unit = 0, at = 0; unit < HIDDEN; unit++, at += stride) {
    let input = weights[at + inputs];
    for (let i = 0; i < inputs; i++) input += weights[at + i] * signals[i];
    const activation = input > 0 ? input : 0;
    if (hidden) hidden[unit] = activation;
    output += activation * weights[at + inputs + 1];
  }
  return output;
}

/** Minimises the logistic loss by Adam (Kingma and Ba 2015), which is what makes the scores probabilities. */
export async function fitRanker(
  judgments: readonly Judgment[],
  signals: number,
  random: Random,
  pace: () => Promise<void>,
): Promise<Float64Array> {
  const { inputs, stride, direct, size } = layoutFor(signals);
  const weights = untrainedRanker(inputs);
  for (let i = 0; i < direct; i++) if (i % stride !== stride - 1) weights[i] = random() - 0.5;
  const gradient = new Float64Array(size);
  const mean = new Float64Array(size);
  const square = new Float64Array(size);
  const hidden = new Float64Array(HIDDEN);

  // Most candidates are plainly wrong. Each epoch sees a sample of those, weighted to stand for all.
  const chances = judgments.map(({ signals, applies }) =>
    applies ? 1 : Math.min(1, 0.1 + 10 * logistic(ruleOfThumb(signals))),
  );
  const seenPerEpoch = sum(chances);
  const decay = (PRECISION * BATCH) / seenPerEpoch;

  const addGradient = ({ signals, applies }: Judgment, importance: number) => {
    const error = importance * (logistic(logOdds(weights, signals, hidden)) - Number(applies));
    gradient[size - 1] += error;
    for (let i = 0; i < inputs; i++) gradient[direct + i] += error * signals[i];
    for (let unit = 0, at = 0; unit < HIDDEN; unit++, at += stride) {
      if (hidden[unit] === 0) continue;
      const passed = error * weights[at + inputs + 1];
      for (let i = 0; i < inputs; i++) gradient[at + i] += passed * signals[i];
      gradient[at + inputs] += passed;
      gradient[at + inputs + 1] += error * hidden[unit];
    }
  };
  const descend = (step: number, rate: number) => {
    const unbiased = (rate * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
    for (let i = 0; i < size; i++) {
      const slope = gradient[i] + decay * weights[i];
      mean[i] += 0.1 * (slope - mean[i]);
      square[i] += 0.001 * (slope * slope - square[i]);
      weights[i] -= (unbiased * mean[i]) / (Math.sqrt(square[i]) + 1e-8);
      gradient[i] = 0;
    }
  };

  let seen = 0;
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const index of permutation(judgments.length, random)) {
      if (random() >= chances[index]) continue;
      addGradient(judgments[index], 1 / chances[index]);
      if (++seen % BATCH !== 0) continue;
      descend(seen / BATCH, RATE * Math.max(0, 1 - seen / (EPOCHS * seenPerEpoch)));
      await pace();
    }
  }
  return weights;
}
