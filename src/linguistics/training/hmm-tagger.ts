import { z } from 'zod';
import { LatentError } from '../../errors.js';
import { addTo, placesOf } from '../../maps.js';
import { normalize } from '../../math/matrix.js';
import { seededRandom } from '../../math/random.js';
import { topIndices } from '../../math/ranking.js';
import { optionGroup } from '../../options.js';
import { expect, forward, viterbi, type Chain } from './hmm.js';
import { accuracyOf, annotatorKind, labelSet, MAX_LABELS, seed, type TrainingContext } from './kind.js';
import { classify, hash, mix, trainOnCases, type Maxent } from './maxent.js';
import { likelihoodOf, sequences, type Sequence } from './sequences.js';
import { shapeOf, spellingFeatures } from './spelling.js';

export interface Hmm extends Chain {
  /** The label of each state. Several states may have the same. */
  readonly labels: readonly string[];
  readonly words: readonly string[];
  /** p(word | state): a row for each word, and a last one for all unknown words together. */
  readonly emissions: Float64Array;
  /** p(state | spelling), from rare words. There is none without labels. */
  readonly guesser: Maxent | null;
  /** Each word's commonest state in the labelled data, or −1. */
  readonly usualStates: Int16Array;
  /** p(state | unknown word). */
  readonly unknownShares: Float64Array;
  /** The log-likelihood of the unlabelled sequences at each iteration of Baum-Welch. */
  readonly trace: readonly number[];
}

interface Counts extends Chain {
  readonly emissions: Float64Array;
}

/** Words seen this seldom stand in for those never seen (Brants 2000). */
const RARE = 10;
/** How many sightings a guess from spelling is worth. */
const GUESS_WEIGHT = 0.3;
/** What each start and transition is given unseen. */
const PSEUDO_COUNT = 0.1;
const MAX_EMISSIONS = 20_000_000;

/** A word's spelling, and the usual state of the same word in another case: "Great" is mostly what "great" is. */
function guessFeatures(
  token: string,
  numbers: ReadonlyMap<string, number>,
  usualStates: Int16Array,
): number[] {
  const lower = token.toLowerCase();
  const other = token === lower ? lower.replace(/^./, (first) => first.toUpperCase()) : lower;
  const usual = mix(107, other === token ? -1 : (usualStates[numbers.get(other)!] ?? -1));
  return [...spellingFeatures(token), usual, mix(usual, hash(108, shapeOf(token)))];
}

/** Returns a function that gives the emission probabilities of a sequence of tokens. */
function emitter({ labels, words, emissions, guesser, usualStates, unknownShares }: Hmm) {
  const numbers = placesOf(words);
  const row = (word: number) => emissions.subarray(word * labels.length, (word + 1) * labels.length);
  return (tokens: readonly string[]) =>
    tokens.map((token) => {
      const word = numbers.get(token);
      if (word !== undefined || !guesser) return row(word ?? words.length);
      // Bayes' rule turns p(state | spelling) into a factor on p(unknown | state).
      const guess = classify(guesser, guessFeatures(token, numbers, usualStates));
      return row(words.length).map((unknown, state) => (unknown * guess[state]) / unknownShares[state]);
    });
}

/** The M step. `priors` holds each word's smoothing counts, and words seen once tell how often states emit new ones. */
function estimate(counts: Counts, priors: Float64Array, once: readonly number[]) {
  const size = counts.start.length;
  const start = counts.start.map((count) => count + PSEUDO_COUNT);
  const transitions = counts.transitions.map((count) => count + PSEUDO_COUNT);
  normalize(start);
  for (let state = 0; state < size; state++)
    normalize(transitions.subarray(state * (size + 1), (state + 1) * (size + 1)));

  const emissions = counts.emissions.map((count, i) => count + priors[i]);
  const unknownShares = new Float64Array(size).fill(PSEUDO_COUNT);
  for (const word of once)
    for (let state = 0; state < size; state++) unknownShares[state] += counts.emissions[word * size + state];
  emissions.set(unknownShares, emissions.length - size);
  normalize(unknownShares);
  const totals = new Float64Array(size);
  emissions.forEach((count, i) => (totals[i % size] += count));
  return {
    start,
    transitions,
    unknownShares,
    emissions: emissions.map((count, i) => count / totals[i % size]),
  };
}

/** A word seen this often under one label gets a state of its own there, since "to" foretells more than PART does. */
const COMMON = 100;
const MAX_WORD_STATES = 64;

/** The label of each state, and a function that gives the state of a labelled token. */
function statesOf(labelled: readonly Sequence[]) {
  const keyOf = (token: string, label: string) => `${token.toLowerCase()}\t${label}`;
  const pairs = new Map<string, { key: string; label: string; count: number }>();
  for (const { tokens, labels } of labelled) {
    labels!.forEach((label, t) => {
      const key = keyOf(tokens[t], label);
      (pairs.get(key) ?? pairs.set(key, { key, label, count: 0 }).get(key)!).count++;
    });
  }
  const plain = labelSet(Array.from(pairs.values(), ({ label }) => label));
  const common = [...pairs.values()]
    .filter(({ count }) => count >= COMMON)
    .sort((a, b) => b.count - a.count)
    .slice(0, Math.min(MAX_WORD_STATES, MAX_LABELS - plain.length));
  const numbers = placesOf([...plain, ...common.map(({ key }) => key)]);
  return {
    labels: [...plain, ...common.map(({ label }) => label)],
    stateOf: (token: string, label: string) => numbers.get(keyOf(token, label)) ?? numbers.get(label)!,
  };
}

