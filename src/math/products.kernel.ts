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

/** out[r] = table[r] · query, for the rows of one shard. Its bounds are multiples of four. */
export function scanDense(
  shard: i32,
  bounds: Ints,
  table: Floats,
  width: i32,
  query: Floats,
  out: Floats,
): void {
  for (let row = bounds[shard], end = bounds[shard + 1]; row < end; row += 4) {
    const first = table.from(row * width);
    out.setVector(
      row,
      dotFour(query, first, first.from(width), first.from(2 * width), first.from(3 * width), width),
    );
  }
}

/** out[r] = table[r] · query, for the rows of one shard. */
export function scanSparse(shard: i32, bounds: Ints, table: Sparse, query: Floats, out: Floats): void {
  const indices = table.indices;
  const values = table.values;
  for (let row = bounds[shard]; row < bounds[shard + 1]; row++) {
    let sum: f32 = 0;
    for (let i = table.offsets[row], end = table.offsets[row + 1]; i < end; i++)
      sum += values[i] * query[indices[i]];
    out[row] = sum;
  }
}
