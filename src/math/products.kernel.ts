// Matrix products. Dense rows are `width` floats long, a multiple of four.
import { Floats, Ints, Sparse } from './assembly/arrays';
import { addRows, dotFour } from './assembly/simd';

/** out = matrix · table, for the rows of one shard. */
export function multiplySparse(
  shard: i32,
  bounds: Ints,
  matrix: Sparse,
  table: Floats,
  width: i32,
  out: Floats,
): void {
  for (let row = bounds[shard]; row < bounds[shard + 1]; row++) {
    addRows(
      out.from(row * width),
      table,
      width,
      matrix.indices,
      matrix.values,
      matrix.offsets[row],
      matrix.offsets[row + 1],
    );
  }
}

/** out = table · vector. The table and `out` are padded to a multiple of four rows. */
export function multiplyVector(
  _: i32,
  table: Floats,
  rows: i32,
  width: i32,
  vector: Floats,
  out: Floats,
): void {
  for (let row = 0; row < rows; row += 4) {
    const first = table.from(row * width);
    out.setVector(
      row,
      dotFour(vector, first, first.from(width), first.from(2 * width), first.from(3 * width), width),
    );
  }
}
