// Steps that scoring kernels share. A shard is a run of rows whose scores fit in a core's cache.
import { Floats, Ints, Sparse } from '../../math/assembly/arrays';

/** The rows that share one maximum. `bestRows` reads the maxima. */
export const BLOCK = 32;

/** The first place from `low` up to `high` whose row is at least `row`. */
export function firstAtLeast(rows: Ints, low: i32, high: i32, row: i32): i32 {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (rows[middle] < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** scores[r] += weight · postings[column, r], for the rows from `from` up to `to`. */
export function addColumn(
  postings: Sparse,
  column: i32,
  weight: f32,
  from: i32,
  to: i32,
  scores: Floats,
): void {
  const rows = postings.indices;
  const values = postings.values;
  const end = postings.offsets[column + 1];
  for (let i = firstAtLeast(rows, postings.offsets[column], end, from); i < end && rows[i] < to; i++)
    scores.add(rows[i], weight * values[i]);
}

/** The highest score of each block from `from` up to `to`. NaN counts as −∞. */
export function findMaxima(scores: Floats, from: i32, to: i32, maxima: Floats): void {
  for (let block = from; block < to; block += BLOCK) {
    let best = f32x4.splat(-Infinity);
    for (let row = block; row < block + BLOCK; row += 4) best = f32x4.pmax(best, scores.vector(row));
    best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 2, 3, 0, 1));
    best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 1, 0, 3, 2));
    maxima[block / BLOCK] = f32x4.extract_lane(best, 0);
  }
}
