import { rowVector, type SparseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { SparseBuilder, withRoom } from '../math/sparse-builder.js';
import type { SparseVector } from '../vectors/rows.js';

/** Sums over a few of many columns. Clearing and ranking cost as much as the columns that were touched. */
export class SparseSums {
  private sums = new Float32Array(0);
  private seen = new Uint16Array(0);
  private touched = new Int32Array(0);
  private compact = new Float32Array(0);
  private size = 0;

  /** Starts afresh, with room for `columns`. */
  reset(columns: number): this {
    const { sums, seen, touched } = this;
    for (let i = 0; i < this.size; i++) sums[touched[i]] = seen[touched[i]] = 0;
    this.size = 0;
    this.sums = withRoom(sums, columns);
    this.seen = withRoom(seen, columns);
    this.touched = withRoom(touched, columns + 1);
    return this;
  }

  get(column: number): number {
    return column < this.sums.length ? this.sums[column] : 0;
  }

  add(column: number, value: number): void {
    this.touched[this.size] = column;
    this.size += 1 - this.seen[column];
    this.seen[column] = 1;
    this.sums[column] += value;
  }

  addRow({ offsets, indices, values }: SparseMatrix, row: number, scale: number): void {
    const { sums, seen, touched } = this;
    let { size } = this;
    for (let i = offsets[row], end = offsets[row + 1]; i < end; i++) {
      const column = indices[i];
      // Always written and only sometimes kept, since a branch here would be unpredictable.
      touched[size] = column;
      size += 1 - seen[column];
      seen[column] = 1;
      sums[column] += scale * values[i];
    }
    this.size = size;
  }

  /** Becomes vector · matrix. Entries of `vector` past the last row count for nothing. */
  multiply({ indices, values }: SparseVector, matrix: SparseMatrix): this {
    this.reset(matrix.columns);
    for (let i = 0; i < indices.length; i++)
      if (indices[i] < matrix.rows) this.addRow(matrix, indices[i], values[i]);
    return this;
  }

  /** Becomes `vector`. */
  load({ indices, values }: SparseVector, columns: number): this {
    this.reset(columns);
    for (let i = 0; i < indices.length; i++) this.add(indices[i], values[i]);
    return this;
  }

  /** Its dot product with a row of `matrix`, whose columns it must have room for. */
  dotRow({ offsets, indices, values }: SparseMatrix, row: number): number {
    const { sums } = this;
    let total = 0;
    for (let i = offsets[row], end = offsets[row + 1]; i < end; i++) total += values[i] * sums[indices[i]];
    return total;
  }

  /** The `count` touched columns with the highest sums, best first. */
  top(count: number, accept?: (column: number) => boolean): number[] {
    const { sums, touched, size } = this;
    const compact = (this.compact = withRoom(this.compact, size)).subarray(0, size);
    for (let i = 0; i < size; i++) compact[i] = sums[touched[i]];
    return topIndices(compact, count, accept && ((i) => accept(touched[i]))).map((i) => touched[i]);
  }
}

/** The `kept` largest entries in each row of left · right, each row scaled to unit length if `unit`. */
export async function prunedProduct(
  left: SparseMatrix,
  right: SparseMatrix,
  { kept, unit }: { kept: number; unit?: boolean },
  pace: () => Promise<void>,
): Promise<SparseMatrix> {
  const builder = new SparseBuilder();
  const sums = new SparseSums();
  for (let row = 0; row < left.rows; row++) {
    const columns = sums.multiply(rowVector(left, row), right).top(kept);
    const length = (unit && Math.hypot(...columns.map((column) => sums.get(column)))) || 1;
    for (const column of columns) builder.add(column, sums.get(column) / length);
    builder.endRow();
    if (row % 64 === 0) await pace();
  }
  return builder.build(right.columns);
}
