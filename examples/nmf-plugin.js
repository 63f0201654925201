// Non-negative matrix factorisation, X ≈ W·Hᵀ, by Lee and Seung's multiplicative updates.
//   latentql serve --plugin examples/nmf-plugin.js
import { definePlugin, denseMatrix, multiply, rowOf, seededRandom, transpose, z } from 'latentql';

const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const rows = (matrix) => Array.from({ length: matrix.rows }, (_, row) => rowOf(matrix, row));

function gram(matrix) {
  const result = denseMatrix(matrix.columns, matrix.columns);
  for (const row of rows(matrix)) {
    row.forEach((a, i) => row.forEach((b, j) => (result.values[i * row.length + j] += a * b)));
  }
  return rows(result);
}

/** Improves `own` in X ≈ own·otherᵀ, row by row, and returns the squared error before the last update. */
async function improve(matrix, own, other, updates = 1) {
  const [targets, overlaps] = [rows(await multiply(matrix, other)), gram(other)];
  let error = dot(matrix.values, matrix.values);
  rows(own).forEach((row, r) => {
    for (let left = updates; left > 0; left--) {
      const fitted = overlaps.map((overlap) => dot(overlap, row));
      if (left === 1) error += dot(row, fitted) - 2 * dot(row, targets[r]);
      row.forEach((value, k) => (row[k] = (value * targets[r][k]) / (fitted[k] + 1e-12)));
    }
  });
  return error;
}

function filled(count, topics, value) {
  return { rows: count, columns: topics, values: Float32Array.from({ length: count * topics }, value) };
}

async function foldIn({ terms, updates }, matrix) {
  const mixtures = filled(matrix.rows, terms.columns, () => 1);
  return { mixtures, error: await improve(matrix, mixtures, terms, updates) };
}

export default definePlugin({
  name: 'nmf',
  description: 'Non-negative matrix factorisation by least squares.',
  options: z.object({
    foldInUpdates: z.int().min(1).default(30).describe('Updates spent on each new text.'),
  }),
  defaultWeighting: 'ltc',
  capabilities: { probabilistic: false },

  async fit(matrix, { topics, seed, foldInUpdates }, { report }) {
    const random = seededRandom(seed);
    const [documents, terms] = [matrix.rows, matrix.columns].map((count) => filled(count, topics, random));
    const transposed = transpose(matrix);
    // Half the negated squared error is a Gaussian log-likelihood, so the host's stopping rules apply.
    do await improve(matrix, documents, terms);
    while (await report({ logLikelihood: -(await improve(transposed, terms, documents)) / 2 }));
    return { documents, terms, updates: foldInUpdates };
  },

  transform: async (state, matrix) => (await foldIn(state, matrix)).mixtures,
  score: async (state, matrix) => [{ metric: 'SQUARED_ERROR', value: (await foldIn(state, matrix)).error }],
  factors: ({ documents, terms }) => ({
    documents,
    terms,
    strengths: new Float64Array(terms.columns).fill(1),
  }),
});
