import { dot } from '../matrix.js';
import type { Random } from '../random.js';

/** Row i keeps the five entries (i, i) to (i + 4, i). */
const WIDTH = 5;

/**
 * The leading eigenpairs of a symmetric matrix with four diagonals on each side, by bisection and inverse
 * iteration. Both rest on one factorisation, T − shift·I = LDLᵀ, which takes time linear in the size.
 */
export class BandEigensolver {
  private readonly size: number;
  /** Column i of L below its diagonal, after 1/Dᵢ. */
  private readonly factor: Float64Array;
  /** Bounds on the eigenvalues, largest first. Every count tightens all that it can. */
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;
  private readonly norm: number;

  constructor(
    private readonly band: Float64Array,
    wanted: number,
  ) {
    this.size = band.length / WIDTH;
    this.factor = new Float64Array(band.length);
    // An irregular multiple of Gershgorin's bound, so that no midpoint falls on a round eigenvalue.
    this.norm = 9.0731 * band.reduce((largest, value) => Math.max(largest, Math.abs(value)), 1e-300);
    this.lower = new Float64Array(wanted).fill(-this.norm / 3);
    this.upper = new Float64Array(wanted).fill(this.norm);
  }

  /** The eigenvalue of that rank, where 0 is the largest. */
  value(rank: number): number {
    const { lower, upper } = this;
    while (upper[rank] - lower[rank] > 1e-8 * Math.abs(upper[rank]) + 1e-15 * this.norm) {
      const shift = (lower[rank] + upper[rank]) / 2;
      const above = this.factorize(shift);
      for (let i = Math.min(above, lower.length) - 1; i >= 0 && lower[i] < shift; i--) lower[i] = shift;
      for (let i = above; i < upper.length && upper[i] > shift; i++) upper[i] = shift;
    }
    return (lower[rank] + upper[rank]) / 2;
  }

  /** The unit eigenvectors of the ranks from `from` up to `to`. Those of a repeated value come out orthogonal. */
  vectors(from: number, to: number, random: Random): Float64Array[] {
    const found: Float64Array[] = [];
    for (let rank = from, cluster = from; rank < to; rank++) {
      const value = this.value(rank);
      if (rank > from && this.value(rank - 1) - value > 1e-5 * Math.abs(value)) cluster = rank;
      // Just outside the eigenvalue, the shift favours no member of a tight cluster enough to drown the rest.
      this.factorize(value + 2e-8 * Math.abs(value) + 2e-15 * this.norm);
      const vector = new Float64Array(this.size + WIDTH);
      for (let i = 0; i < this.size; i++) vector[i] = random() - 0.5;
      for (let pass = 0; pass < 3; pass++) {
        this.solve(vector);
        for (const other of found.slice(cluster - from)) {
          const overlap = dot(other, vector);
          for (let i = 0; i < this.size; i++) vector[i] -= overlap * other[i];
        }
        const scale = 1 / Math.sqrt(dot(vector, vector));
        for (let i = 0; i < this.size; i++) vector[i] *= scale;
      }
      found.push(vector.subarray(0, this.size));
    }
    return found;
  }

  /** Factorises T − shift·I, and returns how many eigenvalues lie above the shift (Sylvester's law of inertia). */
  private factorize(shift: number): number {
    const { band, factor } = this;
    const tiny = 1e-18 * this.norm;
    let above = 0;
    // What earlier pivots have taken from the 4 × 4 corner that comes next; `t21` is its entry (2, 1).
    let t00 = 0, t10 = 0, t20 = 0, t30 = 0, t11 = 0, t21 = 0, t31 = 0, t22 = 0, t32 = 0, t33 = 0; // prettier-ignore
    for (let i = 0; i < band.length; i += WIDTH) {
      const pivot = band[i] - shift - t00;
      if (pivot > 0) above++;
      const inverse = 1 / (Math.abs(pivot) > tiny ? pivot : pivot > 0 ? tiny : -tiny);
      const a1 = band[i + 1] - t10, a2 = band[i + 2] - t20, a3 = band[i + 3] - t30, a4 = band[i + 4]; // prettier-ignore
      const l1 = a1 * inverse, l2 = a2 * inverse, l3 = a3 * inverse, l4 = a4 * inverse; // prettier-ignore
      t00 = t11 + l1 * a1;
      t10 = t21 + l2 * a1;
      t20 = t31 + l3 * a1;
      t30 = l4 * a1;
      t11 = t22 + l2 * a2;
      t21 = t32 + l3 * a2;
      t31 = l4 * a2;
      t22 = t33 + l3 * a3;
      t32 = l4 * a3;
      t33 = l4 * a4;
      factor[i] = inverse;
      factor[i + 1] = l1;
      factor[i + 2] = l2;
      factor[i + 3] = l3;
      factor[i + 4] = l4;
    }
    return above;
  }

  /** x ← (LDLᵀ)⁻¹x. `x` has zeros past its end, so the last rows need no special case. */
  private solve(x: Float64Array): void {
    const { factor, size } = this;
    for (let i = 0; i < size; i++) {
      for (let j = 1; j < WIDTH; j++) x[i + j] -= factor[WIDTH * i + j] * x[i];
    }
    for (let i = size - 1; i >= 0; i--) {
      let value = x[i] * factor[WIDTH * i];
      for (let j = WIDTH - 1; j > 0; j--) value -= factor[WIDTH * i + j] * x[i + j];
      x[i] = value;
    }
  }
}

/** The band of the block tridiagonal matrix with these diagonal blocks and upper triangular couplings. */
export function bandOf(diagonal: readonly Float64Array[], couplings: readonly Float64Array[]): Float64Array {
  const band = new Float64Array(4 * WIDTH * diagonal.length);
  diagonal.forEach((block, b) => {
    for (let column = 0; column < 4; column++) {
      const start = WIDTH * (4 * b + column) - column;
      for (let row = column; row < 4; row++)
        band[start + row] = (block[4 * row + column] + block[4 * column + row]) / 2;
      if (b + 1 < diagonal.length)
        for (let row = 0; row <= column; row++) band[start + 4 + row] = couplings[b][4 * row + column];
    }
  });
  return band;
}
