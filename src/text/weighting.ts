import { z } from 'zod';
import type { SparseMatrix } from '../math/matrix.js';
import { columnEntropies } from './term-statistics.js';

/** SMART weighting: weight = local × global / normalisation, each named by one letter. */
export const weightingScheme = z
  .string()
  .regex(
    /^(?:[nbmalg][ntpe][nsc]|log-entropy)$/,
    'expected "log-entropy", or three SMART letters: one of nbmalg, one of ntpe and one of nsc',
  )
  .describe(
    'Three SMART letters, such as "ltc": local (n b m a l g), global (n t p e) and normalisation (n s c). ' +
      '"log-entropy" stands for "gec".',
  );

export const smartLetters = (scheme: string) => (scheme === 'log-entropy' ? 'gec' : scheme);

const localWeights: Record<string, (count: number, largest: number) => number> = {
  n: (count) => count,
  b: () => 1,
  m: (count, largest) => count / largest,
  a: (count, largest) => 0.5 + (0.5 * count) / largest,
  l: (count) => (count === 1 ? 1 : 1 + Math.log(count)),
  g: (count) => (count === 1 ? Math.LN2 : Math.log(1 + count)),
};

const globalWeights: Record<string, (containing: number, documents: number, entropy: number) => number> = {
  n: () => 1,
  t: (containing, documents) => Math.log(documents / containing),
  p: (containing, documents) => Math.max(0, Math.log((documents - containing) / containing)),
  e: (_, documents, entropy) => {
    const weight = documents > 1 ? 1 - entropy / Math.log(documents) : 1;
    // Normalisation would blow up what rounding leaves of an evenly spread term.
    return weight > 1e-12 ? weight : 0;
  },
};

/** The global weight of each term. Without `counts`, a term is taken to be spread evenly over its documents. */
export function termWeights(
  scheme: string,
  documentFrequencies: Int32Array,
  documents: number,
  counts?: SparseMatrix,
): Float64Array {
  const entropies = counts && scheme[1] === 'e' ? columnEntropies(counts) : undefined;
  return Float64Array.from(documentFrequencies, (containing, term) =>
    globalWeights[scheme[1]](containing, documents, entropies?.[term] ?? Math.log(containing)),
  );
}

/** Weighs a matrix of counts. `weights` are the `termWeights` of the training corpus. */
export function weigh(counts: SparseMatrix, scheme: string, weights: Float64Array): SparseMatrix {
  if (scheme === 'nnn') return counts;
  const { offsets, indices } = counts;
  const local = localWeights[scheme[0]];
  const values = new Float32Array(indices.length);
  for (let row = 0; row < counts.rows; row++) {
    const start = offsets[row];
    const end = offsets[row + 1];
    let largest = 0;
    let total = 0;
    let squares = 0;
    for (let i = start; i < end; i++) largest = Math.max(largest, counts.values[i]);
    for (let i = start; i < end; i++) {
      const weight = (values[i] = local(counts.values[i], largest) * weights[indices[i]]);
      total += weight;
      squares += weight * weight;
    }
    const norm = scheme[2] === 's' ? total : scheme[2] === 'c' ? Math.sqrt(squares) : 1;
    if (norm > 0) for (let i = start; i < end; i++) values[i] /= norm;
  }
  return { ...counts, values };
}
