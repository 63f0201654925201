import type { SparseMatrix } from '../math/matrix.js';
import type { Capabilities } from '../plugins/contract.js';

/** The number of topics for a fit that names none. A decomposition can use more than people can read as topics. */
export function defaultTopicCount({ rows, columns }: SparseMatrix, { probabilistic }: Capabilities): number {
  const count = Math.round(Math.sqrt(rows) / (probabilistic ? 3 : 1));
  return Math.min(Math.max(2, count), 100, rows, columns);
}
