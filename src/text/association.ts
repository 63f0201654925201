/**
 * Normalised pointwise mutual information, ln(p(a,b) / p(a)p(b)) / −ln p(a,b), from counts among `total`
 * tokens. It is 1 for parts that only occur together, and 0 for independent ones.
 */
export function association(together: number, first: number, second: number, total: number): number {
  return Math.log((together * total) / (first * second)) / Math.log(total / together);
}
