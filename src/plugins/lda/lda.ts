import {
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
import { kernel } from './kernel.js';
import { meanCounts } from './mean-counts.js';
import { Likelihood, type Priors } from './priors.js';
import { Sampler } from './sampler.js';
import { blockCount } from './tiling.js';

export interface LdaState extends Priors {
  /** Documents × topics, in the last state of the chain. */
  readonly documentCounts: SparseMatrix;
  /** Terms × topics, averaged over its last states. */
  readonly termCounts: SparseMatrix;
}

/** Counts are kept as 32-bit floats, which are whole up to here. */
const MAX_COUNT = 2 ** 24;
const OPTIMIZE_EVERY = 5;
/** The topics are the mean of the last state and so many before it, so many sweeps apart. */
const AVERAGED = { states: 7, spacing: 5 };

/**
 * Early sweeps sample with wider priors, which narrow to the true ones as `heat` falls from 1 to 0. Terms then
 * change topics freely while the topics form, and the chain reaches a given likelihood in fewer sweeps.
 */
function heated({ alpha, beta }: Priors, heat: number, meanCount: number): Priors {
  // A β near the mean count of a term in a topic loosens terms at any corpus size. An α below 0.03
  // hardly loosens documents, and one above 0.2 blurs the topics.
  const hotBeta = Math.min(Math.max(meanCount / 2, 0.1), 5);
  const towards = (prior: number, hot: number) => prior * Math.max(1, hot / prior) ** (heat ** 0.6);
  return {
    alpha: alpha.map((value) => towards(value, Math.min(Math.max(3 * value, 0.03), 0.2))),
    beta: towards(beta, hotBeta),
  };
}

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

export const lda = definePlugin({
  name: 'lda',
  description: 'Latent Dirichlet allocation, fitted by collapsed Gibbs sampling.',
  options: z.object({
    alpha: z
      .number()
      .min(1e-6)
      .max(1e4)
      .optional()
      .describe('The prior weight of each topic in a document. By default 5 / topics.'),
    beta: z.number().min(1e-6).max(1e4).default(0.01).describe('The prior weight of each term in a topic.'),
    optimizePriors: z
      .boolean()
      .default(false)
      .describe('Learn β, and an α for each topic, starting from those given.'),
    annealing: z
      .int()
      .min(0)
      .default(50)
      .describe(
        'How many early sweeps use wider priors, at most half of `maxIterations`. 0 is plain Gibbs sampling.',
      ),
  }),
  defaultWeighting: 'nnn',
  capabilities: { probabilistic: true, wholeCounts: true, guided: true, window: 80 },

  async fit(
    matrix,
    { topics, seed, alpha = 5 / topics, beta, optimizePriors, annealing },
    context,
  ): Promise<LdaState> {
    if ([rowSums(matrix), columnSums(matrix)].some((counts) => counts.some((count) => count >= MAX_COUNT))) {
      throw new LatentError(
        'LIMIT_EXCEEDED',
        `lda takes fewer than ${MAX_COUNT} tokens of one term or document.`,
      );
    }
    const tokens = sum(matrix.values);
    const threads = Math.min(blockCount(tokens), threadsFor(5000 * tokens, context.threads));
    const meanCount = tokens / (topics * matrix.columns);
    // Heat would melt the topics of a warm start.
    const hotSweeps = context.start ? 0 : Math.min(annealing, Math.floor(context.maxIterations / 2));

    return kernel.borrow(threads, async (space) => {
      const sampler = new Sampler(space, matrix, {
        topics,
        random: seededRandom(seed),
        start: context.start,
      });
      const likelihood = new Likelihood(space, sampler);
      let priors: Priors = { alpha: new Float64Array(topics).fill(alpha), beta };
      let sweep = 0;
      const earlier: SparseMatrix[] = [];
      do {
        if (sweep > hotSweeps && sweep % AVERAGED.spacing === 0) earlier.push(sampler.terms.toMatrix());
        if (earlier.length > AVERAGED.states) earlier.shift();
        if (optimizePriors && sweep > Math.max(hotSweeps, 10) && sweep % OPTIMIZE_EVERY === 0) {
          priors = likelihood.improve(likelihood.improve(priors));
        }
        sampler.sweep(priors, sweep < hotSweeps ? heated(priors, 1 - sweep / hotSweeps, meanCount) : priors);
        sweep++;
      } while (
        await context.report({ logLikelihood: likelihood.logarithm(priors), warmingUp: sweep <= hotSweeps })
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
    const [inDocuments, totals] = [state.documentCounts, state.termCounts].map(columnSums);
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

  memory: ({ documents, terms, total }, { topics }) =>
    12 * total +
    6 * Math.min(2 * total, (documents + terms) * topics) +
    8 * AVERAGED.states * Math.min(total / 2, terms * topics) +
    36 * (documents + terms) +
    4 * terms * topics,
});
