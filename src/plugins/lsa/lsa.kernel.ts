// Block Lanczos arithmetic. A block is four vectors of length n, interleaved, so that each of its rows is one
// SIMD vector. Blocks of a basis follow each other in memory. A 4 × 4 coefficient matrix is stored by rows.
import { Doubles, Floats, Ints, Sparse } from '../../math/assembly/arrays';
import { addProduct, zero } from '../../math/assembly/simd';

/** The length of a vector, which is even. */
export let n: i32;

/** out = matrix · block, for the rows of one shard. */
export function multiply(shard: i32, bounds: Ints, matrix: Sparse, block: Floats, out: Floats): void {
  const indices = matrix.indices;
  const values = matrix.values;
  for (let row = bounds[shard], last = bounds[shard + 1]; row < last; row++) {
    const end = matrix.offsets[row + 1];
    let i = matrix.offsets[row];
    let even = zero();
    let odd = zero();
    for (; i + 3 < end; i += 4) {
      const columns = indices.from(i);
      const weights = values.from(i);
      even = addProduct(even, weights.spread(0), block.vector(4 * columns[0]));
      odd = addProduct(odd, weights.spread(1), block.vector(4 * columns[1]));
      even = addProduct(even, weights.spread(2), block.vector(4 * columns[2]));
      odd = addProduct(odd, weights.spread(3), block.vector(4 * columns[3]));
    }
    for (; i < end; i++) even = addProduct(even, values.splat(i), block.vector(4 * indices[i]));
    out.setVector(4 * row, f32x4.add(even, odd));
  }
}

/** For each of `count` blocks Q, this shard's share of Qᵀ·block. `shares` has `stride` floats for each shard. */
export function project(
  shard: i32,
  rows: i32,
  basis: Floats,
  count: i32,
  block: Floats,
  shares: Floats,
  stride: i32,
): void {
  const start = 4 * shard * rows;
  const length = min(4 * rows, 4 * n - start);
  for (let b = 0; b < count; b++) {
    let q = basis.from(4 * n * b + start);
    let w = block.from(start);
    let sum0 = zero();
    let sum1 = zero();
    let sum2 = zero();
    let sum3 = zero();
    for (let i = 0; i < length; i += 8, q = q.from(8), w = w.from(8)) {
      const first = w.vector(0);
      const second = w.vector(4);
      const below = q.from(4);
      sum0 = f32x4.add(sum0, addProduct(f32x4.mul(q.spread(0), first), below.spread(0), second));
      sum1 = f32x4.add(sum1, addProduct(f32x4.mul(q.spread(1), first), below.spread(1), second));
      sum2 = f32x4.add(sum2, addProduct(f32x4.mul(q.spread(2), first), below.spread(2), second));
      sum3 = f32x4.add(sum3, addProduct(f32x4.mul(q.spread(3), first), below.spread(3), second));
    }
    const share = shares.from(shard * stride + 16 * b);
    share.setVector(0, sum0);
    share.setVector(4, sum1);
    share.setVector(8, sum2);
    share.setVector(12, sum3);
  }
}

/** The row q times the 4 × 4 matrix whose rows are c0 to c3. */
function rowTimes(q: Floats, c0: v128, c1: v128, c2: v128, c3: v128): v128 {
  return f32x4.add(
    addProduct(f32x4.mul(q.spread(0), c0), q.spread(1), c1),
    addProduct(f32x4.mul(q.spread(2), c2), q.spread(3), c3),
  );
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
    for (let b = 0; b < count; b++) {
      const c = coefficients.from(16 * (t * count + b));
      const c0 = c.vector(0);
      const c1 = c.vector(4);
      const c2 = c.vector(8);
      const c3 = c.vector(12);
      let q = basis.from(4 * n * b + start);
      let out = targets.from(4 * n * t + start);
      for (let i = 0; i < length; i += 8, q = q.from(8), out = out.from(8)) {
        out.setVector(0, f32x4.add(out.vector(0), rowTimes(q, c0, c1, c2, c3)));
        out.setVector(4, f32x4.add(out.vector(4), rowTimes(q.from(4), c0, c1, c2, c3)));
      }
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
