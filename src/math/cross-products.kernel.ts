// The product leftᵀ·right of two blocks of rows. Rows are padded to whole vectors, and so is their number.
import { Floats } from './assembly/arrays';
import { addFour } from './assembly/simd';

/** out[c] += Σ left[r][c]·right[r], over the rows r. A block times itself needs only the lower triangle. */
export function addCrossProducts(
  _: i32,
  rows: i32,
  left: Floats,
  leftWidth: i32,
  right: Floats,
  width: i32,
  out: Floats,
): void {
  for (let row = 0; row < rows; row += 4) {
    const a = left.from(row * leftWidth);
    const b = right.from(row * width);
    for (let c = 0; c < leftWidth; c++) {
      const weights = f32x4(a[c], a[c + leftWidth], a[c + 2 * leftWidth], a[c + 3 * leftWidth]);
      if (!v128.any_true(weights)) continue;
      const length = left == right ? (c | 3) + 1 : width;
      addFour(out.from(c * width), weights, b, b.from(width), b.from(2 * width), b.from(3 * width), length);
    }
  }
}
