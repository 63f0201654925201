import { pacer } from '../pacer.js';
import { isSparse, type DenseMatrix, type Matrix } from './matrix.js';

const BLOCK_ENTRIES = 2 ** 17;

/** Calls `visit` on consecutive runs of rows, and lets other requests be answered between them. */
export async function inRowBlocks(
  { rows, columns }: { rows: number; columns: number },
  visit: (from: number, to: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const step = Math.ceil(BLOCK_ENTRIES / columns);
  const pace = pacer(signal);
  for (let from = 0; from < rows; from += step) {
    visit(from, Math.min(rows, from + step));
    await pace();
  }
}

/** The sum of the squares in each column. */
export async function columnSquares(matrix: Matrix, signal?: AbortSignal): Promise<Float64Array> {
  const squares = new Float64Array(matrix.columns);
  await inRowBlocks(matrix, (from, to) => addSquares(matrix, from, to, squares), signal);
  return squares;
}

function addSquares(matrix: Matrix, from: number, to: number, squares: Float64Array): void {
  const { columns, values } = matrix;
  if (isSparse(matrix)) {
    for (let i = matrix.offsets[from]; i < matrix.offsets[to]; i++)
      squares[matrix.indices[i]] += values[i] * values[i];
  } else {
    for (let i = from * columns; i < to * columns;)
      for (let column = 0; column < columns; column++, i++) squares[column] += values[i] * values[i];
  }
}

export const range = (length: number): Int32Array => new Int32Array(length).map((_, i) => i);

/** The rows from `from` up to `to`, as a view. */
export const denseRows = ({ columns, values }: DenseMatrix, from: number, to: number): DenseMatrix => ({
  rows: to - from,
  columns,
  values: values.subarray(from * columns, to * columns),
});
