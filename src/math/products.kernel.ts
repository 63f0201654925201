// Matrix products. Dense rows are `width` floats long, a multiple of four.
import { Floats, Ints, Numbers, Sparse } from './assembly/arrays';
import { addRows, dotFour, laneSum, zero } from './assembly/simd';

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

/** out[r] = unit · steps[r] · (table[r] · query) + length · errors[r]. Here `width` is a multiple of sixteen. */
export function scanCoarse(
  _: i32,
  table: Numbers<i8>,
  rows: i32,
  width: i32,
  steps: Floats,
  errors: Floats,
  query: Numbers<i16>,
  unit: f32,
  length: f32,
  out: Floats,
): void {
  for (let row = 0; row < rows; row++, table = table.from(width)) {
    let sum = zero();
    for (let k = 0; k < width; k += 16) {
      const lower = i32x4.dot_i16x8_s(v128.load8x8_s(table.address(k)), query.vector(k));
      const upper = i32x4.dot_i16x8_s(v128.load8x8_s(table.address(k), 8), v128.load(query.address(k), 16));
      sum = i32x4.add(sum, i32x4.add(lower, upper));
    }
    out[row] = unit * steps[row] * laneSum(f32x4.convert_i32x4_s(sum)) + length * errors[row];
  }
}
