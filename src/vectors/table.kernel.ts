// Scores the rows of a table, one shard at a time. A row that is deleted or has no vector has an infinite constant,
// which gives it no score without a branch: 0 from `scoreSaturated`, and NaN or −∞ from the other scans.
import { Doubles, Floats, Ints, Numbers, Sparse } from '../math/assembly/arrays';
import { addProduct, lanePairSum, laneSum, zero } from '../math/assembly/simd';

/** This many rows share one maximum. */
const BLOCK = 32;

@unmanaged
class Table {
  /** Where each shard starts, in whole blocks. */
  bounds!: Ints;
  constants!: Floats;
  scores!: Floats;
  maxima!: Floats;
}

/** The first place in a column's postings whose row is at least `row`. */
function firstAtLeast(postings: Sparse, column: i32, row: i32): i32 {
  let low = postings.offsets[column];
  let high = postings.offsets[column + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (postings.indices[middle] < row) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Notes the highest score of each block. NaN counts as −∞. */
export function findMaxima(shard: i32, table: Table): void {
  const scores = table.scores;
  for (let block = table.bounds[shard], to = table.bounds[shard + 1]; block < to; block += BLOCK) {
    let best = f32x4.splat(-Infinity);
    for (let row = block; row < block + BLOCK; row += 4) best = f32x4.pmax(best, scores.vector(row));
    best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 2, 3, 0, 1));
    best = f32x4.pmax(best, v128.shuffle<f32>(best, best, 1, 0, 3, 2));
    table.maxima[block / BLOCK] = f32x4.extract_lane(best, 0);
  }
}

/** score = query · vector − discount · constant. The query is the first `size` entries of a matrix. */
export function scoreSparse(
  shard: i32,
  table: Table,
  postings: Sparse,
  query: Sparse,
  size: i32,
  discount: f32,
): void {
  const from = table.bounds[shard];
  const to = table.bounds[shard + 1];
  const scores = table.scores;
  const rows = postings.indices;
  const values = postings.values;
  for (let row = from; row < to; row += 4)
    scores.setVector(row, f32x4.mul(f32x4.splat(-discount), table.constants.vector(row)));
  for (let i = 0; i < size; i++) {
    const weight = query.values[i];
    const end = postings.offsets[query.indices[i] + 1];
    for (let at = firstAtLeast(postings, query.indices[i], from); at < end && rows[at] < to; at++)
      scores.add(rows[at], weight * values[at]);
  }
  findMaxima(shard, table);
}

/** score = Σ weight · value / (value + base + slope · constant), over the columns of the query. */
export function scoreSaturated(
  shard: i32,
  table: Table,
  postings: Sparse,
  query: Sparse,
  size: i32,
  base: f32,
  slope: f32,
): void {
  const from = table.bounds[shard];
  const to = table.bounds[shard + 1];
  const scores = table.scores;
  const constants = table.constants;
  const rows = postings.indices;
  const values = postings.values;
  scores.from(from).clear(to - from);
  for (let i = 0; i < size; i++) {
    const weight = query.values[i];
    const end = postings.offsets[query.indices[i] + 1];
    for (let at = firstAtLeast(postings, query.indices[i], from); at < end && rows[at] < to; at++)
      scores.add(rows[at], (weight * values[at]) / (values[at] + base + slope * constants[rows[at]]));
  }
  findMaxima(shard, table);
}

/** score = scale · query · vector − discount · constant, over 16-bit vectors whose `width` is a multiple of eight. */
export function scoreDense(
  shard: i32,
  table: Table,
  vectors: Numbers<i16>,
  query: Numbers<i16>,
  width: i32,
  scale: f32,
  discount: f32,
): void {
  const scores = table.scores;
  const constants = table.constants;
  for (let row = table.bounds[shard], to = table.bounds[shard + 1]; row < to; row++) {
    const vector = vectors.from(row * width);
    let sum = zero();
    for (let k = 0; k < width; k += 8)
      sum = i32x4.add(sum, i32x4.dot_i16x8_s(vector.vector(k), query.vector(k)));
    scores[row] = scale * laneSum(f32x4.convert_i32x4_s(sum)) - discount * constants[row];
  }
  findMaxima(shard, table);
}

/**
 * score = amplitude · (least + step · Σ table entries) + alongCentre + base, where the amplitude is the constant. Signs
 * lie in runs of 16 rows, with the rows' first bytes side by side, then their second. Each half byte has a table of 16.
 */
