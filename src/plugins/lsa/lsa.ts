import { definePlugin, dot, multiply, truncatedSvd, z, type Factors } from '../../plugin.js';

export const lsa = definePlugin({
  name: 'lsa',
  description: 'Latent semantic analysis: the truncated singular value decomposition of the weighted matrix.',
  options: z.object({}),
  defaultWeighting: 'ltc',
  capabilities: { probabilistic: false },

  async fit(matrix, { topics, seed }, context): Promise<Factors> {
    const { left, values, right } = await truncatedSvd(matrix, topics, seed, context);
    return { documents: left, strengths: values, terms: right };
  },

  /** The fold-in d̂ = dᵀUΣ⁻¹. */
  async transform({ terms, strengths }, matrix, { threads }) {
    const result = await multiply(matrix, terms, threads);
    const scales = strengths.map((value) => (value > 0 ? 1 / value : 0));
    for (let row = 0; row < result.values.length; row += scales.length) {
      for (let k = 0; k < scales.length; k++) result.values[row + k] *= scales[k];
    }
    return result;
  },

  /** The share of the documents' squared length that lies in the model's space. */
  async score({ terms }, matrix, { threads }) {
    const { values } = await multiply(matrix, terms, threads);
    const total = dot(matrix.values, matrix.values);
    return [
      { metric: 'EXPLAINED_VARIANCE', value: total > 0 ? Math.min(1, dot(values, values) / total) : null },
    ];
  },

  factors: (state) => state,
  memory: ({ documents, terms, entries }, { topics }) =>
    24 * entries + 4 * (Math.min(documents, terms) * (5 * topics + 320) + (documents + terms) * topics),
});
