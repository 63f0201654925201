// The E-step of a mixture model, for one document. Rows of θ and φ are `width` floats, padded with zeros.
import { Floats, Sparse } from '../../../math/assembly/arrays';
import { addFour, dotFour, logarithm, rowAt, vectorBefore, zero } from '../../../math/assembly/simd';

/**
 * With s = θ·φ_w and r = weight/s for each term w of the document, sets `pull` to Σ r·φ_w, so that θ∘pull holds
 * the expected topic counts. p(z|d,w) is never stored. Given `ratios`, it also leaves each r there, and returns
 * Σ weight·ln s.
 */
export function expect(
  matrix: Sparse,
  row: i32,
  theta: Floats,
  phi: Floats,
  width: i32,
  pull: Floats,
  ratios: Floats | null,
): f64 {
  const indices = matrix.indices;
  const end = matrix.offsets[row + 1];
  let likelihood = f64x2.splat(0);
  for (let k = 0; k < width; k += 4) pull.setVector(k, zero());
  for (let i = matrix.offsets[row]; i < end; i += 4) {
    const a = rowAt(phi, width, indices, i, end);
    const b = rowAt(phi, width, indices, i + 1, end);
    const c = rowAt(phi, width, indices, i + 2, end);
    const d = rowAt(phi, width, indices, i + 3, end);
    const weights = vectorBefore(matrix.values, i, end);
    const probabilities = f32x4.pmax(dotFour(theta, a, b, c, d, width), f32x4.splat(1e-25));
    const ratio = f32x4.div(weights, probabilities);
    addFour(pull, ratio, a, b, c, d, width);
    if (ratios) {
      ratios.setVector(i - matrix.offsets[row], ratio);
      const terms = f32x4.mul(weights, logarithm(probabilities));
      const upper = v128.shuffle<f32>(terms, terms, 2, 3, 2, 3);
      likelihood = f64x2.add(
        likelihood,
        f64x2.add(f64x2.promote_low_f32x4(terms), f64x2.promote_low_f32x4(upper)),
      );
    }
  }
  return f64x2.extract_lane(likelihood, 0) + f64x2.extract_lane(likelihood, 1);
}