export function scoreSigns(
  shard: i32,
  table: Table,
  signs: Numbers<u8>,
  tables: Numbers<u8>,
  width: i32,
  alongCentre: Floats,
  step: f32,
  least: f32,
  base: f32,
): void {
  const lowHalf = i8x16.splat(15);
  for (let row = table.bounds[shard], to = table.bounds[shard + 1]; row < to; row += 16) {
    const run = signs.from(row * width);
    let first = zero();
    let second = zero();
    for (let at = 0; at < 16 * width; at += 16) {
      const bytes = run.vector(at);
      const entries = i8x16.add(
        i8x16.swizzle(tables.vector(2 * at), v128.and(bytes, lowHalf)),
        i8x16.swizzle(tables.vector(2 * at + 16), v128.and(i16x8.shr_u(bytes, 4), lowHalf)),
      );
      first = i16x8.add(first, i16x8.extend_low_i8x16_u(entries));
      second = i16x8.add(second, i16x8.extend_high_i8x16_u(entries));
    }
    for (let quarter = 0; quarter < 4; quarter++) {
      const half = quarter < 2 ? first : second;
      const sums = quarter & 1 ? i32x4.extend_high_i16x8_u(half) : i32x4.extend_low_i16x8_u(half);
      const at = row + 4 * quarter;
      const amplitudes = table.constants.vector(at);
      // An infinite amplitude less itself is NaN, and any other 0.
      const rest = f32x4.add(
        f32x4.add(alongCentre.vector(at), f32x4.splat(base)),
        f32x4.sub(amplitudes, amplitudes),
      );
      const signed = addProduct(f32x4.splat(least), f32x4.splat(step), f32x4.convert_i32x4_s(sums));
      table.scores.setVector(at, addProduct(rest, amplitudes, signed));
    }
  }
  findMaxima(shard, table);
}

function twoDoubles(values: Floats, index: i32): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(values.address(index)));
}

/** With t the table's scores and b the others: Σb and Σb², then over the rows with a t their number, Σb, Σt, Σt², Σbt. */
export function sumScores(shard: i32, table: Table, others: Floats, shardSums: Doubles): void {
  const scores = table.scores;
  let sumB = zero();
  let sumBB = zero();
  let known = zero();
  let knownB = zero();
  let sumT = zero();
  let sumTT = zero();
  let sumBT = zero();
  for (let row = table.bounds[shard], to = table.bounds[shard + 1]; row < to; row += 2) {
    const b = twoDoubles(others, row);
    const raw = twoDoubles(scores, row);
    const isKnown = f64x2.gt(raw, f64x2.splat(-Infinity));
    const t = v128.and(raw, isKnown);
    sumB = f64x2.add(sumB, b);
    sumBB = f64x2.add(sumBB, f64x2.mul(b, b));
    known = f64x2.add(known, v128.and(f64x2.splat(1), isKnown));
    knownB = f64x2.add(knownB, v128.and(b, isKnown));
    sumT = f64x2.add(sumT, t);
    sumTT = f64x2.add(sumTT, f64x2.mul(t, t));
    sumBT = f64x2.add(sumBT, f64x2.mul(b, t));
  }
  const sums = shardSums.from(7 * shard);
  sums[0] = lanePairSum(sumB);
  sums[1] = lanePairSum(sumBB);
  sums[2] = lanePairSum(known);
  sums[3] = lanePairSum(knownB);
  sums[4] = lanePairSum(sumT);
  sums[5] = lanePairSum(sumTT);
  sums[6] = lanePairSum(sumBT);
}

/** t becomes linear·b + cubic·b³ + own·(t − mean), or −∞ for a row that has neither a t nor a positive b. A missing b is 0. */
export function blend(
  shard: i32,
  table: Table,
  others: Floats,
  linear: f32,
  cubic: f32,
  own: f32,
  mean: f32,
): void {
  const scores = table.scores;
  const none = f32x4.splat(-Infinity);
  for (let row = table.bounds[shard], to = table.bounds[shard + 1]; row < to; row += 4) {
    const b = v128.and(others.vector(row), f32x4.gt(others.vector(row), none));
    const t = scores.vector(row);
    const isKnown = f32x4.gt(t, none);
    const ownPart = v128.and(f32x4.mul(f32x4.splat(own), f32x4.sub(t, f32x4.splat(mean))), isKnown);
    const slope = addProduct(f32x4.splat(linear), f32x4.splat(cubic), f32x4.mul(b, b));
    const found = v128.or(isKnown, f32x4.gt(b, zero()));
    scores.setVector(row, v128.bitselect(addProduct(ownPart, slope, b), none, found));
  }
  findMaxima(shard, table);
}
