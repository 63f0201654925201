import {
  columnOf,
  dot,
  rowOf,
  SparseBuilder,
  type Matrix,
  ownLikelihood,
  columnSums,
  definePlugin,
  denseMatrix,
  foldIn,
  LatentError,
  perplexity,
  rowSums,
  seededRandom,
  sum,
  threadsFor,
  z,
  type DenseMatrix,
  type MixtureModel,
  type SparseMatrix,
} from '../../plugin.js';
import { annealingFor } from './annealing.js';
import { kernel } from './kernel.js';
import { meanCounts } from './mean-counts.js';
import { Likelihood } from './priors.js';
import { Sampler, type Priors } from './sampler.js';
import { blockCount } from './tiling.js';

export interface LdaState extends Priors {
  /** Documents × topics, in the last state of the chain. */
  readonly documentCounts: SparseMatrix;
  /** Terms × topics, averaged over its last states. */
  readonly termCounts: SparseMatrix;
}

interface PriorOptions {
  readonly topics: number;
  readonly alpha?: number;
  readonly beta?: number;
  readonly optimizePriors?: boolean;
}

/** Counts are kept as 32-bit floats, which are whole up to here. */
const MAX_COUNT = 2 ** 24;
/** Priors are learned from this sweep on, or after annealing, by so many steps every so many sweeps. */
const LEARNED = { from: 10, steps: 2, spacing: 5 };
/** The topics are the mean of the last state and so many before it, so many sweeps apart. */
const AVERAGED = { states: 7, spacing: 5 };

const termFactors = new WeakMap<LdaState, DenseMatrix>();

/** p(w|z) = (n_wk + β)/(n_k + Vβ), worked out once for each state. */
function mixtureModel(state: LdaState): MixtureModel {
  let terms = termFactors.get(state);
  if (!terms) {
    const { rows, columns, offsets, indices, values } = state.termCounts;
    const inverses = columnSums(state.termCounts).map((total) => 1 / (total + rows * state.beta));
    const unseen = Float32Array.from(inverses, (inverse) => state.beta * inverse);
    termFactors.set(state, (terms = denseMatrix(rows, columns)));
    for (let term = 0; term < rows; term++) {
      terms.values.set(unseen, term * columns);
      for (let i = offsets[term]; i < offsets[term + 1]; i++) {
        terms.values[term * columns + indices[i]] = (values[i] + state.beta) * inverses[indices[i]];
      }
    }
  }
  return { terms, prior: state.alpha };
}

/** The priors that a chain begins with. Learned ones begin narrow, which keeps the clusters of the start together. */
function settle({
  topics,
  alpha,
  beta,
  optimizePriors = alpha === undefined && beta === undefined,
}: PriorOptions) {
  return { alpha: alpha ?? (optimizePriors ? 0.2 : 5) / topics, beta: beta ?? 0.01, optimizePriors };
}