const options = optionGroup(
  'HmmOptions',
  'A hidden Markov tagger: from counts, and by Baum-Welch on unlabelled sequences.',
  {
    states: z
      .int()
      .min(2)
      .max(MAX_LABELS)
      .optional()
      .describe('Ignore any labels, and learn this many states by Baum-Welch.'),
    iterations: z
      .int()
      .min(1)
      .max(1000)
      .default(20)
      .describe('Iterations of Baum-Welch, if there are unlabelled sequences.'),
    seed,
  },
);

async function train(
  examples: readonly Sequence[],
  settings: z.output<typeof options>,
  context: TrainingContext,
): Promise<Hmm> {
  const labelled = settings.states ? [] : examples.filter(({ labels }) => labels);
  const unlabelled = examples.filter(({ labels }) => settings.states || !labels);
  const { labels, stateOf } = statesOf(labelled);
  for (let state = 0; state < (settings.states ?? 0); state++) labels.push(`S${state}`);
  const size = labels.length;
  if (size === 0)
    throw new LatentError(
      'BAD_INPUT',
      'The data has no labels. Label it, or set hmm.states to learn without.',
    );

  const frequencies = new Map<string, number>();
  for (const { tokens } of examples) for (const token of tokens) addTo(frequencies, token);
  const words = [...frequencies.keys()];
  if (words.length * size > MAX_EMISSIONS)
    throw new LatentError(
      'LIMIT_EXCEEDED',
      `${words.length} words times ${size} states is over the limit of ${MAX_EMISSIONS}. Use fewer of either.`,
    );
  const wordNumbers = placesOf(words);
  const once = words.flatMap((word, i) => (frequencies.get(word) === 1 ? i : []));

  const given: Counts = {
    start: new Float64Array(size),
    transitions: new Float64Array(size * (size + 1)),
    emissions: new Float64Array((words.length + 1) * size),
  };
  for (const { tokens, labels } of labelled) {
    const path = labels!.map((label, t) => stateOf(tokens[t], label));
    given.start[path[0]]++;
    for (const [t, token] of tokens.entries()) {
      given.transitions[path[t] * (size + 1) + (path[t + 1] ?? size)]++;
      given.emissions[wordNumbers.get(token)! * size + path[t]]++;
    }
    await context.step();
  }
  const countsOf = (word: number) => given.emissions.subarray(word * size, (word + 1) * size);
  const seenAs = words.map((_, word) =>
    topIndices(countsOf(word), size, (state) => countsOf(word)[state] > 0),
  );
  const usualStates = Int16Array.from(seenAs, ([state = -1]) => state);
  const features = words.map((word) => guessFeatures(word, wordNumbers, usualStates));
  const cases = words.flatMap((word, i) =>
    frequencies.get(word)! > RARE ? [] : seenAs[i].map((label) => ({ features: features[i], label })),
  );
  const quietly = { step: () => context.step() };
  const guesser =
    cases.length > 0
      ? await trainOnCases(
          cases,
          { labels, epochs: 4, rate: 0.3, dropout: 0.3, seed: settings.seed },
          quietly,
        )
      : null;
  const priors = new Float64Array(given.emissions.length).fill(GUESS_WEIGHT / size);
  for (const i of guesser ? words.keys() : []) {
    priors.set(
      classify(guesser!, features[i]).map((share) => GUESS_WEIGHT * share),
      i * size,
    );
    await context.step();
  }

  const trace: number[] = [];
  // Without labels, states that start alike would stay alike.
  const random = seededRandom(settings.seed);
  const first = labelled.length > 0 ? given : { ...given, emissions: given.emissions.map(random) };
  let model = { labels, words, guesser, usualStates, trace, ...estimate(first, priors, once) };
  while (unlabelled.length > 0 && trace.length < settings.iterations) {
    const counts = structuredClone(given);
    const emit = emitter(model);
    let logLikelihood = 0;
    for (const { tokens } of unlabelled) {
      const { posteriors, logProbability } = expect(model, emit(tokens), counts);
      logLikelihood += logProbability;
      posteriors.forEach((posterior, t) => {
        const row = wordNumbers.get(tokens[t])! * size;
        posterior.forEach((share, state) => (counts.emissions[row + state] += share));
      });
      await context.step(trace.length / settings.iterations);
    }
    trace.push(logLikelihood);
    model = { ...model, ...estimate(counts, priors, once) };
  }
  return model;
}

function skills(model: Hmm) {
  const emit = emitter(model);
  return {
    tag: (tokens: readonly string[]) =>
      viterbi(model, emit(tokens)).states.map((state) => model.labels[state]),
    logProbability: (tokens: readonly string[]) => forward(model, emit(tokens)).logProbability,
  };
}

export const hmm = annotatorKind({
  options,
  example: sequences,
  train: (examples, settings, context) => train(examples.flat(), settings, context),
  skills,
  labels: ({ labels }) => [...new Set(labels)],
  async evaluate(model, examples, context) {
    const { tag, logProbability } = skills(model);
    const all = examples.flat();
    const labelled = all.filter(({ labels }) => labels);
    const check = ({ tokens, labels }: Sequence) => tag(tokens).map((label, i) => label === labels![i]);
    const sentences = all.map(({ tokens }) => tokens);
    return {
      ACCURACY: await accuracyOf(labelled, context, check),
      PERPLEXITY: (await likelihoodOf(sentences, logProbability, context)).perplexity,
    };
  },
});
