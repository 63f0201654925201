import type { Random } from '../random.js';
import { bandOf, BandEigensolver } from './band.js';
import type { Blocks } from './blocks.js';
import { cholesky, identity, product } from './cholesky.js';

const COLUMNS = [0, 1, 2, 3];
/** A Ritz pair has converged once its residual is this share of its value; the value's error is the square. */
export const TOLERANCE = 1e-3;
/** Single precision resolves eigenvalues down to this share of the largest. Smaller ones need another run. */
const RANGE = 1e-4;
/** What is left of a vector below this share of its length is rounding error: at first, and once cleaned. */
const NOISE = 2e-6;
const REPEATED_NOISE = 1e-4;

export interface RitzPair {
  readonly value: number;
  readonly residual: number;
  /** Its coordinates in the Lanczos basis. */
  readonly coordinates: Float64Array;
}

/**
 * Block Lanczos on a Gram matrix, in the space orthogonal to the `locked` vectors. It builds an orthonormal
 * basis Q in which the matrix is block tridiagonal, and whose leading eigenpairs approach the matrix's own.
 */
export class Lanczos {
  basis: Float32Array;
  private readonly work: Float32Array;
  private diagonal: Float64Array[] = [];
  private couplings: Float64Array[] = [];
  private locked: readonly Float32Array[] = [];
  /** How many blocks, from the first, odd steps are kept orthogonal to. */
  private prefix = 0;
  /** Whether every step reorthogonalises against the whole basis, which takes twice as long. */
  thorough: boolean;

  constructor(
    private readonly blocks: Blocks,
    private readonly random: Random,
    expected: number,
    private readonly tolerance = TOLERANCE,
  ) {
    this.thorough = expected * blocks.dimension < 50_000;
    // Pages that are never touched cost nothing, so the estimate is generous.
    this.basis = blocks.allocate(Math.min(expected + 80, Math.ceil(blocks.dimension / 4) + 2));
    this.work = blocks.allocate(1);
  }

  /** The leading `wanted` pairs, or as many of them as single precision can resolve in one run. */
  async run(
    wanted: number,
    locked: readonly Float32Array[],
    report: (residual: number) => Promise<unknown>,
  ): Promise<RitzPair[]> {
    this.diagonal = [];
    this.couplings = [];
    this.locked = locked;
    this.prefix = 0;
    this.work.fill(0);
    this.extend(0, new Float64Array(4));
    for (let nextTest = 1.8 * wanted + 8; ;) {
      const exhausted = !this.step();
      const size = 4 * this.diagonal.length;
      // A basis that is no longer orthogonal would never converge. This is over twice as long as any is expected to be.
      if (!this.thorough && size > 8 * wanted + 800) {
        this.thorough = true;
        return this.run(wanted, locked, report);
      }
      if (size < nextTest && !exhausted) continue;

      const solver = new BandEigensolver(bandOf(this.diagonal, this.couplings), Math.min(wanted, size));
      const least = RANGE * solver.value(0);
      let count = Math.min(wanted, size);
      if (!(solver.value(count - 1) > least)) for (count = 0; solver.value(count) > Math.abs(least);) count++;
      const worst = (pairs: RitzPair[]) =>
        Math.max(0, ...pairs.map(({ residual, value }) => residual / value));
      // The last pairs converge last, so the others are worked out only once these pass.
      let pairs = this.pairs(solver, Math.max(0, count - 4), count);
      if (worst(pairs) <= this.tolerance || exhausted) pairs = this.pairs(solver, 0, count);
      await report(worst(pairs));
      if (worst(pairs) <= this.tolerance || exhausted) return pairs;
      // Residuals fall slowly at first, and a test costs as much as a step.
      nextTest = size * (worst(pairs) > 30 * TOLERANCE ? 1.12 : 1.025);
    }
  }

  /** The vectors of pairs from the last run, as blocks. The last block is filled up with zeros. */
  vectors(pairs: readonly RitzPair[]): Float32Array {
    const count = this.diagonal.length;
    const targets = Math.ceil(pairs.length / 4);
    const coefficients = new Float32Array(16 * count * targets);
    pairs.forEach(({ coordinates }, pair) => {
      const start = 16 * count * (pair >> 2) + (pair & 3);
      for (let i = 0; i < coordinates.length; i++) coefficients[start + 4 * i] = coordinates[i];
    });
    const vectors = this.blocks.allocate(targets);
    this.blocks.combine(this.blocks.slice(this.basis, 0, count), coefficients, vectors);
    for (let block = 0; block < targets; block++) this.polish(this.blocks.slice(vectors, block));
    return vectors;
  }

