/** Student's t distribution, for any positive degrees of freedom. */

/** P(|T| > t), which is the regularised incomplete beta function I_x(df/2, 1/2) at x = df/(df + t²). */
export function twoSidedTail(t: number, df: number): number {
  const x = df / (df + t * t);
  const y = 1 / (1 + df / (t * t));
  // The continued fraction converges quickly only on one side of the mean.
  return x < (df + 2) / (df + 5) ? incompleteBeta(x, y, df / 2, 0.5) : 1 - incompleteBeta(y, x, 0.5, df / 2);
}

/** The t that a 95% interval reaches to. The tail is convex, so Newton's method rises to it from the normal's. */
export function critical95(df: number): number {
  let t = 1.9599;
  for (let step = 1; step > 1e-9 * t; t += step) {
    const density =
      Math.exp((-(df + 1) / 2) * Math.log1p((t * t) / df) - logBeta(df / 2, 0.5)) / Math.sqrt(df);
    step = (twoSidedTail(t, df) - 0.05) / (2 * density);
  }
  return t;
}

/** I_x(a, b) with y = 1 − x, by the continued fraction of DLMF 8.17.22, evaluated by Lentz's method. */
function incompleteBeta(x: number, y: number, a: number, b: number): number {
  let fraction = 1;
  let numerator = 1;
  let denominator = 0;
  for (let i = 1, change = 0; Math.abs(change - 1) > 1e-14 && i < 10_000; i++) {
    const m = i >> 1;
    const term = (x * (i % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m))) / ((a + i - 1) * (a + i));
    denominator = 1 / (1 + term * denominator);
    numerator = 1 + term / numerator;
    change = numerator * denominator;
    fraction *= change;
  }
  return Math.exp(a * Math.log(x) + b * Math.log(y) - logBeta(a, b)) / (a * fraction);
}

const logBeta = (a: number, b: number) => logGamma(a) + logGamma(b) - logGamma(a + b);

/** Stirling's series, which from 15 on is good to 13 digits. */
function logGamma(x: number): number {
  if (x < 15) return logGamma(x + 1) - Math.log(x);
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5) - 1 / (1680 * x ** 7);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + series;
}
