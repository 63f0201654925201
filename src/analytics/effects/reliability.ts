/**
 * How far a robust variance can be trusted. It is a sum of squares, one for each block of documents, so its mean and
 * spread follow from the covariances C of what is squared. They are worked out for errors that are independent (Bell
 * and McCaffrey 2002) and for errors that a whole cluster shares (Imbens and Kolesár 2016).
 */
import { inner } from './vectors.js';

/** For errors of variance 1: the estimate's true variance, tr(C), and the square root of tr(C²). */
export interface Moments {
  readonly variance: number;
  readonly trace: number;
  readonly norm: number;
}

/** Sums up C = diag(d) + UYᵀ + YUᵀ from a row of each at a time, since C itself may be too large to hold. */
export class Covariances {
  private trace = 0;
  private squares = 0;
  private readonly uu: Float64Array;
  private readonly uy: Float64Array;
  private readonly yy: Float64Array;

  constructor(private readonly width: number) {
    this.uu = new Float64Array(width * width);
    this.uy = this.uu.slice();
    this.yy = this.uu.slice();
  }

  /** A `slight` row adds only its entry on the diagonal. */
  add(d: number, u: Float64Array, y: Float64Array, copies: number, slight: boolean): void {
    const diagonal = 2 * inner(u, y);
    this.trace += copies * (d + diagonal);
    this.squares += copies * (slight ? (d + diagonal) ** 2 : d * (d + 2 * diagonal));
    if (slight) return;
    const { uu, uy, yy, width } = this;
    for (let i = 0, at = 0; i < width; i++) {
      const ui = copies * u[i];
      const yi = copies * y[i];
      for (let j = 0; j < width; j++, at++) {
        uu[at] += ui * u[j];
        uy[at] += ui * y[j];
        yy[at] += yi * y[j];
      }
    }
  }

  moments(variance: number): Moments {
    const { uu, uy, yy, width } = this;
    const transposed = uy.map((_, at) => uy[(at % width) * width + Math.floor(at / width)]);
    const squares = this.squares + 2 * inner(uu, yy) + 2 * inner(uy, transposed);
    return { variance, trace: this.trace, norm: Math.sqrt(Math.max(0, squares)) };
  }
}

/**
 * Satterthwaite's degrees of freedom, and the factor by which the variance falls short, where a cluster shares the
 * part `correlation` of each error's variance. Adding the norms overstates that of the sum, which errs on the safe side.
 */
export function reliability(independent: Moments, shared: Moments, correlation: number) {
  const mixed = (name: keyof Moments) => (1 - correlation) * independent[name] + correlation * shared[name];
  return {
    degreesOfFreedom: Math.max(1, (mixed('trace') / mixed('norm')) ** 2),
    shortfall: Math.max(1, mixed('variance') / mixed('trace')),
  };
}