export const lda = definePlugin({
  name: 'lda',
  description: 'Latent Dirichlet allocation, fitted by collapsed Gibbs sampling.',
  options: z.object({
    alpha: z
      .number()
      .min(1e-6)
      .max(1e4)
      .optional()
      .describe(
        'The prior weight of each topic in a document. By default it is learned, or else 5 / topics.',
      ),
    beta: z
      .number()
      .min(1e-6)
      .max(1e4)
      .optional()
      .describe('The prior weight of each term in a topic. By default it is learned, or else 0.01.'),
    optimizePriors: z
      .boolean()
      .optional()
      .describe(
        'Learn β, and an α for each topic, starting from those given. It is on unless either is given.',
      ),
    annealing: z
      .int()
      .min(0)
      .default(50)
      .describe(
        'How many early sweeps use wider priors, at most half of `maxIterations`, and half as many after a start from clusters, or none if the texts are short. 0 is plain Gibbs sampling.',
      ),
  }),
  defaultWeighting: 'nnn',
  capabilities: { probabilistic: true, wholeCounts: true, guided: true, window: 80 },

  settle,

  async fit(matrix, options, context): Promise<LdaState> {
    const { topics, seed } = options;
    const { alpha, beta, optimizePriors } = settle(options);
    if ([rowSums(matrix), columnSums(matrix)].some((counts) => counts.some((count) => count >= MAX_COUNT))) {
      throw new LatentError(
        'LIMIT_EXCEEDED',
        `lda takes fewer than ${MAX_COUNT} tokens of one term or document.`,
      );
    }
    const tokens = sum(matrix.values);
    const threads = Math.min(blockCount(tokens), threadsFor(5000 * tokens, context.threads));
    const annealing = annealingFor(matrix, topics, options.annealing, context);
    // With topics that say nothing, a token has its term's share of the corpus, and any topic alike.
    const baseline = context.start && ownLikelihood(columnSums(matrix)) - tokens * Math.log(topics);
    return kernel.borrow(threads, async (space) => {
      const sampler = new Sampler(space, matrix, { ...context, topics, random: seededRandom(seed) });
      const likelihood = new Likelihood(space, sampler);
      let priors: Priors = { alpha: new Float64Array(topics).fill(alpha), beta };
      let sweep = 0;
      const earlier: SparseMatrix[] = [];
      do {
        if (sweep > annealing.sweeps && sweep % AVERAGED.spacing === 0)
          earlier.push(sampler.terms.toMatrix());
        if (earlier.length > AVERAGED.states) earlier.shift();
        if (
          optimizePriors &&
          sweep >= Math.max(annealing.sweeps, LEARNED.from) &&
          sweep % LEARNED.spacing === 0
        ) {
          for (let step = 0; step < LEARNED.steps; step++) priors = likelihood.improve(priors);
        }
        sampler.sweep(priors, sweep < annealing.sweeps ? annealing.widen(priors, sweep) : priors);
        sweep++;
      } while (
        await context.report({
          logLikelihood: likelihood.logarithm(priors),
          warmingUp: sweep <= annealing.sweeps,
          baseline,
        })
      );
      return {
        ...priors,
        documentCounts: sampler.documents.toMatrix(),
        termCounts: meanCounts(sampler.terms.toMatrix(), earlier),
      };
    });
  },

  transform: (state, matrix, context) => foldIn(mixtureModel(state), matrix, context),
  score: async (state, matrix, context) => [await perplexity(mixtureModel(state), matrix, context)],

  factors(state) {
    const { indices, values } = state.documentCounts;
    const inDocuments = columnSums(state.documentCounts);
    const totals = columnSums(state.termCounts);
    const tokens = sum(totals);
    return {
      documents: {
        ...state.documentCounts,
        values: values.map((count, i) => count / inDocuments[indices[i]]),
      },
      strengths: totals.map((total) => total / tokens),
      terms: mixtureModel(state).terms,
    };
  },

  fromFactors({ documents, strengths, terms }, older, origins) {
    const sizes = columnSums(older.termCounts);
    const inherited = (amounts: Float64Array) =>
      strengths.map((_, heir) => dot(amounts, columnOf(origins, heir)));
    const totals = inherited(sizes);
    // This undoes `mixtureModel`. What is left of a term that a topic never had is rounding error.
    const termCount = (share: number, k: number) =>
      share * (totals[k] + terms.rows * older.beta) - older.beta;
    return {
      alpha: inherited(older.alpha),
      beta: older.beta,
      documentCounts: countsOf(documents, (share, k) => share * totals[k]),
      termCounts: countsOf(terms, termCount),
    };
  },

  memory: ({ documents, terms, total }, { topics }) =>
    12 * total +
    6 * Math.min(2 * total, (documents + terms) * topics) +
    8 * AVERAGED.states * Math.min(total / 2, terms * topics) +
    36 * (documents + terms) +
    4 * terms * topics,
});

function countsOf(shares: Matrix, count: (share: number, topic: number) => number): SparseMatrix {
  const builder = new SparseBuilder();
  for (let row = 0; row < shares.rows; row++) {
    rowOf(shares, row).forEach((share, k) => count(share, k) > 1e-6 && builder.add(k, count(share, k)));
    builder.endRow();
  }
  return builder.build(shares.columns);
}
