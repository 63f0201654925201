/** The algorithms of a first-order hidden Markov model (Rabiner 1989), on probabilities alone. */
import { normalize } from '../../math/matrix.js';

/** With S states: `start` has S entries, and `transitions` S rows of S + 1, the last for the end of a sequence. */
export interface Chain {
  readonly start: Float64Array;
  readonly transitions: Float64Array;
}

/** For each position, p(its token | state). */
export type Emissions = readonly ArrayLike<number>[];

/** The most probable states, and the logarithm of their joint probability with the tokens. */
export function viterbi(
  { start, transitions }: Chain,
  emissions: Emissions,
): { states: number[]; logProbability: number } {
  const size = start.length;
  const sources = new Uint8Array(emissions.length * size);
  let best = new Float64Array(size);
  let next = new Float64Array(size);
  let logProbability = 0;
  const bestInto = (state: number) => {
    let source = 0;
    for (let from = 1, most = best[0] * transitions[state]; from < size; from++) {
      const probability = best[from] * transitions[from * (size + 1) + state];
      if (!(probability > most)) continue;
      most = probability;
      source = from;
    }
    return source;
  };
  const through = (from: number, state: number) => best[from] * transitions[from * (size + 1) + state];

  emissions.forEach((emission, t) => {
    for (let state = 0; state < size; state++) {
      const reach = t === 0 ? start[state] : through((sources[t * size + state] = bestInto(state)), state);
      next[state] = reach * emission[state];
    }
    logProbability += Math.log(normalize(next));
    [best, next] = [next, best];
  });

  const states = [bestInto(size)];
  logProbability += Math.log(through(states[0], size));
  for (let t = emissions.length - 1; t > 0; t--) states.push(sources[t * size + states.at(-1)!]);
  return { states: states.reverse(), logProbability };
}

/** The logarithm of the tokens' probability over all state sequences, and p(state | tokens so far) at each position. */
export function forward(
  { start, transitions }: Chain,
  emissions: Emissions,
): { alphas: Float64Array[]; logProbability: number } {
  const size = start.length;
  const alphas: Float64Array[] = [];
  const reach = (state: number) => {
    const last = alphas[alphas.length - 1];
    if (!last) return start[state];
    let total = 0;
    for (let from = 0; from < size; from++) total += last[from] * transitions[from * (size + 1) + state];
    return total;
  };
  let logProbability = 0;
  for (const emission of emissions) {
    const alpha = new Float64Array(size);
    for (let state = 0; state < size; state++) alpha[state] = reach(state) * emission[state];
    logProbability += Math.log(normalize(alpha));
    alphas.push(alpha);
  }
  return { alphas, logProbability: logProbability + Math.log(reach(size)) };
}

/**
 * The E step of Baum-Welch for one sequence. Adds the expected starts and transitions to `counts`, and returns
 * p(state | all tokens) at each position.
 */
export function expect(
  chain: Chain,
  emissions: Emissions,
  counts?: Chain,
): { posteriors: Float64Array[]; logProbability: number } {
  const { transitions } = chain;
  const size = chain.start.length;
  const { alphas, logProbability } = forward(chain, emissions);
  // `ahead` is p(the rest | next state), up to a factor. After the last token the only next state is the end.
  const ahead = new Float64Array(size + 1).fill(1, size);
  const beta = new Float64Array(size);
  for (let t = emissions.length - 1; t >= 0; t--) {
    const alpha = alphas[t];
    let total = 0;
    for (let from = 0; from < size; from++) {
      beta[from] = 0;
      for (let to = 0; to <= size; to++) beta[from] += transitions[from * (size + 1) + to] * ahead[to];
      total += alpha[from] * beta[from];
    }
    for (let from = 0; from < size; from++) {
      for (let to = 0, at = from * (size + 1); counts && to <= size; to++, at++)
        counts.transitions[at] += (alpha[from] * transitions[at] * ahead[to]) / total;
      alpha[from] *= beta[from] / total;
    }
    ahead[size] = 0;
    for (let state = 0; state < size; state++) ahead[state] = (beta[state] * emissions[t][state]) / total;
  }
  if (counts) alphas[0].forEach((share, state) => (counts.start[state] += share));
  return { posteriors: alphas, logProbability };
}
