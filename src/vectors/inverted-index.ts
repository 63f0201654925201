import type { SparseMatrix } from '../math/matrix.js';
import { Kernel, type Workspace } from '../math/workspace.js';
import { bestRows, BLOCK, copySparse, shardBounds, threadsForRows, wholeBlocks } from './shards.js';

const kernel = new Kernel<'accumulate'>(new URL('./inverted-index.wasm', import.meta.url));

/** Some columns, each at most once, and their weights. `sliceRows(matrix, r, r + 1)` is one. */
export interface SparseVector {
  readonly indices: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

export interface Neighbour {
  readonly row: number;
  readonly score: number;
}

/**
 * Exact dot products of a sparse query with every row of a sparse matrix, at the cost of the query's own columns.
 * Rows of unit length give cosines. The rows are scored in shards, on as many threads as were asked for.
 */
export class InvertedIndex {
  private readonly products: Float32Array;
  private readonly maxima: Float32Array;
  private readonly bounds: Int32Array;
  private readonly table: Int32Array;
  private readonly query: { indices: Int32Array; values: Float32Array };

  private constructor(
    private readonly space: Workspace<'accumulate'>,
    /** The index's own copy, so that the original can be dropped. */
    readonly postings: SparseMatrix,
  ) {
    this.products = space.floats(wholeBlocks(this.rows));
    this.maxima = space.floats(this.products.length / BLOCK);
    this.bounds = space.copy(shardBounds(this.rows));
    this.table = space.sparse(postings);
    this.query = { indices: space.ints(postings.rows), values: space.floats(postings.rows) };
  }

  /** `postings` is `transpose(matrix)`: plain data, which an artifact can hold. */
  static async open(postings: SparseMatrix, threads = 1): Promise<InvertedIndex> {
    const space = kernel.open(threadsForRows(postings.columns, threads));
    return new InvertedIndex(space, await copySparse(space, postings));
  }

  get rows(): number {
    return this.postings.columns;
  }

  get bytes(): number {
    return this.space.bytes;
  }

  /** Every row's dot product with `query`, whose unknown columns count for nothing. The next call overwrites it. */
  scores({ indices, values }: SparseVector): Float32Array {
    const { query, bounds, table, products, maxima } = this;
    let length = 0;
    for (let i = 0; i < indices.length; i++) {
      if (!(indices[i] >= 0 && indices[i] < this.postings.rows)) continue;
      query.indices[length] = indices[i];
      query.values[length++] = values[i];
    }
    const shards = bounds.length - 1;
    this.space.run(
      'accumulate',
      shards,
      bounds,
      table,
      query.indices,
      query.values,
      length,
      products,
      maxima,
    );
    return products.subarray(0, this.rows);
  }

  /** The `count` rows with the highest positive products that `accept` allows, best first, ties to the lower row. */
  top(query: SparseVector, count: number, accept?: (row: number) => boolean): Neighbour[] {
    this.scores(query);
    return this.best(count, accept);
  }

  /** What `top` gives for the latest query. */
  best(count: number, accept: (row: number) => boolean = () => true): Neighbour[] {
    for (let wanted = count; ; wanted = 4 * wanted) {
      const leaders = bestRows(this.products, this.maxima, wanted, 0);
      const accepted = leaders.filter((row) => accept(row));
      if (accepted.length >= count || leaders.length < wanted)
        return accepted.slice(0, count).map((row) => ({ row, score: this.products[row] }));
    }
  }

  /** Ends the helper threads. The index goes on working, on the calling thread. */
  close(): void {
    this.space.close();
  }
}
