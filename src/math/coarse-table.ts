import { dot, type DenseMatrix } from './matrix.js';
import { productsKernel } from './products.js';
import { inRowBlocks } from './row-blocks.js';

/** A row's largest entry and a query's length, in whole steps. Their products fit 32 bits up to 10⁵ columns. */
const ROW_STEPS = 127;
const QUERY_STEPS = 32_767;
/** Covers the rounding of single precision. */
const MARGIN = 1e-5;

/**
 * Rows rounded to eight bits. A scan reads a quarter of the memory, and tells for each row the most that its dot
 * product can be, so that only the few that might lead need working out.
 */
export class CoarseTable {
  private readonly space = productsKernel.open();
  private readonly width: number;
  private readonly entries: Uint8Array;
  private readonly query: Uint16Array;
  /** For each row: what one step is worth, and the most that rounding can hide from a unit query. */
  private readonly steps: Float32Array;
  private readonly errors: Float32Array;
  private readonly products: Float32Array;

  private constructor({ rows, columns }: DenseMatrix) {
    const { space } = this;
    this.width = 16 * Math.ceil(columns / 16);
    this.entries = space.allocate(Uint8Array, rows * this.width);
    this.query = space.allocate(Uint16Array, this.width);
    this.steps = space.floats(rows);
    this.errors = space.floats(rows);
    this.products = space.floats(rows);
  }

  /** The rows of `matrix`, with each column multiplied by its scale and each row divided by its length. */
  static async of(matrix: DenseMatrix, scales: Float64Array, lengths: Float32Array): Promise<CoarseTable> {
    const table = new CoarseTable(matrix);
    const row = new Float64Array(matrix.columns);
    await inRowBlocks(matrix, (from, to) => {
      for (let r = from; r < to; r++) {
        const inverse = 1 / lengths[r];
        for (let k = 0; k < row.length; k++) row[k] = matrix.values[r * row.length + k] * scales[k] * inverse;
        if (lengths[r] > 0) table.store(r, row);
        else table.steps[r] = NaN;
      }
    });
    return table;
  }

  /** For each row, no less than its dot product with `query`; NaN if it has no length. The next call overwrites it. */
  upperBounds(query: Float64Array): Float32Array {
    const { space, entries, width, steps, errors, products } = this;
    const length = Math.sqrt(dot(query, query));
    query.forEach((value, k) => (this.query[k] = Math.round((QUERY_STEPS * value) / length)));
    const unit = length / QUERY_STEPS;
    const rows = products.length;
    space.run('scanCoarse', 1, entries, rows, width, steps, errors, this.query, unit, length, products);
    return products;
  }

  /** Unsigned arrays store a negative number as its two's complement, which is how the kernel reads it. */
  private store(index: number, row: Float64Array): void {
    let largest = 0;
    for (let k = 0; k < row.length; k++) largest = Math.max(largest, Math.abs(row[k]));
    const step = (this.steps[index] = largest / ROW_STEPS);
    let kept = 0;
    let lost = 0;
    for (let k = 0, scale = 1 / step, start = index * this.width; k < row.length; k++) {
      const rounded = (this.entries[start + k] = Math.floor(row[k] * scale + 0.5));
      kept += rounded ** 2;
      lost += (row[k] * scale - rounded) ** 2;
    }
    const queryError = Math.sqrt(row.length) / (2 * QUERY_STEPS) + MARGIN;
    this.errors[index] = step * (Math.sqrt(lost) + Math.sqrt(kept) * queryError);
  }
}
