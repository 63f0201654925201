import { sum } from '../../math/matrix.js';

/** The log-likelihood of `counts` under their own proportions: Σ n·ln(n/N). */
export function ownLikelihood(counts: Float64Array): number {
  const total = sum(counts);
  return sum(counts.map((count) => (count > 0 ? count * Math.log(count / total) : 0)));
}
