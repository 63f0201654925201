import {
  compactColumns,
  denseMatrix,
  rowOf,
  shardRows,
  sliceRows,
  type DenseMatrix,
  type SparseMatrix,
} from './matrix.js';
import { Kernel, padded, threadsFor, type Workspace } from './workspace.js';

const kernel = new Kernel<'multiplySparse' | 'multiplyVector'>(new URL('./products.wasm', import.meta.url));

/** Shards depend on the data alone, never on the threads, so sums over them come out the same anywhere. */
export const shardCount = (entries: number): number => Math.min(128, Math.ceil((entries + 1) / 8192));

/** Copies the given rows of `matrix`, or all of them, into a workspace, each padded to whole vectors. */
export function padRows(
  space: Workspace<string>,
  matrix: DenseMatrix,
  rows?: readonly number[],
): Float32Array {
  const count = rows?.length ?? matrix.rows;
  const width = padded(matrix.columns);
  const table = space.floats(padded(count) * width);
  if (!rows && width === matrix.columns) table.set(matrix.values);
  else for (let i = 0; i < count; i++) table.set(rowOf(matrix, rows?.[i] ?? i), i * width);
  return table;
}

/** Copies rows that are padded to `width` out of a workspace. */
export function unpadRows(
  table: Float32Array,
  rows: number,
  columns: number,
  width = padded(columns),
): DenseMatrix {
  const matrix = denseMatrix(rows, columns);
  if (width === columns) matrix.values.set(table.subarray(0, rows * columns));
  else
    for (let row = 0; row < rows; row++)
      matrix.values.set(table.subarray(row * width, row * width + columns), row * columns);
  return matrix;
}

/** left · right. It reads only the rows of `right` that `left` uses, so one short text costs little. */
export async function multiply(left: SparseMatrix, right: DenseMatrix, threads = 1): Promise<DenseMatrix> {
  let whole = denseMatrix(0, right.columns);
  await multiplyInBatches(left, right, { batch: left.rows, threads }, (product) => (whole = product));
  return whole;
}

/** Shows `visit` the rows of left · right, a `batch` at a time. `right` is copied only once. */
export function multiplyInBatches(
  left: SparseMatrix,
  right: DenseMatrix,
  { batch, threads }: { batch: number; threads: number },
  visit: (product: DenseMatrix, firstRow: number) => unknown,
): Promise<void> {
  const { matrix, kept } = compactColumns(left);
  const width = padded(right.columns);
  return kernel.borrow(threadsFor((matrix.values.length * width) / 4, threads), async (space) => {
    const table = padRows(space, right, kept);
    const out = space.floats(Math.min(batch, matrix.rows) * width);
    for (let from = 0; from < matrix.rows; from += batch) {
      const part = sliceRows(matrix, from, Math.min(matrix.rows, from + batch));
      const shards = shardCount(part.values.length);
      const bounds = space.copy(shardRows(part.offsets, shards));
      if (from > 0) out.fill(0);
      space.run('multiplySparse', shards, bounds, space.sparse(part), table, width, out);
      await visit(unpadRows(out, part.rows, right.columns), from);
    }
  });
}

/** A dense matrix that is kept in a workspace, to be multiplied by one vector after another. */
export class Multiplier {
  private readonly space = kernel.open();
  private readonly table: Float32Array;
  private readonly vector: Float32Array;
  private readonly products: Float32Array;

  constructor(matrix: DenseMatrix) {
    this.table = padRows(this.space, matrix);
    this.vector = this.space.floats(padded(matrix.columns));
    this.products = this.space.floats(padded(matrix.rows)).subarray(0, matrix.rows);
  }

  get bytes(): number {
    return this.space.bytes;
  }

  /** The dot product of `values` with every row. The next call overwrites the result. */
  times(values: ArrayLike<number>): Float32Array {
    const { table, vector, products } = this;
    vector.set(values);
    this.space.run('multiplyVector', 1, table, products.length, vector.length, vector, products);
    return products;
  }
}
