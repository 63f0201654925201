import { dot, rowOf, sliceRows, sum, type SparseMatrix } from '../../math/matrix.js';
import { pacer } from '../../pacer.js';
import type { RunContext, Score } from '../contract.js';
import { foldIn, type MixtureModel } from './fold-in.js';

/** Deals each document's tokens in turn to two halves. A fractional weight cannot be cut, and goes whole. */
function halve(matrix: SparseMatrix): { seen: SparseMatrix; unseen: Float32Array } {
  const seen = new Float32Array(matrix.values.length);
  for (let row = 0; row < matrix.rows; row++) {
    for (let i = matrix.offsets[row], turn = 1; i < matrix.offsets[row + 1]; i++) {
      const weight = matrix.values[i];
      const whole = Number.isInteger(weight);
      seen[i] = whole ? Math.floor((weight + turn) / 2) : weight * turn;
      turn ^= whole ? weight % 2 : 1;
    }
  }
  return { seen: { ...matrix, values: seen }, unseen: matrix.values.map((weight, i) => weight - seen[i]) };
}

/** Perplexity by document completion: half of each document gives its mixture, which predicts the other half. */
export async function perplexity(
  model: MixtureModel,
  matrix: SparseMatrix,
  context: RunContext,
): Promise<Score> {
  const { seen, unseen } = halve(matrix);
  const pace = pacer(context.signal);
  const batch = Math.ceil((context.threads > 1 ? 2e6 : 2e4) / model.terms.columns);
  let likelihood = 0;
  for (let from = 0; from < matrix.rows; from += batch) {
    const mixtures = await foldIn(model, sliceRows(seen, from, Math.min(from + batch, matrix.rows)), context);
    for (let row = 0; row < mixtures.rows; row++) {
      const mixture = rowOf(mixtures, row);
      for (let i = matrix.offsets[from + row]; i < matrix.offsets[from + row + 1]; i++) {
        if (unseen[i] === 0) continue;
        likelihood +=
          unseen[i] * Math.log(Math.max(dot(mixture, rowOf(model.terms, matrix.indices[i])), 1e-25));
      }
    }
    await pace();
  }
  const tokens = sum(unseen);
  return { metric: 'PERPLEXITY', value: tokens > 0 ? Math.exp(-likelihood / tokens) : null };
}
