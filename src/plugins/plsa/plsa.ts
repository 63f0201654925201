import {
  definePlugin,
  foldIn,
  perplexity,
  rowSums,
  seededRandom,
  sum,
  threadsFor,
  z,
  type DenseMatrix,
  type Factors,
} from '../../plugin.js';
import { Em, kernel } from './em.js';
import { blockCount } from './tiles.js';

/** Turns p(z|d) into p(d|z) in place by Bayes' rule, and returns p(z). */
function invert({ rows, columns, values }: DenseMatrix, lengths: Float64Array): Float64Array {
  const weights = new Float64Array(columns);
  for (let d = 0; d < rows; d++)
    for (let k = 0; k < columns; k++) weights[k] += values[d * columns + k] *= lengths[d];
  for (let d = 0; d < rows; d++) for (let k = 0; k < columns; k++) values[d * columns + k] /= weights[k];
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

export const plsa = definePlugin({
  name: 'plsa',
  description: 'Probabilistic latent semantic analysis, fitted by EM on any non-negative weights.',
  options: z.object({
    tempering: z
      .number()
      .gt(0)
      .max(1)
      .default(1)
      .describe('The exponent β of tempered EM. Near 0.85 it curbs overfitting; 1 is plain EM.'),
  }),
  defaultWeighting: 'nnn',
  capabilities: { probabilistic: true, guided: true },

  fit: (matrix, { topics, seed, tempering }, context) =>
    kernel.borrow(
      Math.min(
        blockCount(matrix.values.length),
        threadsFor(100 * matrix.values.length * topics, context.threads),
      ),
      async (space): Promise<Factors> => {
        const em = new Em(space, matrix, topics, context.anchors);
        em.initialize(seededRandom(seed), context.start);
        em.expect();
        const baseline = context.start && em.baseline;
        do em.maximize(tempering);
        while (await context.report({ logLikelihood: em.expect(), baseline }));
        await space.dismissHelpers();
        const documents = em.mixtures();
        return { documents, strengths: invert(documents, rowSums(matrix)), terms: em.terms() };
      },
    ),

  transform: (state, matrix, context) => foldIn(state, matrix, context),
  score: async (state, matrix, context) => [await perplexity(state, matrix, context)],
  factors: (state) => state,
  fromFactors: (factors) => factors,
  memory: ({ documents, terms, entries }, { topics }) => 20 * entries + 12 * topics * (documents + terms),
});
