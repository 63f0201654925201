/**
 * Most documents have almost none of a topic and a few have much. A small group often holds none of those few by
 * chance, and its mean then looks both low and precise. So intervals and tests allow for heavy documents that the
 * group might have held, as Agresti and Coull's interval for a proportion adds two successes.
 */
import { critical95 } from '../math/student.js';

const UNSEEN = 2;
/** The fourth moment of a normal distribution, whose tails a t distribution already allows for. */
const NORMAL_KURTOSIS = 3;

/** The sums of the squares and of the fourth powers of some numbers. */
export class Powers {
  squares = 0;
  fourths = 0;

  add(value: number, count = 1): void {
    const square = value * value;
    this.squares += count * square;
    this.fourths += count * square * square;
  }

  /** The mean square, weighted by itself: the size of the squares that make up most of their sum. */
  get heavySquare(): number {
    return this.squares > 0 ? this.fourths / this.squares : 0;
  }
}

/**
 * What to add to the `variance` of a weighted sum, given its `weights` and the heavy square of the residuals in all
 * the data. It vanishes where the variance already shows such residuals, and as the sample grows.
 */
export function skewAllowance(variance: number, weights: Powers, heavySquare: number): number {
  if (weights.squares === 0) return 0;
  return (
    UNSEEN * weights.heavySquare * Math.max(0, heavySquare - (NORMAL_KURTOSIS * variance) / weights.squares)
  );
}

/** The 95% intervals of mean shares, from the sums of their squares over `count` documents. */
export function meanIntervals(
  count: number,
  means: Float64Array,
  squares: Float64Array,
  heavySquares: Float64Array,
) {
  const weights = new Powers();
  weights.add(1 / count, count);
  const critical = count > 1 ? critical95(count - 1) : 0;
  const margins = means.map((mean, k) => {
    if (count < 2) return 1;
    const variance = Math.max(0, squares[k] / count - mean ** 2) / (count - 1);
    return critical * Math.sqrt(variance + skewAllowance(variance, weights, heavySquares[k]));
  });
  return {
    lows: means.map((mean, k) => Math.max(0, mean - margins[k])),
    highs: means.map((mean, k) => Math.min(1, mean + margins[k])),
  };
}

/** Benjamini and Hochberg's adjustment: of the tests that come out under q, a share of about q or less are false. */
export function adjustedForMany(pValues: readonly (number | null)[]): (number | null)[] {
  const adjusted = [...pValues];
  const order = [...pValues.keys()]
    .filter((i) => pValues[i] !== null)
    .sort((a, b) => pValues[b]! - pValues[a]!);
  let least = 1;
  order.forEach((i, above) => {
    least = Math.min(least, (pValues[i]! * order.length) / (order.length - above));
    adjusted[i] = least;
  });
  return adjusted;
}
