/** Short vectors in double precision. These loops see one type of array, which makes them several times as fast as general ones. */
import { inRowBlocks } from '../../math/row-blocks.js';

export function inner(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function addScaled(total: Float64Array, vector: Float64Array, scale: number): void {
  for (let i = 0; i < vector.length; i++) total[i] += scale * vector[i];
}

/** Writes the sum of `vectors`, each times its weight, to `total`. */
export function combine(
  vectors: readonly Float64Array[],
  weights: Float64Array,
  total = new Float64Array(vectors[0].length),
): Float64Array {
  total.fill(0);
  for (let i = 0; i < weights.length; i++) if (weights[i] !== 0) addScaled(total, vectors[i], weights[i]);
  return total;
}

/** The rows of Σ count·row·rowᵀ. Telling collinear fields needs more precision than `crossProducts` has. */
export async function gramOf(
  rows: readonly Float64Array[],
  width: number,
  countOf: (row: number) => number,
): Promise<Float64Array[]> {
  const gram = Array.from({ length: width }, () => new Float64Array(width));
  await inRowBlocks({ rows: rows.length, columns: width * width }, (from, to) => {
    for (let i = from; i < to; i++)
      for (let a = 0; a < width; a++)
        if (rows[i][a] !== 0) addScaled(gram[a], rows[i], rows[i][a] * countOf(i));
  });
  // Rounding leaves the two triangles a little apart, and decompositions ask for exact symmetry.
  return gram.map((row, a) => row.map((entry, b) => (b > a ? gram[b][a] : entry)));
}
