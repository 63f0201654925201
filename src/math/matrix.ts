/** Compressed sparse rows. Row `r` holds the entries `offsets[r]` to `offsets[r + 1]`. */
export interface SparseMatrix {
  readonly rows: number;
  readonly columns: number;
  readonly offsets: Int32Array;
  /** The column of each entry, each at most once in a row. */
  readonly indices: Int32Array;
  readonly values: Float32Array;
}

/** Row-major: entry (r, c) is `values[r * columns + c]`. */
export interface DenseMatrix {
  readonly rows: number;
  readonly columns: number;
  readonly values: Float32Array;
}

export type Matrix = SparseMatrix | DenseMatrix;

export const isSparse = (matrix: Matrix): matrix is SparseMatrix => 'offsets' in matrix;

export function denseMatrix(rows: number, columns: number): DenseMatrix {
  return { rows, columns, values: new Float32Array(rows * columns) };
}

/** One row at full length. For a dense matrix it is a view, not a copy. */
export function rowOf(matrix: Matrix, row: number): Float32Array {
  if (!isSparse(matrix)) return matrix.values.subarray(row * matrix.columns, (row + 1) * matrix.columns);
  const dense = new Float32Array(matrix.columns);
  for (let i = matrix.offsets[row]; i < matrix.offsets[row + 1]; i++)
    dense[matrix.indices[i]] = matrix.values[i];
  return dense;
}

export type SparseRow = Pick<SparseMatrix, 'indices' | 'values'>;

/** One row of a sparse matrix, sharing its entries with `matrix`. */
export function rowVector({ offsets, indices, values }: SparseMatrix, row: number): SparseRow {
  const start = offsets[row];
  const end = offsets[row + 1];
  return { indices: indices.subarray(start, end), values: values.subarray(start, end) };
}

/** Visits the entries of one row: of a sparse matrix, only those that it holds. */
export function forEachEntry(
  matrix: Matrix,
  row: number,
  visit: (column: number, value: number) => void,
): void {
  const { columns, values } = matrix;
  if (isSparse(matrix))
    for (let i = matrix.offsets[row]; i < matrix.offsets[row + 1]; i++) visit(matrix.indices[i], values[i]);
  else for (let column = 0; column < columns; column++) visit(column, values[row * columns + column]);
}

export function columnOf({ rows, columns, values }: DenseMatrix, column: number): Float32Array {
  const result = new Float32Array(rows);
  for (let row = 0; row < rows; row++) result[row] = values[row * columns + column];
  return result;
}

