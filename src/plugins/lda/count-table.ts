import { offsetsOf, padded, shardCount, shardRows, SparseBuilder, type SparseMatrix } from '../../plugin.js';
import type { Space } from './kernel.js';

/** The topic counts of documents or of terms, laid out as the kernel's `CountTable`. */
export class CountTable {
  /** Where each row starts. */
  readonly starts: Int32Array;
  /** The argument that stands for this table in the kernel. */
  readonly record: Int32Array;
  /** Shards of the rows, for sums over all counts. */
  readonly bounds: Int32Array;
  private readonly counts: Float32Array;
  private readonly listed: Uint16Array;

  /** Rows are placed block by block, so that threads on different blocks write to different cache lines. */
  constructor(
    space: Space,
    readonly tokenCounts: Float64Array,
    blockOf: Uint8Array,
    private readonly topics: number,
    private readonly sparse: boolean,
  ) {
    // A list has one spare place to write to, and a header; its vector loads must meet only zeros of its own.
    const sizes = tokenCounts.map((tokens) =>
      sparse ? padded(Math.min(tokens, topics) + 1) + 1 : padded(topics),
    );
    const blockSizes = new Float64Array(256);
    sizes.forEach((size, row) => (blockSizes[blockOf[row]] += size));
    const next = offsetsOf(blockSizes);
    const size = blockSizes.reduce((a, b) => a + b);
    this.counts = space.floats(size);
    this.listed = space.allocate(Uint16Array, sparse ? size : 0);
    this.starts = space.ints(sizes.length);
    sizes.forEach((size, row) => {
      this.starts[row] = next[blockOf[row]] + Number(sparse);
      next[blockOf[row]] += size;
    });
    this.record = space.record(this.starts, this.counts, this.listed);
    this.bounds = space.copy(shardRows(offsetsOf(sizes), Math.min(32, shardCount(size))));
  }

  toMatrix(): SparseMatrix {
    const { counts, listed, sparse } = this;
    const builder = new SparseBuilder();
    for (const start of this.starts) {
      for (let i = 0, length = sparse ? listed[start - 1] : this.topics; i < length; i++) {
        if (counts[start + i] > 0) builder.add(sparse ? listed[start + i] : i, counts[start + i]);
      }
      builder.endRow();
    }
    return builder.build(this.topics);
  }
}
