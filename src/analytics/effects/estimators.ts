/**
 * The weight of each residual in each standard error. It follows Bell and McCaffrey (2002): residuals are scaled up by
 * (I − H)^(−1/2), which is known as HC2, or with clusters as CR2.
 */
import { Matrix, SVD } from 'ml-matrix';
import { sum } from '../../math/matrix.js';
import { pacer } from '../../pacer.js';
import { NOTHING, type Design } from './design.js';
import { Covariances, type Moments } from './reliability.js';
import { addScaled, combine, gramOf, inner } from './vectors.js';

export interface Estimator {
  /** The estimate is this vector times the coefficients. */
  readonly direction: Float64Array;
  /** The weight of each cell's residuals in the standard error. */
  readonly weights: Float64Array;
  /** False if the estimate hangs on a single document or cluster, which shows nothing of how such ones vary. */
  readonly testable: boolean;
  readonly independent: Moments;
  readonly shared: Moments;
}

/** An estimate gets no standard error if more than this part of its variance leaves no residual to measure it by. */
const MAX_UNSEEN = 0.01;
/** A block with less leverage hardly moves the fit, so its residuals are taken as independent of other blocks'. */
const SLIGHT_LEVERAGE = 0.01;

/**
 * Block g gives its residuals the weights a = Q_g·(I − Q_gᵀQ_g)^(−1/2)·direction. Let u = Q_gᵀa, and m = Q_gᵀ1. The
 * blocks' weighted residuals then have the covariances diag(|a|²) − UUᵀ if errors are independent, and BBᵀ with
 * B = diag(Σa) − UMᵀ if a cluster shares one error.
 */
export async function estimatorsOf({ cells, blocks, clustered, directions }: Design): Promise<Estimator[]> {
  const width = directions[0].length;
  const partials = directions.map((direction) => ({
    direction,
    weights: new Float64Array(cells.length),
    independent: new Covariances(width),
    shared: new Covariances(width),
    unseen: 0,
  }));
  const rowsOf = (block: readonly number[]) => block.map((cell) => cells[cell].row);
  const sizesOf = (block: readonly number[]) =>
    block.map((cell) => (clustered ? cells[cell].documents.length : 1));
  const totals = clustered
    ? blocks.map((block) => combine(rowsOf(block), Float64Array.from(sizesOf(block))))
    : [];
  const totalsGram = await gramOf(totals, width, () => 1);
  const scaled = new Float64Array(width);
  const overlap = new Float64Array(width);
  const partner = new Float64Array(width);
  const pace = pacer();
  for (const [place, block] of blocks.entries()) {
    const rows = rowsOf(block);
    const sizes = sizesOf(block);
    const copies = clustered ? 1 : cells[block[0]].documents.length;
    const axes = leverages(rows, sizes);
    const slight = sum(axes.map(({ leverage }) => leverage)) < SLIGHT_LEVERAGE;
    for (const partial of partials) {
      scaled.set(partial.direction);
      for (const { axis, leverage } of axes) {
        const along = inner(axis, partial.direction);
        const fitted = leverage > 1 - NOTHING;
        if (fitted) partial.unseen += along ** 2;
        addScaled(scaled, axis, along * (fitted ? -1 : 1 / Math.sqrt(1 - leverage) - 1));
      }
      overlap.fill(0);
      let square = 0;
      let total = 0;
      for (let i = 0; i < rows.length; i++) {
        const weight = inner(rows[i], scaled);
        partial.weights[block[i]] = weight;
        square += sizes[i] * weight * weight;
        total += sizes[i] * weight;
        addScaled(overlap, rows[i], sizes[i] * weight);
      }
      addScaled(partner.fill(0), overlap, -0.5);
      partial.independent.add(square, overlap, partner, copies, slight);
      if (!clustered) continue;
      for (let i = 0; i < width; i++)
        partner[i] = inner(totalsGram[i], overlap) / 2 - total * totals[place][i];
      partial.shared.add(total * total, overlap, partner, 1, slight);
    }
    await pace();
  }
  return partials.map(({ direction, weights, independent, shared, unseen }) => ({
    direction,
    weights,
    testable: unseen <= MAX_UNSEEN * inner(direction, direction),
    independent: independent.moments(inner(direction, direction)),
    shared: shared.moments(inner(direction, combine(totalsGram, direction))),
  }));
}

/** The eigenvectors and eigenvalues of Q_gᵀQ_g, in which each of `rows` stands for `sizes` documents. */
function leverages(rows: readonly Float64Array[], sizes: readonly number[]) {
  if (rows.length === 1) {
    const square = inner(rows[0], rows[0]);
    return [{ axis: combine(rows, Float64Array.of(1 / Math.sqrt(square))), leverage: sizes[0] * square }];
  }
  const weighted = new Matrix(rows).mulColumnVector(sizes.map(Math.sqrt));
  const { diagonal, rightSingularVectors } = new SVD(weighted, { autoTranspose: true });
  return diagonal.map((value, i) => ({
    axis: new Float64Array(rightSingularVectors.getColumn(i)),
    leverage: value ** 2,
  }));
}