export function sum(values: ArrayLike<number>, from = 0, to = values.length): number {
  let total = 0;
  for (let i = from; i < to; i++) total += values[i];
  return total;
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

/** Scales `values` to sum to 1, and returns what they summed to. */
export function normalize(values: Float64Array): number {
  const total = sum(values);
  for (let i = 0; i < values.length; i++) values[i] /= total;
  return total;
}

export function rowSums({ rows, offsets, values }: SparseMatrix): Float64Array {
  const sums = new Float64Array(rows);
  for (let row = 0; row < rows; row++) sums[row] = sum(values, offsets[row], offsets[row + 1]);
  return sums;
}

export function columnSums({ columns, indices, values }: SparseMatrix): Float64Array {
  const sums = new Float64Array(columns);
  for (let i = 0; i < indices.length; i++) sums[indices[i]] += values[i];
  return sums;
}

/** The number of entries in each column: in a document-term matrix, the document frequencies. */
export function columnCounts({ columns, indices }: SparseMatrix): Int32Array {
  const counts = new Int32Array(columns);
  for (let i = 0; i < indices.length; i++) counts[indices[i]]++;
  return counts;
}

/** Turns lengths into the offsets at which each begins, with their total last. */
export function offsetsOf(lengths: ArrayLike<number>): Int32Array {
  const offsets = new Int32Array(lengths.length + 1);
  for (let i = 0; i < lengths.length; i++) offsets[i + 1] = offsets[i] + lengths[i];
  return offsets;
}

export function transpose(matrix: SparseMatrix): SparseMatrix {
  const indices = new Int32Array(matrix.indices.length);
  const values = new Float32Array(matrix.indices.length);
  return {
    rows: matrix.columns,
    columns: matrix.rows,
    offsets: transposeInto(matrix, indices, values),
    indices,
    values,
  };
}

/** Writes the entries of the transpose, and returns its offsets. */
export function transposeInto(
  matrix: SparseMatrix,
  indices: Int32Array | Uint16Array,
  values: Float32Array,
): Int32Array {
  const offsets = offsetsOf(columnCounts(matrix));
  placeByColumn(matrix, 0, offsets.slice(), indices, values);
  return offsets;
}

/**
 * The step of a transposition: writes each entry at the `next` free place of its column. A large matrix can be given
 * in consecutive slices, each with the number of its `firstRow`.
 */
export function placeByColumn(
  matrix: SparseMatrix,
  firstRow: number,
  next: Int32Array,
  indices: Int32Array | Uint16Array,
  values: Float32Array,
): void {
  for (let row = 0; row < matrix.rows; row++) {
    for (let i = matrix.offsets[row]; i < matrix.offsets[row + 1]; i++) {
      const place = next[matrix.indices[i]]++;
      indices[place] = firstRow + row;
      values[place] = matrix.values[i];
    }
  }
}

/** The rows from `from` up to `to`, sharing their entries with `matrix`. */
export function sliceRows(matrix: SparseMatrix, from: number, to: number): SparseMatrix {
  const start = matrix.offsets[from];
  const end = matrix.offsets[to];
  return {
    rows: to - from,
    columns: matrix.columns,
    offsets: matrix.offsets.slice(from, to + 1).map((offset) => offset - start),
    indices: matrix.indices.subarray(start, end),
    values: matrix.values.subarray(start, end),
  };
}

/** Moves each column `c` to `targets[c]`, and drops it where that is −1. No two columns may share a target. */
export function mapColumns(matrix: SparseMatrix, targets: Int32Array, columns: number): SparseMatrix {
  const offsets = new Int32Array(matrix.rows + 1);
  const indices = new Int32Array(matrix.indices.length);
  const values = new Float32Array(indices.length);
  let size = 0;
  for (let row = 0; row < matrix.rows; row++) {
    for (let i = matrix.offsets[row]; i < matrix.offsets[row + 1]; i++) {
      const target = targets[matrix.indices[i]];
      if (target < 0) continue;
      indices[size] = target;
      values[size++] = matrix.values[i];
    }
    offsets[row + 1] = size;
  }
  return {
    rows: matrix.rows,
    columns,
    offsets,
    indices: indices.subarray(0, size),
    values: values.subarray(0, size),
  };
}

/** Working space for `compactColumns`, zeroed after each call. A new one for each short query would keep the garbage collector busy. */
let places = new Int32Array(0);

/** Drops the empty columns. `kept[c]` is the original number of column `c`. */
export function compactColumns(matrix: SparseMatrix): { matrix: SparseMatrix; kept: number[] } {
  const kept: number[] = [];
  if (places.length < matrix.columns) places = new Int32Array(matrix.columns);
  const indices = new Int32Array(matrix.indices.length);
  for (let i = 0; i < indices.length; i++) {
    const column = matrix.indices[i];
    indices[i] = (places[column] ||= kept.push(column)) - 1;
  }
  for (const column of kept) places[column] = 0;
  return { matrix: { ...matrix, columns: kept.length, indices }, kept };
}

/** Cuts the rows into `count` runs with about equally many entries, and returns their `count + 1` bounds. */
export function shardRows(offsets: ArrayLike<number>, count: number): Int32Array {
  const rows = offsets.length - 1;
  const bounds = new Int32Array(count + 1).fill(rows, 1);
  for (let shard = 1, row = 0; shard < count; shard++) {
    while (row < rows && offsets[row] < (offsets[rows] * shard) / count) row++;
    bounds[shard] = row;
  }
  return bounds;
}

/** The given rows, in that order. */
export function selectRows(matrix: SparseMatrix, rows: ArrayLike<number>): SparseMatrix {
  const offsets = offsetsOf(Int32Array.from(rows, (row) => matrix.offsets[row + 1] - matrix.offsets[row]));
  const indices = new Int32Array(offsets[rows.length]);
  const values = new Float32Array(indices.length);
  for (let row = 0; row < rows.length; row++) {
    for (let to = offsets[row], from = matrix.offsets[rows[row]]; to < offsets[row + 1]; to++, from++) {
      indices[to] = matrix.indices[from];
      values[to] = matrix.values[from];
    }
  }
  return { rows: rows.length, columns: matrix.columns, offsets, indices, values };
}
