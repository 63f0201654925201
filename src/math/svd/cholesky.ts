// 4 × 4 matrices, stored by rows.

export const identity = () => Float64Array.from({ length: 16 }, (_, i) => (i % 5 === 0 ? 1 : 0));

export function product(a: Float64Array, b: Float64Array): Float64Array {
  const result = new Float64Array(16);
  for (let i = 0; i < 16; i++) for (let k = 0; k < 4; k++) result[i] += a[(i & 12) + k] * b[4 * k + (i & 3)];
  return result;
}

/**
 * The upper triangular R with RᵀR = `gram`, and its inverse. A column whose pivot is not above its entry of
 * `noise` depends on those before it: its row of R and its column of the inverse are zero.
 */
export function cholesky(
  gram: Float64Array,
  noise: readonly number[],
): { factor: Float64Array; inverse: Float64Array } {
  const factor = new Float64Array(16);
  const inverse = new Float64Array(16);
  for (let i = 0; i < 4; i++) {
    const remainder = (j: number) => {
      let value = gram[4 * i + j];
      for (let k = 0; k < i; k++) value -= factor[4 * k + i] * factor[4 * k + j];
      return value;
    };
    const pivot = Math.sqrt(remainder(i));
    if (!(pivot > noise[i])) continue;
    for (let j = i; j < 4; j++) factor[4 * i + j] = remainder(j) / pivot;
    inverse[5 * i] = 1 / pivot;
    for (let row = 0; row < i; row++) {
      for (let k = row; k < i; k++)
        inverse[4 * row + i] -= (inverse[4 * row + k] * factor[4 * k + i]) / pivot;
    }
  }
  return { factor, inverse };
}
