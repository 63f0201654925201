import { pacer } from '../pacer.js';
import { rowOf, type Matrix } from './matrix.js';
import { Kernel, padded } from './workspace.js';

const kernel = new Kernel<'addCrossProducts'>(new URL('./cross-products.wasm', import.meta.url));

/** The multiply-adds between two pauses. */
const BLOCK_WORK = 3e7;

/** Some rows of a matrix, in the order given. */
export interface ChosenRows {
  readonly matrix: Matrix;
  readonly rows: ArrayLike<number>;
  /** Changes copies of the entries in place before they are multiplied. It must leave a zero as it is. */
  adjust?(entries: Float32Array): void;
}

/**
 * leftᵀ·right, by rows: the dot product of every column of `left` with every column of `right`. Both choose
 * equally many rows. Blocks of them are summed in single precision, and the blocks in double. If `left` is
 * `right`, only the lower triangle and the diagonal are worked out.
 */
export function crossProducts(
  left: ChosenRows,
  right: ChosenRows,
  signal?: AbortSignal,
): Promise<Float64Array> {
  const height = left.matrix.columns;
  const length = right.matrix.columns;
  const leftWidth = padded(height);
  const width = padded(length);
  const blockRows = padded(Math.min(512, Math.max(64, Math.floor(BLOCK_WORK / (leftWidth * width)))));
  return kernel.borrow(1, async (space) => {
    const leftBlock = space.floats(blockRows * leftWidth);
    const rightBlock = left === right ? leftBlock : space.floats(blockRows * width);
    const partial = space.floats(leftWidth * width);
    const products = new Float64Array(height * length);
    const pace = pacer(signal);
    for (let from = 0; from < left.rows.length; from += blockRows) {
      copyBlock(left, from, leftBlock);
      if (left !== right) copyBlock(right, from, rightBlock);
      space.run('addCrossProducts', 1, blockRows, leftBlock, leftWidth, rightBlock, width, partial.fill(0));
      addPartial(products, partial, length, width);
      await pace();
    }
    return products;
  });
}

function addPartial(products: Float64Array, partial: Float32Array, length: number, width: number): void {
  for (let from = 0, to = 0; to < products.length; from += width, to += length)
    for (let i = 0; i < length; i++) products[to + i] += partial[from + i];
}

/** Fills `block` with the chosen rows from `from` on, and with zeros where they run out. */
function copyBlock({ matrix, rows, adjust }: ChosenRows, from: number, block: Float32Array): void {
  const width = padded(matrix.columns);
  const count = Math.min(block.length / width, rows.length - from);
  for (let i = 0; i < count; i++) block.set(rowOf(matrix, rows[from + i]), i * width);
  block.fill(0, count * width);
  adjust?.(block);
}
