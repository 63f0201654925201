// Scores one segment's documents, a shard of rows at a time. A deleted row has an infinite length, and a row that
// is deleted or has no topics has NaN for its typicality, so neither needs a branch.
import { Doubles, Floats, Ints, Numbers, Sparse } from '../math/assembly/arrays';
import { addProduct, lanePairSum, laneSum, zero } from '../math/assembly/simd';
import { addColumn, findMaxima, firstAtLeast } from '../vectors/assembly/postings';

export let bounds = changetype<Ints>(0);
export let lengths = changetype<Floats>(0);
export let typicality = changetype<Floats>(0);
/** The query: `size` columns and their weights. */
export let columns = changetype<Ints>(0);
export let weights = changetype<Floats>(0);
/** Each row's scores: b by keywords, and t by topics until `blend` makes that the one it is ranked by. */
export let keywords = changetype<Floats>(0);
export let ranks = changetype<Floats>(0);
export let maxima = changetype<Floats>(0);
/** Seven for each shard, made while its topic scores are still in the cache. */
export let shardSums = changetype<Doubles>(0);

/** out[i] = how many rows that are not deleted have the query's column i. */
export function countLive(i: i32, postings: Sparse, out: Floats): void {
  const rows = postings.indices;
  let count = 0;
  for (let at = postings.offsets[columns[i]], end = postings.offsets[columns[i] + 1]; at < end; at++)
    count += i32(lengths[rows[at]] < Infinity);
  out[i] = <f32>count;
}

/** BM25: b = Σ weight · count / (count + base + slope · length). */
export function scoreKeywords(shard: i32, postings: Sparse, size: i32, base: f32, slope: f32): void {
  const from = bounds[shard];
  const to = bounds[shard + 1];
  const rows = postings.indices;
  const counts = postings.values;
  const scores = keywords;
  const rowLengths = lengths;
  scores.from(from).clear(to - from);
  for (let i = 0; i < size; i++) {
    const weight = weights[i];
    const end = postings.offsets[columns[i] + 1];
    for (
      let at = firstAtLeast(rows, postings.offsets[columns[i]], end, from);
      at < end && rows[at] < to;
      at++
    ) {
      const row = rows[at];
      scores.add(row, (weight * counts[at]) / (counts[at] + base + slope * rowLengths[row]));
    }
  }
  findMaxima(scores, from, to, maxima);
}

/** t = Σ weight · point − centring · typicality, over sparse points. */
export function scoreSparse(shard: i32, postings: Sparse, size: i32, centring: f32): void {
  const from = bounds[shard];
  const to = bounds[shard + 1];
  for (let row = from; row < to; row += 4)
    ranks.setVector(row, f32x4.mul(f32x4.splat(-centring), typicality.vector(row)));
  for (let i = 0; i < size; i++) addColumn(postings, columns[i], weights[i], from, to, ranks);
  sumScores(shard);
}

/** t = scale · probe · point − centring · typicality, over 16-bit points whose `width` is a multiple of eight. */
export function scoreDense(
  shard: i32,
  points: Numbers<i16>,
  probe: Numbers<i16>,
  width: i32,
  scale: f32,
  centring: f32,
): void {
  for (let row = bounds[shard], to = bounds[shard + 1]; row < to; row++) {
    const point = points.from(row * width);
    let sum = zero();
    for (let k = 0; k < width; k += 8)
      sum = i32x4.add(sum, i32x4.dot_i16x8_s(point.vector(k), probe.vector(k)));
    ranks[row] = scale * laneSum(f32x4.convert_i32x4_s(sum)) - centring * typicality[row];
  }
  sumScores(shard);
}

function twoDoubles(values: Floats, index: i32): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(values.address(index)));
}

/** A shard's Σb and Σb², then over the rows with topics their number, Σb, Σt, Σt² and Σbt. */
function sumScores(shard: i32): void {
  let sumB = zero();
  let sumBB = zero();
  let known = zero();
  let knownB = zero();
  let sumT = zero();
  let sumTT = zero();
  let sumBT = zero();
  for (let row = bounds[shard], to = bounds[shard + 1]; row < to; row += 2) {
    const b = twoDoubles(keywords, row);
    const raw = twoDoubles(ranks, row);
    const isKnown = f64x2.eq(raw, raw);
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

/** rank = linear·b + cubic·b³ + topical·(t − mean), or −∞ for a row with neither keywords nor topics. */
export function blend(shard: i32, linear: f32, cubic: f32, topical: f32, mean: f32): void {
  const from = bounds[shard];
  const to = bounds[shard + 1];
  for (let row = from; row < to; row += 4) {
    const b = keywords.vector(row);
    const t = ranks.vector(row);
    const hasTopics = f32x4.eq(t, t);
    const byTopics = v128.and(f32x4.mul(f32x4.splat(topical), f32x4.sub(t, f32x4.splat(mean))), hasTopics);
    const slope = addProduct(f32x4.splat(linear), f32x4.splat(cubic), f32x4.mul(b, b));
    const found = v128.or(hasTopics, f32x4.gt(b, zero()));
    ranks.setVector(row, v128.bitselect(addProduct(byTopics, slope, b), f32x4.splat(-Infinity), found));
  }
  findMaxima(ranks, from, to, maxima);
}
