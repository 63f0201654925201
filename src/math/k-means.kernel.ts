// Spherical k-means. Points and centres are rows of `width` floats, and the centres are padded to a multiple of four.
import { Floats, Ints } from './assembly/arrays';
import { dotFour, zero } from './assembly/simd';

export let width: i32;
export let points = changetype<Floats>(0);

function pointAt(index: i32): Floats {
  return points.from(index * width);
}

/** Labels each point from `shard·step` on with its nearest centre. A label below zero stays. */
export function assign(shard: i32, step: i32, rows: i32, centres: Floats, count: i32, labels: Ints): void {
  for (let row = shard * step, end = min(row + step, rows); row < end; row++) {
    if (labels[row] < 0) continue;
    let best = f32x4.splat(-Infinity);
    let nearest = i32x4.splat(0);
    for (let k = 0; k < count; k += 4) {
      const a = centres.from(k * width);
      const cosines = dotFour(pointAt(row), a, a.from(width), a.from(2 * width), a.from(3 * width), width);
      const numbers = i32x4.add(i32x4.splat(k), i32x4(0, 1, 2, 3));
      const better = v128.and(f32x4.gt(cosines, best), i32x4.lt_s(numbers, i32x4.splat(count)));
      best = v128.bitselect(cosines, best, better);
      nearest = v128.bitselect(numbers, nearest, better);
    }
    let highest = f32x4.pmax(best, v128.shuffle<f32>(best, best, 2, 3, 0, 1));
    highest = f32x4.pmax(highest, v128.shuffle<f32>(highest, highest, 1, 0, 3, 2));
    nearest = v128.bitselect(nearest, i32x4.splat(count), f32x4.eq(best, highest));
    nearest = i32x4.min_s(nearest, v128.shuffle<i32>(nearest, nearest, 2, 3, 0, 1));
    labels[row] = min(i32x4.extract_lane(nearest, 0), i32x4.extract_lane(nearest, 1));
  }
}

/** Adds each labelled point to its cluster's row of `sums`. */
export function addPoints(_: i32, rows: i32, labels: Ints, sums: Floats): void {
  for (let row = 0; row < rows; row++) {
    if (labels[row] < 0) continue;
    const sum = sums.from(labels[row] * width);
    for (let k = 0; k < width; k += 4) sum.setVector(k, f32x4.add(sum.vector(k), pointAt(row).vector(k)));
  }
}

/**
 * Tries four points as the next centre. `distances` has each of the `judges`' distance from the centres so far. Four
 * floats for each judge in `trials` get what it would become, and the four after those their totals.
 */
export function tryCentres(
  _: i32,
  four: Ints,
  judges: Ints,
  count: i32,
  distances: Floats,
  trials: Floats,
): void {
  const a = pointAt(four[0]);
  const b = pointAt(four[1]);
  const c = pointAt(four[2]);
  const d = pointAt(four[3]);
  let totals = zero();
  for (let i = 0; i < count; i++) {
    const distance = f32x4.sub(f32x4.splat(1), dotFour(pointAt(judges[i]), a, b, c, d, width));
    const least = f32x4.pmax(f32x4.pmin(distance, distances.splat(i)), zero());
    trials.setVector(4 * i, least);
    totals = f32x4.add(totals, least);
  }
  trials.setVector(4 * count, totals);
}
