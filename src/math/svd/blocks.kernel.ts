// Block Lanczos arithmetic. A block is four vectors of length n, interleaved, so that each of its rows is one
// SIMD vector. Blocks of a basis follow each other in memory, and are worked on in pairs. A 4 × 4 matrix of
// coefficients is stored by diagonals, (i, i + r mod 4) for r from 0 to 3, so a product only has to turn whole rows.
import { Doubles, Floats, Ints, Numbers, Shorts } from '../assembly/arrays';
import { addProduct, zero } from '../assembly/simd';

/** The length of a vector. */
export let n: i32;

const ZEROS = changetype<Floats>(memory.data(64));

/** out = matrix · block, for the rows of one shard. */
function multiplyRows<Index>(
  shard: i32,
  bounds: Ints,
  offsets: Ints,
  indices: Numbers<Index>,
  values: Floats,
  block: Floats,
  out: Floats,
): void {
  for (let row = bounds[shard], last = bounds[shard + 1]; row < last; row++) {
    const end = offsets[row + 1];
    let i = offsets[row];
    let even = zero();
    let odd = zero();
    for (; i + 3 < end; i += 4) {
      const columns = indices.from(i);
      const weights = values.from(i);
      even = addProduct(even, weights.spread(0), block.vector(4 * <i32>columns[0]));
      odd = addProduct(odd, weights.spread(1), block.vector(4 * <i32>columns[1]));
      even = addProduct(even, weights.spread(2), block.vector(4 * <i32>columns[2]));
      odd = addProduct(odd, weights.spread(3), block.vector(4 * <i32>columns[3]));
    }
    for (; i < end; i++) even = addProduct(even, values.splat(i), block.vector(4 * <i32>indices[i]));
    out.setVector(4 * row, f32x4.add(even, odd));
  }
}

export function multiply(
  shard: i32,
  bounds: Ints,
  offsets: Ints,
  indices: Ints,
  values: Floats,
  block: Floats,
  out: Floats,
): void {
  multiplyRows<i32>(shard, bounds, offsets, indices, values, block, out);
}

export function multiplyShort(
  shard: i32,
  bounds: Ints,
  offsets: Ints,
  indices: Shorts,
  values: Floats,
  block: Floats,
  out: Floats,
): void {
  multiplyRows<u16>(shard, bounds, offsets, indices, values, block, out);
}

/** Lane i of the result is lane i + 1 of `x`, going round. */
function turned(x: v128): v128 {
  return v128.shuffle<f32>(x, x, 1, 2, 3, 0);
}

function setMatrix(matrix: Floats, d0: v128, d1: v128, d2: v128, d3: v128): void {
  matrix.setVector(0, d0);
  matrix.setVector(4, d1);
  matrix.setVector(8, d2);
  matrix.setVector(12, d3);
}

/** For each of `count` blocks Q, this shard's share of Qᵀ·block. */
export function project(
  shard: i32,
  rows: i32,
  basis: Floats,
  count: i32,
  block: Floats,
  shares: Floats,
): void {
  const start = 4 * shard * rows;
  const length = min(4 * rows, 4 * n - start);
  for (let first = 0; first < count; first += 2) {
    const second = min(first + 1, count - 1);
    let p = basis.from(4 * n * first + start);
    let q = basis.from(4 * n * second + start);
    let p0 = zero(), p1 = zero(), p2 = zero(), p3 = zero(), q0 = zero(), q1 = zero(), q2 = zero(), q3 = zero(); // prettier-ignore
    const end = block.from(start + length);
    for (let w = block.from(start); w != end; w = w.from(4), p = p.from(4), q = q.from(4)) {
      const x = p.vector(0);
      const y = q.vector(0);
      let row = w.vector(0);
      p0 = addProduct(p0, x, row);
      q0 = addProduct(q0, y, row);
      p1 = addProduct(p1, x, (row = turned(row)));
      q1 = addProduct(q1, y, row);
      p2 = addProduct(p2, x, (row = turned(row)));
      q2 = addProduct(q2, y, row);
      p3 = addProduct(p3, x, (row = turned(row)));
      q3 = addProduct(q3, y, row);
    }
    setMatrix(shares.from(16 * (shard * count + first)), p0, p1, p2, p3);
    setMatrix(shares.from(16 * (shard * count + second)), q0, q1, q2, q3);
  }
}

