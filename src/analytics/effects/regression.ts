/** The half of a regression that reads the shares: least squares for all topics at once, in two passes. */
import { sum } from '../../math/matrix.js';
import { critical95, twoSidedTail } from '../../math/student.js';
import { pacer } from '../../pacer.js';
import { inverse } from '../shares.js';
import { Powers, skewAllowance } from '../uncertainty.js';
import type { Design } from './design.js';
import type { Estimator } from './estimators.js';
import { reliability } from './reliability.js';
import { addScaled, combine, inner } from './vectors.js';

/** All but the estimate is null where the data cannot show how uncertain it is. */
export interface Inference {
  readonly estimate: number;
  readonly standardError: number | null;
  readonly degreesOfFreedom: number | null;
  readonly low: number | null;
  readonly high: number | null;
  readonly pValue: number | null;
}

/** The shares of the documents. The next call of `of` may overwrite its result. */
export interface Responses {
  readonly topics: number;
  of(document: number): ArrayLike<number>;
}

/** Shares have single precision, so a smaller error than this is their rounding and no evidence. */
const LEAST_ERROR = 1e-7;
/** Some of each error is always a document's own, or a comparison within clusters would have no variance at all. */
const MOST_SHARED = 0.9;
/** After this many documents, a loop checks whether other requests should have their turn. */
const STRIDE = 256;

/** For each estimator, what it finds for each topic. */
export async function regress(
  design: Design,
  estimators: readonly Estimator[],
  responses: Responses,
): Promise<Inference[][]> {
  const coefficients = await leastSquares(design, responses);
  const { variances, powers, correlations } = await residualsOf(design, estimators, responses, coefficients);
  const pace = pacer();
  const results: Inference[][] = [];
  for (const [place, { direction, testable, independent, shared }] of estimators.entries()) {
    const weights = new Powers();
    for (const { row, documents } of design.cells) weights.add(inner(row, direction), documents.length);
    const least = LEAST_ERROR * Math.sqrt(weights.squares);
    const infer = (estimate: number, k: number): Inference => {
      if (!testable)
        return { estimate, standardError: null, degreesOfFreedom: null, low: null, high: null, pValue: null };
      const variance = variances[place][k];
      const { degreesOfFreedom, shortfall } = reliability(independent, shared, correlations[k]);
      const allowance = skewAllowance(variance, weights, powers[k].heavySquare);
      const error = Math.max(least, Math.sqrt(shortfall * variance + allowance));
      const margin = critical95(degreesOfFreedom) * error;
      return {
        estimate,
        standardError: Math.sqrt(variance),
        degreesOfFreedom,
        low: estimate - margin,
        high: estimate + margin,
        pValue: twoSidedTail(estimate / error, degreesOfFreedom),
      };
    };
    results.push(Array.from(combine(coefficients, direction), infer));
    await pace();
  }
  return results;
}

/** Qᵀ·shares: for each column of the design, its coefficient for each topic. */
async function leastSquares({ cells }: Design, { topics, of }: Responses): Promise<Float64Array[]> {
  const coefficients = Array.from(cells[0].row, () => new Float64Array(topics));
  const totals = new Float64Array(topics);
  const pace = pacer();
  let seen = 0;
  for (const { documents, row } of cells) {
    totals.fill(0);
    for (const document of documents) {
      const shares = of(document);
      for (let k = 0; k < topics; k++) totals[k] += shares[k];
      if (++seen % STRIDE === 0) await pace();
    }
    for (let column = 0; column < row.length; column++) addScaled(coefficients[column], totals, row[column]);
  }
  return coefficients;
}

/** Each estimator's variance for each topic, the powers of each topic's residuals, and the part of them that clusters share. */
async function residualsOf(
  { cells, blocks, clustered }: Design,
  estimators: readonly Estimator[],
  { topics, of }: Responses,
  coefficients: readonly Float64Array[],
) {
  const zeros = () => new Float64Array(topics);
  const variances = estimators.map(zeros);
  const powers = Array.from({ length: topics }, () => new Powers());
  const between = zeros();
  // Residuals are summed within a cluster before they are squared. Independent ones are squared at once.
  const sums = zeros();
  const fitted = zeros();
  const blockSums = zeros();
  const scores = estimators.map(zeros);
  const pace = pacer();
  let seen = 0;
  for (const block of blocks) {
    for (const cell of block) {
      combine(coefficients, cells[cell].row, fitted);
      sums.fill(0);
      for (const document of cells[cell].documents) {
        addResiduals(of(document), fitted, powers, sums, clustered);
        if (++seen % STRIDE === 0) await pace();
      }
      if (clustered) addScaled(blockSums, sums, 1);
      estimators.forEach(({ weights }, place) => {
        if (clustered) addScaled(scores[place], sums, weights[cell]);
        else addScaled(variances[place], sums, weights[cell] ** 2);
      });
    }
    if (!clustered) continue;
    const size = sum(block.map((cell) => cells[cell].documents.length));
    for (let k = 0; k < topics; k++) between[k] += blockSums[k] ** 2 / size;
    blockSums.fill(0);
    scores.forEach((score, place) => {
      for (let k = 0; k < topics; k++) variances[place][k] += score[k] ** 2;
      score.fill(0);
    });
  }
  const correlations = between.map((squares, k) =>
    Math.min(MOST_SHARED, squares * inverse(powers[k].squares)),
  );
  return { variances, powers, correlations };
}

function addResiduals(
  shares: ArrayLike<number>,
  fitted: Float64Array,
  powers: Powers[],
  sums: Float64Array,
  signed: boolean,
): void {
  for (let k = 0; k < fitted.length; k++) {
    const residual = shares[k] - fitted[k];
    powers[k].add(residual);
    sums[k] += signed ? residual : residual * residual;
  }
}
