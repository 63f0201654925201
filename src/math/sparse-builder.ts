import type { SparseMatrix } from './matrix.js';

/** `array`, or a longer copy of it, with room for `length` elements. */
export function withRoom<T extends Int32Array | Float32Array | Uint16Array>(array: T, length: number): T {
  if (length <= array.length) return array;
  const longer = new (array.constructor as new (length: number) => T)(Math.max(length, 2 * array.length));
  longer.set(array);
  return longer;
}

/** Builds a sparse matrix row by row. Values added to one column of a row are summed. */
export class SparseBuilder {
  private offsets = new Int32Array(16);
  private indices: Int32Array;
  private values: Float32Array;
  /** One past the latest entry of each column; it lies in the open row if above that row's offset. */
  private latest = new Int32Array(256);
  private rowStart = 0;
  private size = 0;
  rows = 0;

  /** It starts with room for so many `entries`, and grows if there are more. */
  constructor(entries = 256) {
    this.indices = new Int32Array(entries);
    this.values = new Float32Array(entries);
  }

  add(column: number, value: number): void {
    if (column >= this.latest.length) this.latest = withRoom(this.latest, column + 1);
    const latest = this.latest[column];
    if (latest > this.rowStart) {
      this.values[latest - 1] += value;
      return;
    }
    if (this.size === this.indices.length) {
      this.indices = withRoom(this.indices, this.size + 1);
      this.values = withRoom(this.values, this.size + 1);
    }
    this.indices[this.size] = column;
    this.values[this.size] = value;
    this.latest[column] = ++this.size;
  }

  endRow(): void {
    this.offsets = withRoom(this.offsets, this.rows + 2);
    this.offsets[++this.rows] = this.rowStart = this.size;
  }

  build(columns: number): SparseMatrix {
    return {
      rows: this.rows,
      columns,
      offsets: this.offsets.subarray(0, this.rows + 1),
      indices: this.indices.subarray(0, this.size),
      values: this.values.subarray(0, this.size),
    };
  }
}

/** A sparse matrix from rows written out in full. */
export function sparseMatrix(
  rows: readonly ArrayLike<number>[],
  columns = rows[0]?.length ?? 0,
): SparseMatrix {
  return buildRows(rows.length, columns, (builder, row) => {
    for (let column = 0; column < columns; column++)
      if (rows[row][column] !== 0) builder.add(column, rows[row][column]);
  });
}

/** A sparse matrix whose rows `fill` adds to a builder, one at each call. */
export function buildRows(
  rows: number,
  columns: number,
  fill: (builder: SparseBuilder, row: number) => void,
): SparseMatrix {
  const builder = new SparseBuilder();
  for (let row = 0; row < rows; row++) {
    fill(builder, row);
    builder.endRow();
  }
  return builder.build(columns);
}
