import { compactColumns, shardRows, type DenseMatrix, type SparseMatrix } from '../../math/matrix.js';
import { padRows, shardCount, unpadRows } from '../../math/products.js';
import { Kernel, padded, threadsFor } from '../../math/workspace.js';
import type { RunContext } from '../contract.js';

const kernel = new Kernel<'foldIn'>(new URL('./fold-in.wasm', import.meta.url));

/** A model in which a document is a mixture of distributions over the terms. */
export interface MixtureModel {
  /** Terms × topics: p(w|z). */
  readonly terms: DenseMatrix;
  /** The Dirichlet prior of a document's mixture, if it has one. */
  readonly prior?: ArrayLike<number>;
}

/** p(z|d) for each row of `documents`, by EM with the topics held fixed. It draws no random number. */
export function foldIn(
  { terms, prior = [] }: MixtureModel,
  documents: SparseMatrix,
  { threads }: RunContext,
): Promise<DenseMatrix> {
  const { matrix, kept } = compactColumns(documents);
  const topics = terms.columns;
  const width = padded(topics);
  return kernel.borrow(threadsFor(10 * matrix.values.length * width, threads), (space) => {
    const mixtures = space.floats(matrix.rows * width);
    const paddedPrior = space.floats(width);
    paddedPrior.set(prior);
    const scratchStride = width + 32;
    const scratch = space.floats(space.threads * scratchStride);
    const phi = padRows(space, terms, kept);
    space.bind({
      topics,
      width,
      matrix: space.sparse(matrix),
      phi,
      prior: paddedPrior,
      scratch,
      scratchStride,
    });
    const shards = shardCount(8 * matrix.values.length);
    space.run('foldIn', shards, space.copy(shardRows(matrix.offsets, shards)), mixtures);
    return unpadRows(mixtures, matrix.rows, topics);
  });
}