/** out += p·c + q·d, for `length` floats of rows. */
function addPair(out: Floats, length: i32, p: Floats, c: Floats, q: Floats, d: Floats): void {
  const c0 = c.vector(0), c1 = c.vector(4), c2 = c.vector(8), c3 = c.vector(12); // prettier-ignore
  const d0 = d.vector(0), d1 = d.vector(4), d2 = d.vector(8), d3 = d.vector(12); // prettier-ignore
  for (const end = out.from(length); out != end; out = out.from(4), p = p.from(4), q = q.from(4)) {
    const x = p.vector(0);
    const y = q.vector(0);
    let sum = turned(addProduct(f32x4.mul(x, c1), y, d1));
    sum = turned(f32x4.add(sum, addProduct(f32x4.mul(x, c2), y, d2)));
    sum = turned(f32x4.add(sum, addProduct(f32x4.mul(x, c3), y, d3)));
    out.setVector(0, f32x4.add(sum, addProduct(addProduct(out.vector(0), x, c0), y, d0)));
  }
}

/**
 * target += Σ Q·C over `count` blocks Q, for each of `targetCount` targets, on the rows of one shard. The
 * coefficients C are in the order of the targets, then of the blocks.
 */
export function combine(
  shard: i32,
  rows: i32,
  basis: Floats,
  count: i32,
  coefficients: Floats,
  targets: Floats,
  targetCount: i32,
): void {
  const start = 4 * shard * rows;
  const length = min(4 * rows, 4 * n - start);
  for (let t = 0; t < targetCount; t++) {
    for (let b = 0; b < count; b += 2) {
      const p = basis.from(4 * n * b + start);
      const c = coefficients.from(16 * (t * count + b));
      const paired = b + 1 < count;
      addPair(
        targets.from(4 * n * t + start),
        length,
        p,
        c,
        paired ? p.from(4 * n) : p,
        paired ? c.from(16) : ZEROS,
      );
    }
  }
}

/** This shard's share of blockᵀ·block, in double precision, which a Cholesky factor needs. */
export function gram(shard: i32, rows: i32, block: Floats, length: i32, shares: Doubles): void {
  for (let c = 0; c < 4; c++) {
    let lower = f64x2.splat(0);
    let upper = f64x2.splat(0);
    for (let i = 4 * shard * rows, end = 4 * min((shard + 1) * rows, length); i < end; i += 4) {
      const value = f64x2.promote_low_f32x4(block.splat(i + c));
      lower = f64x2.add(lower, f64x2.mul(value, f64x2.promote_low_f32x4(block.vector(i))));
      upper = f64x2.add(upper, f64x2.mul(value, f64x2.promote_low_f32x4(block.vector(i + 2))));
    }
    shares.setVector(16 * shard + 4 * c, lower);
    shares.setVector(16 * shard + 4 * c + 2, upper);
  }
}

/**
 * Lays blocks out as a matrix of `columns` columns, for the rows of one shard: column k is the vector that starts at
 * `sources[k]`, times `scales[k]`.
 */
export function gather(
  shard: i32,
  rows: i32,
  length: i32,
  sources: Ints,
  scales: Floats,
  columns: i32,
  out: Floats,
): void {
  for (let row = shard * rows, end = min(row + rows, length); row < end; row++) {
    for (let k = 0; k < columns; k++)
      out[row * columns + k] = changetype<Floats>(sources[k])[4 * row] * scales[k];
  }
}