  /** Even a trace of a locked vector, whose eigenvalue may be far larger, would pass for a small eigenvalue. */
  private polish(block: Float32Array): void {
    for (const vectors of this.locked) this.blocks.remove(vectors, block);
  }

  private pairs(solver: BandEigensolver, from: number, to: number): RitzPair[] {
    const coupling = this.couplings.at(-1)!;
    return solver.vectors(from, to, this.random).map((coordinates, i) => {
      const tail = coordinates.subarray(-4);
      const leak = COLUMNS.map((row) =>
        tail.reduce((total, value, c) => total + coupling[4 * row + c] * value, 0),
      );
      return { value: solver.value(from + i), residual: Math.hypot(...leak), coordinates };
    });
  }

  /** Adds a block to the basis. Returns false when the space has no direction left. */
  private step(): boolean {
    const { blocks, work } = this;
    const last = this.diagonal.length;
    blocks.apply(blocks.slice(this.basis, last), work);
    const local = blocks.remove(blocks.slice(this.basis, Math.max(0, last - 1), last + 1), work);
    this.diagonal.push(local.slice(-16));
    const { coupling, alive } = this.extend(last + 1, addSquares(new Float64Array(4), local));
    this.couplings.push(coupling);
    return alive;
  }

  /**
   * Makes `work` orthonormal to the basis and to itself, as block `index`, so that work = block·coupling.
   * `removed` is the squared length already taken from each column. A column that vanishes, as happens when the
   * basis spans an invariant subspace, is replaced by a random one; if that vanishes too it stays zero.
   */
  private extend(index: number, removed: Float64Array): { coupling: Float64Array; alive: boolean } {
    const { blocks, work } = this;
    if ((index + 1) * blocks.size > this.basis.length) {
      const longer = blocks.allocate(Math.ceil(1.5 * index) + 1);
      longer.set(this.basis);
      this.basis = longer;
    }
    const target = blocks.slice(this.basis, index);
    const replaced = new Set<number>();
    let coupling: Float64Array = identity();
    for (let pass = 0; ; pass++) {
      this.reorthogonalize(index, removed, pass > 0);
      const gram = blocks.gram(work);
      const lengths = COLUMNS.map((c) => Math.sqrt(gram[5 * c] + removed[c]));
      const noise = lengths.map((length) => length * (pass === 0 ? NOISE : REPEATED_NOISE));
      const { factor, inverse } = cholesky(gram, noise);
      coupling = product(factor, coupling);
      blocks.combine(work, inverse, target.fill(0));

      const vanished = COLUMNS.filter((c) => factor[5 * c] === 0 && !replaced.has(c));
      // Where most of a column cancelled, its rounding errors have grown with it, and need another pass.
      const inexact = COLUMNS.some((c) => factor[5 * c] > 0 && factor[5 * c] < 0.05 * lengths[c]);
      if (vanished.length === 0 && !inexact) {
        this.polish(target);
        return { coupling, alive: factor.some((value) => value !== 0) };
      }
      work.set(target);
      removed.fill(0);
      for (const column of vanished) {
        replaced.add(column);
        for (let row = 0; row < blocks.dimension; row++) work[4 * row + column] = this.random() - 0.5;
      }
    }
  }

  /**
   * Rounding errors grow along the eigenvectors that have converged, and fastest along the largest, which lie in
   * the first blocks. So even steps clean against the whole basis and note how far the errors reach, and odd
   * steps clean against that prefix alone.
   */
  private reorthogonalize(index: number, removed: Float64Array, again: boolean): void {
    const { blocks, work } = this;
    for (const vectors of this.locked) addSquares(removed, blocks.remove(vectors, work));
    const whole = again || this.thorough || index <= 4 || index % 2 === 0;
    const coefficients = blocks.remove(blocks.slice(this.basis, 0, whole ? index : this.prefix), work);
    addSquares(removed, coefficients);
    if (!whole || again || index < 2) return;
    const previous = this.couplings.at(-1)!;
    const limit = 1e-4 * Math.min(...COLUMNS.map((c) => previous[5 * c]));
    const reach = coefficients.findLastIndex((value) => Math.abs(value) > limit);
    this.prefix = Math.max(this.prefix, (reach >> 4) + 1);
  }
}

/** Adds to each of four sums the squares of that column of `coefficients`. */
function addSquares(sums: Float64Array, coefficients: Float64Array): Float64Array {
  for (let i = 0; i < coefficients.length; i++) sums[i & 3] += coefficients[i] ** 2;
  return sums;
}
