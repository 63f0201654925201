// A plugin that needs token order: it finds topics among the words that stand near one another, which are more
// alike than those that merely share a document. PLSA does the arithmetic, on windows of each text.
//   latentql serve --plugin examples/neighbours-plugin.js
import { plsa } from 'latentql';
import { definePlugin, denseMatrix, foldIn, perplexity, rowOf, SparseBuilder, z } from 'latentql/plugin';

/** A row of counts for each run of `size` tokens, and the document that each comes from. */
function windowsOf({ rows, columns, tokens }, size) {
  const builder = new SparseBuilder();
  const owners = [];
  for (let document = 0; document < rows; document++) {
    const text = tokens.columns.subarray(tokens.offsets[document], tokens.offsets[document + 1]);
    for (let start = 0; start < text.length; start += size) {
      for (const column of text.subarray(start, start + size)) builder.add(column, 1);
      builder.endRow();
      owners.push(document);
    }
  }
  return { windows: builder.build(columns), owners };
}

/** Adds up the rows of each document's windows. */
function byDocument(matrix, owners, documents) {
  const sums = denseMatrix(documents, matrix.columns);
  owners.forEach((document, window) => {
    const sum = rowOf(sums, document);
    rowOf(matrix, window).forEach((value, topic) => (sum[topic] += value));
  });
  return sums;
}

export default definePlugin({
  name: 'neighbours',
  description: 'PLSA on windows of neighbouring words.',
  options: z.object({ window: z.int().min(2).default(20).describe('How many terms a window holds.') }),
  defaultWeighting: 'nnn',
  capabilities: { probabilistic: true },
  needs: ['tokens'],

  async fit(matrix, { window, ...options }, context) {
    const { windows, owners } = windowsOf(matrix, window);
    const factors = plsa.factors(await plsa.fit(windows, { ...options, tempering: 1 }, context));
    return { ...factors, documents: byDocument(factors.documents, owners, matrix.rows), window };
  },

  /** A document's mixture is the mean of its windows'. */
  async transform({ terms, window }, matrix, context) {
    const { windows, owners } = windowsOf(matrix, window);
    const mixtures = byDocument(await foldIn({ terms }, windows, context), owners, matrix.rows);
    for (let document = 0; document < mixtures.rows; document++) {
      const mixture = rowOf(mixtures, document);
      const total = mixture.reduce((sum, weight) => sum + weight);
      if (total > 0) mixture.set(mixture.map((weight) => weight / total));
    }
    return mixtures;
  },

  score: async ({ terms, window }, matrix, context) => [
    await perplexity({ terms }, windowsOf(matrix, window).windows, context),
  ],
  factors: ({ documents, strengths, terms }) => ({ documents, strengths, terms }),
});
