// Arithmetic on vectors of four floats.
import { Floats, Ints } from './arrays';

export function zero(): v128 {
  return f32x4.splat(0);
}

/** sum + a·b */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function laneSum(x: v128): f32 {
  const pairs = f32x4.add(x, v128.shuffle<f32>(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(f32x4.add(pairs, v128.shuffle<f32>(pairs, pairs, 1, 0, 3, 2)), 0);
}

/** The sum of two doubles. */
export function lanePairSum(x: v128): f64 {
  return f64x2.extract_lane(x, 0) + f64x2.extract_lane(x, 1);
}

/** The last two floats, as doubles. */
export function upperDoubles(x: v128): v128 {
  return f64x2.promote_low_f32x4(v128.shuffle<f32>(x, x, 2, 3, 2, 3));
}

/** The lane sums of four vectors, as one vector. */
function laneSums(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f32>(ab, cd, 0, 1, 4, 5), v128.shuffle<f32>(ab, cd, 2, 3, 6, 7));
}

/** The dot products of `x` with four rows. `length` is a multiple of four, here and below. */
export function dotFour(x: Floats, a: Floats, b: Floats, c: Floats, d: Floats, length: i32): v128 {
  let sumA = zero();
  let sumB = zero();
  let sumC = zero();
  let sumD = zero();
  for (let k = 0; k < length; k += 4) {
    const value = x.vector(k);
    sumA = addProduct(sumA, value, a.vector(k));
    sumB = addProduct(sumB, value, b.vector(k));
    sumC = addProduct(sumC, value, c.vector(k));
    sumD = addProduct(sumD, value, d.vector(k));
  }
  return laneSums(sumA, sumB, sumC, sumD);
}

/** target += weights₀·a + weights₁·b + weights₂·c + weights₃·d */
export function addFour(
  target: Floats,
  weights: v128,
  a: Floats,
  b: Floats,
  c: Floats,
  d: Floats,
  length: i32,
): void {
  const weightA = v128.shuffle<f32>(weights, weights, 0, 0, 0, 0);
  const weightB = v128.shuffle<f32>(weights, weights, 1, 1, 1, 1);
  const weightC = v128.shuffle<f32>(weights, weights, 2, 2, 2, 2);
  const weightD = v128.shuffle<f32>(weights, weights, 3, 3, 3, 3);
  for (let k = 0; k < length; k += 4) {
    const ab = addProduct(f32x4.mul(weightA, a.vector(k)), weightB, b.vector(k));
    const cd = addProduct(f32x4.mul(weightC, c.vector(k)), weightD, d.vector(k));
    target.setVector(k, f32x4.add(target.vector(k), f32x4.add(ab, cd)));
  }
}

/** a += weights₀·x, b += weights₁·x, and so on. A row may be given twice. */
export function addToFour(
  a: Floats,
  b: Floats,
  c: Floats,
  d: Floats,
  weights: v128,
  x: Floats,
  length: i32,
): void {
  const weightA = v128.shuffle<f32>(weights, weights, 0, 0, 0, 0);
  const weightB = v128.shuffle<f32>(weights, weights, 1, 1, 1, 1);
  const weightC = v128.shuffle<f32>(weights, weights, 2, 2, 2, 2);
  const weightD = v128.shuffle<f32>(weights, weights, 3, 3, 3, 3);
  for (let k = 0; k < length; k += 4) {
    const value = x.vector(k);
    a.setVector(k, addProduct(a.vector(k), weightA, value));
    b.setVector(k, addProduct(b.vector(k), weightB, value));
    c.setVector(k, addProduct(c.vector(k), weightC, value));
    d.setVector(k, addProduct(d.vector(k), weightD, value));
  }
}

/** The four values from `index` on, with zeros in place of those at or past `end`. */
export function vectorBefore(values: Floats, index: i32, end: i32): v128 {
  return v128.and(values.vector(index), i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(end - index)));
}

/** The row of `table` that entry `index` names. Past `end` it is the last entry's, to go with a zero weight. */
export function rowAt(table: Floats, length: i32, indices: Ints, index: i32, end: i32): Floats {
  return table.from(indices[min(index, end - 1)] * length);
}

/** target += Σ weights[i] · table[indices[i]], over the entries from `start` to `end`. */
export function addRows(
  target: Floats,
  table: Floats,
  length: i32,
  indices: Ints,
  weights: Floats,
  start: i32,
  end: i32,
): void {
  for (let i = start; i < end; i += 4) {
    const a = rowAt(table, length, indices, i, end);
    const b = rowAt(table, length, indices, i + 1, end);
    const c = rowAt(table, length, indices, i + 2, end);
    const d = rowAt(table, length, indices, i + 3, end);
    addFour(target, vectorBefore(weights, i, end), a, b, c, d, length);
  }
}

/** ln x for positive x: with x = m·2ᵉ, m in [√½, √2), and t = (m − 1)/(m + 1), it is e·ln 2 + 2·artanh t. */
export function logarithm(x: v128): v128 {
  const one = f32x4.splat(1);
  const exponent = i32x4.shr_s(i32x4.sub(x, f32x4.splat(<f32>Math.SQRT1_2)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const t = f32x4.div(f32x4.sub(mantissa, one), f32x4.add(mantissa, one));
  const square = f32x4.mul(t, t);
  let series = addProduct(f32x4.splat(2.0 / 7), square, f32x4.splat(2.0 / 9));
  series = addProduct(f32x4.splat(2.0 / 5), square, series);
  series = addProduct(f32x4.splat(2.0 / 3), square, series);
  series = addProduct(f32x4.splat(2), square, series);
  return addProduct(f32x4.mul(t, series), f32x4.convert_i32x4_s(exponent), f32x4.splat(<f32>Math.LN2));
}
