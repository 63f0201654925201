import { isSparse, rowOf, type Matrix } from './matrix.js';
import { padRows, productsKernel } from './products.js';
import { padded } from './workspace.js';

/** The rows of a matrix, kept where the kernel can scan them. */
export class VectorTable {
  private readonly space = productsKernel.open();
  private readonly query: Float32Array;
  private readonly products: Float32Array;
  private readonly scan: () => void;

  constructor(readonly matrix: Matrix) {
    const { space } = this;
    const width = padded(matrix.columns);
    const query = (this.query = space.floats(width));
    const products = (this.products = space.floats(padded(matrix.rows)));
    const bounds = space.record(0, matrix.rows);
    if (isSparse(matrix)) {
      const table = space.sparse(matrix);
      this.scan = () => space.run('scanSparse', 1, bounds, table, query, products);
    } else {
      const table = padRows(space, matrix);
      this.scan = () => space.run('scanDense', 1, bounds, table, width, query, products);
    }
  }

  get bytes(): number {
    return this.space.bytes;
  }

  row(row: number): Float32Array {
    return rowOf(this.matrix, row);
  }

  /** The dot product of `query` with every row. The next call overwrites the result. */
  dot(query: ArrayLike<number>): Float32Array {
    this.query.set(query);
    this.scan();
    return this.products.subarray(0, this.matrix.rows);
  }
}

/** The length of each row after its columns are multiplied by `scales`. */
export function rowLengths(matrix: Matrix, scales: ArrayLike<number>): Float32Array {
  const { rows, columns, values } = matrix;
  const sparse = isSparse(matrix) ? matrix : undefined;
  const lengths = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const start = sparse ? sparse.offsets[row] : row * columns;
    const end = sparse ? sparse.offsets[row + 1] : start + columns;
    let square = 0;
    for (let i = start; i < end; i++)
      square += (values[i] * scales[sparse ? sparse.indices[i] : i - start]) ** 2;
    lengths[row] = Math.sqrt(square);
  }
  return lengths;
}

/** Turns dot products into cosines, in place. A row of no length has no cosine, and gets NaN. */
export function toCosines(products: Float32Array, lengths: Float32Array, queryLength: number): Float32Array {
  for (let row = 0; row < products.length; row++) {
    const scale = lengths[row] * queryLength;
    const cosine = products[row] / scale;
    products[row] = scale > 0 ? (cosine > 1 ? 1 : cosine < -1 ? -1 : cosine) : NaN;
  }
  return products;
}
