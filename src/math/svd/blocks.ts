import { shardRows, transposeInto, type DenseMatrix, type SparseMatrix } from '../matrix.js';
import { shardCount } from '../products.js';
import { Kernel, type Workspace } from '../workspace.js';

type Step = 'multiply' | 'multiplyShort' | 'project' | 'combine' | 'gram' | 'gather';
export const kernel = new Kernel<Step>(new URL('./blocks.wasm', import.meta.url));

/** A shard of a block fits the first-level cache. */
const SHARD_ROWS = 1024;
/** With several targets, a shard of the whole basis should fit the second-level cache. */
const CACHED_BYTES = 400_000;

type Product = (block: Float32Array, out: Float32Array) => void;

/** Multiplication by `matrix` or its transpose. That waits on memory, so indices take 16 bits where they fit. */
function productBy(space: Workspace<Step>, matrix: SparseMatrix, transposed: boolean): Product {
  const { length } = matrix.values;
  const short = (transposed ? matrix.rows : matrix.columns) <= 2 ** 16;
  const indices = short ? space.allocate(Uint16Array, length) : space.ints(length);
  const values = space.floats(length);
  const offsets = space.copy(transposed ? transposeInto(matrix, indices, values) : matrix.offsets);
  if (!transposed) {
    indices.set(matrix.indices);
    values.set(matrix.values);
  }
  const shards = shardCount(length / 4);
  const bounds = space.copy(shardRows(offsets, shards));
  return (block, out) =>
    space.run(short ? 'multiplyShort' : 'multiply', shards, bounds, offsets, indices, values, block, out);
}

/**
 * The Gram matrix AᵀA of the smaller side of a matrix, and arithmetic on blocks of four vectors of that side.
 * Small matrices come and go as 4 × 4 row-major arrays.
 */
export class Blocks {
  /** Whether the smaller side is the matrix's rows. */
  readonly transposed: boolean;
  /** The lengths of the smaller and of the larger side. */
  readonly dimension: number;
  readonly otherDimension: number;
  /** The floats in a block. */
  readonly size: number;
  private readonly image: Float32Array;
  private readonly products: Product[];
  private readonly shards: number;
  private readonly gramShares: Float64Array;
  private buffer: Float32Array;
  private spare: Float32Array = new Float32Array();

  constructor(
    private readonly space: Workspace<Step>,
    matrix: SparseMatrix,
  ) {
    this.transposed = matrix.rows < matrix.columns;
    this.dimension = Math.min(matrix.rows, matrix.columns);
    this.otherDimension = Math.max(matrix.rows, matrix.columns);
    const n = this.dimension;
    this.size = 4 * n;
    this.shards = Math.ceil(n / SHARD_ROWS);
    this.image = space.floats(4 * this.otherDimension);
    this.gramShares = space.doubles(16 * Math.ceil(this.otherDimension / SHARD_ROWS));
    this.buffer = space.floats(1024);
    this.products = [productBy(space, matrix, this.transposed), productBy(space, matrix, !this.transposed)];
    space.bind({ n });
  }

  allocate(count: number): Float32Array {
    return this.space.floats(count * this.size);
  }

  /** The blocks from `from` up to `to`. */
  slice(blocks: Float32Array, from: number, to = from + 1): Float32Array {
    return blocks.subarray(from * this.size, to * this.size);
  }

  /** out = AᵀA·block */
  apply(block: Float32Array, out: Float32Array): void {
    this.products[0](block, this.image);
    this.products[1](this.image, out);
  }

  /** Gives up an array for `imageOf` and `gather` to use, which saves touching new memory. */
  recycle(array: Float32Array): void {
    this.spare = array;
  }

  /** A·block, in a new block of the larger side. */
  imageOf(block: Float32Array): Float32Array {
    const image = this.uncleared(this.image.length);
    this.products[0](block, image);
    return image;
  }

  /** The first `rows` entries of some vectors as the columns of a matrix. A vector is a block, from one of its lanes on. */
  gather(
    vectors: readonly { lane: Float32Array; scale: number }[],
    rows: number,
    columns: number,
  ): DenseMatrix {
    const { space } = this;
    const sources = space.ints(columns).fill(this.image.byteOffset);
    const scales = space.floats(columns);
    sources.set(vectors.map(({ lane }) => lane.byteOffset));
    scales.set(vectors.map(({ scale }) => scale));
    const values = this.uncleared(rows * columns);
    space.run('gather', Math.ceil(rows / SHARD_ROWS), SHARD_ROWS, rows, sources, scales, columns, values);
    return { rows, columns, values };
  }

  /** blockᵀ·block, for a block of either side. */
  gram(block: Float32Array): Float64Array {
    const rows = block.length / 4;
    const shards = Math.ceil(rows / SHARD_ROWS);
    this.space.run('gram', shards, SHARD_ROWS, block, rows, this.gramShares);
    return sumShares(this.gramShares, shards, 16);
  }

  /** Qᵀ·block for each block Q of `basis`. */
  project(basis: Float32Array, block: Float32Array): Float64Array {
    const count = basis.length / this.size;
    const shares = this.scratch(16 * count * this.shards);
    this.space.run('project', this.shards, SHARD_ROWS, basis, count, block, shares);
    const sums = sumShares(shares, this.shards, 16 * count);
    const byRows = new Float64Array(16 * count);
    for (let place = 0; place < sums.length; place++) byRows[entryAt(place)] = sums[place];
    return byRows;
  }

  /** targets += basis·coefficients */
  combine(basis: Float32Array, coefficients: ArrayLike<number>, targets: Float32Array): void {
    const count = basis.length / this.size;
    const targetCount = targets.length / this.size;
    const rows = targetCount > 1 ? 16 * Math.min(64, Math.ceil(CACHED_BYTES / 256 / count)) : SHARD_ROWS;
    const copy = this.scratch(coefficients.length);
    for (let place = 0; place < coefficients.length; place++) copy[place] = coefficients[entryAt(place)];
    this.space.run(
      'combine',
      Math.ceil(this.size / 4 / rows),
      rows,
      basis,
      count,
      copy,
      targets,
      targetCount,
    );
  }

  /** Takes out of `block` what lies along the orthonormal `basis`, and returns the coefficients. */
  remove(basis: Float32Array, block: Float32Array): Float64Array {
    if (basis.length === 0) return new Float64Array(0);
    const coefficients = this.project(basis, block);
    const opposite = coefficients.map((value) => -value);
    this.combine(basis, opposite, block);
    return coefficients;
  }

  private uncleared(length: number): Float32Array {
    const { spare } = this;
    if (spare.length < length) return this.space.floats(length);
    this.spare = spare.subarray(length);
    return spare.subarray(0, length);
  }

  private scratch(length: number): Float32Array {
    if (this.buffer.length < length) this.buffer = this.space.floats(2 * length);
    return this.buffer;
  }
}

/** Which entry of some 4 × 4 matrices by rows stands at `place` when they are stored by diagonals. */
function entryAt(place: number): number {
  const first = place - (place % 16);
  const diagonal = (place % 16) >> 2;
  const row = place % 4;
  return first + 4 * row + ((row + diagonal) % 4);
}

function sumShares(shares: Float32Array | Float64Array, shards: number, length: number): Float64Array {
  const sums = new Float64Array(length);
  for (let shard = 0; shard < shards; shard++)
    for (let i = 0; i < length; i++) sums[i] += shares[shard * length + i];
  return sums;
}
