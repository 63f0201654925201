import { denseMatrix, rowOf, type DenseMatrix, type SparseMatrix } from '../matrix.js';
import { seededRandom, type Random } from '../random.js';
import { threadsFor } from '../workspace.js';
import { Blocks, kernel } from './blocks.js';
import { Lanczos, TOLERANCE, type RitzPair } from './lanczos.js';

/** A singular value below this share of the largest is zero as far as single precision can tell. */
const RANK_TOLERANCE = 2e-6;
const LEAKAGE_MARGIN = 10;
/** Up to this many cells, a whole decomposition in double precision takes about 2 ms. At 30,000 it takes 20, and Lanczos 2. */
const SMALL_CELLS = 1024;

/** A matrix as the product left × values × rightᵀ. */
export interface Svd {
  readonly left: DenseMatrix;
  readonly values: Float64Array;
  readonly right: DenseMatrix;
}

export interface SvdRun {
  readonly threads: number;
  /** Hears how far the wanted values are from converged, each time that is tested. */
  report(progress: { residual: number }): Promise<unknown>;
}

/** Eigenvectors of the Gram matrix, as blocks, with their eigenvalues. */
interface Round {
  readonly vectors: Float32Array;
  readonly values: number[];
}

/** The `count` leading singular triplets. Past the matrix's rank, values and vectors are zero. */
export function truncatedSvd(matrix: SparseMatrix, count: number, seed: number, run: SvdRun): Promise<Svd> {
  if (matrix.rows * matrix.columns <= SMALL_CELLS) return smallSvd(matrix, count, run);
  return kernel.borrow(threadsOf(matrix, count, run), async (space) => {
    const blocks = new Blocks(space, matrix);
    const random = seededRandom(seed);
    const lanczos = new Lanczos(blocks, random, count);
    for (;;) {
      const rounds = await findEigenvectors(blocks, lanczos, count, run);
      const error = errorOf(blocks, rounds, random);
      if (error <= TOLERANCE) {
        blocks.recycle(lanczos.basis);
        const { left, values, right } = completeTriplets(blocks, rounds, count);
        await space.dismissHelpers();
        return { left: copied(left), values, right: copied(right) };
      }
      if (lanczos.thorough)
        throw new Error(`the decomposition failed its own check, by ${error.toPrecision(2)}`);
      lanczos.thorough = true;
    }
  });
}

async function smallSvd(matrix: SparseMatrix, count: number, run: SvdRun): Promise<Svd> {
  const { SVD } = await import('ml-matrix');
  const cells = Array.from({ length: matrix.rows }, (_, row) => Array.from(rowOf(matrix, row)));
  const { diagonal, leftSingularVectors, rightSingularVectors } = new SVD(cells, { autoTranspose: true });
  const left = denseMatrix(matrix.rows, count);
  const right = denseMatrix(matrix.columns, count);
  const values = new Float64Array(count);
  for (let k = 0; k < count && diagonal[k] > RANK_TOLERANCE * diagonal[0]; k++) {
    const loadings = rightSingularVectors.getColumn(k);
    const sign = -Math.min(...loadings) > Math.max(...loadings) ? -1 : 1;
    values[k] = diagonal[k];
    leftSingularVectors.getColumn(k).forEach((value, row) => (left.values[row * count + k] = sign * value));
    loadings.forEach((value, row) => (right.values[row * count + k] = sign * value));
  }
  await run.report({ residual: 0 });
  return { left, values, right };
}

/**
 * About the `count` leading eigenpairs of AᵀA, from one short run, for a matrix with no fewer rows than columns. The
 * first are accurate and the last are blurred, which does for finding the space that they span.
 */
export function roughEigenvectors(
  matrix: SparseMatrix,
  count: number,
  seed: number,
  run: SvdRun,
): Promise<{ values: number[]; vectors: DenseMatrix }> {
  return kernel.borrow(threadsOf(matrix, count, run), async (space) => {
    const blocks = new Blocks(space, matrix);
    const lanczos = new Lanczos(blocks, seededRandom(seed), count, Infinity);
    const pairs = await lanczos.run(count, [], (residual) => run.report({ residual }));
    const vectors = lanczos.vectors(pairs);
    const lanes = pairs.map((_, k) => ({ lane: blocks.slice(vectors, k >> 2).subarray(k % 4), scale: 1 }));
    return {
      values: pairs.map(({ value }) => value),
      vectors: copied(blocks.gather(lanes, blocks.dimension, lanes.length)),
    };
  });
}

const threadsOf = ({ rows, columns, values }: SparseMatrix, count: number, { threads }: SvdRun) =>
  threadsFor(count * (6 * values.length + 12 * count * Math.min(rows, columns)), threads);

const copied = (matrix: DenseMatrix): DenseMatrix => ({ ...matrix, values: matrix.values.slice() });

/**
 * One run usually finds everything. It can miss values far below the largest, and all but four copies of a
 * repeated value, so in those cases further runs search the space that the vectors found so far leave.
 */
async function findEigenvectors(
  blocks: Blocks,
  lanczos: Lanczos,
  count: number,
  run: SvdRun,
): Promise<Round[]> {
  const rounds: Round[] = [];
  const found: number[] = [];
  for (let wanted = count, doubtful = false, noise = 0; ;) {
    const locked = rounds.map(({ vectors }) => vectors);
    const pairs = await lanczos.run(wanted, locked, (residual) => run.report({ residual }));
    const bar = Math.max((found[count - 1] ?? 0) * (1 + 1e-4), noise);
    const gained = pairs.filter(({ value }) => value > bar);
    if (gained.length === 0) return rounds;

    const values = gained.map(({ value }) => value);
    rounds.push({ vectors: lanczos.vectors(gained), values });
    found.push(...values);
    found.sort((a, b) => b - a);
    doubtful ||= hasFourCopies(gained, found[count - 1] ?? 0);
    if (found.length >= blocks.dimension || (found.length >= count && !doubtful)) return rounds;
    wanted = Math.max(count - found.length, Math.min(2 * gained.length, 16));
    // What a later run finds below this is no eigenvalue: it is the error of these vectors, with a margin, or rounding.
    const rounding = values[0] * RANK_TOLERANCE ** 2;
    noise += LEAKAGE_MARGIN * leakage(blocks, rounds.at(-1)!) + rounding;
  }
}

/** Σ residual²/value: the most that the errors of these vectors can pass for an eigenvalue of what they leave. */
function leakage(blocks: Blocks, { vectors, values }: Round): number {
  const work = blocks.allocate(1);
  let total = 0;
  for (let first = 0; first < values.length; first += 4) {
    blocks.apply(blocks.slice(vectors, first / 4), work);
    blocks.remove(vectors, work);
    const squares = blocks.gram(work);
    values.slice(first, first + 4).forEach((value, c) => (total += squares[5 * c] / value));
  }
  return total;
}

/** Whether four values above `least` are too close for their residuals to tell them apart. */
function hasFourCopies(pairs: readonly RitzPair[], least: number): boolean {
  return pairs.slice(3).some((last, i) => {
    const blur = Math.max(...pairs.slice(i, i + 4).map(({ residual }) => residual)) + 2e-5 * last.value;
    return last.value > least * (1 + 1e-4) && pairs[i].value - last.value <= blur;
  });
}

/** From each eigenvector v: σ = ‖Av‖ and u = Av/σ. The matrices lie in the workspace. */
function completeTriplets(blocks: Blocks, rounds: readonly Round[], count: number): Svd {
  const triplets = rounds.flatMap(({ vectors, values }) =>
    Array.from({ length: vectors.length / blocks.size }, (_, b) => {
      const block = blocks.slice(vectors, b);
      const image = blocks.imageOf(block);
      const squares = blocks.gram(block);
      const imageSquares = blocks.gram(image);
      return values.slice(4 * b, 4 * b + 4).map((value, c) => {
        const length = Math.sqrt(squares[5 * c]);
        const imageLength = Math.sqrt(imageSquares[5 * c]);
        const sign = leadingSign(blocks.transposed ? image : block, c);
        const near = { lane: block.subarray(c), scale: sign / length };
        const far = { lane: image.subarray(c), scale: sign / imageLength };
        return { value, strength: imageLength / length, near, far };
      });
    }).flat(),
  );
  triplets.sort((a, b) => b.value - a.value).splice(count);

  // Copies of one value differ in their last digits, which must not disturb the order.
  const strengths = new Float64Array(count);
  triplets.forEach(({ strength }, k) => (strengths[k] = Math.min(strength, strengths[k - 1] ?? Infinity)));
  const near = blocks.gather(
    triplets.map(({ near }) => near),
    blocks.dimension,
    count,
  );
  const far = blocks.gather(
    triplets.map(({ far }) => far),
    blocks.otherDimension,
    count,
  );
  return blocks.transposed
    ? { left: near, values: strengths, right: far }
    : { left: far, values: strengths, right: near };
}

/** The sign of a column's largest entry. Making it positive settles which way a topic points. */
function leadingSign(block: Float32Array, column: number): number {
  let highest = 0;
  let lowest = 0;
  for (let i = column; i < block.length; i += 4) {
    if (block[i] > highest) highest = block[i];
    if (block[i] < lowest) lowest = block[i];
  }
  return -lowest > highest ? -1 : 1;
}

/**
 * Tests all the vectors V at once, on random mixes x of them. The largest entry of (VᵀV − I)·x is about their worst
 * overlap, and what AᵀA·VΛ⁻¹x has outside V is about their worst relative residual.
 */
function errorOf(blocks: Blocks, rounds: readonly Round[], random: Random): number {
  const probe = blocks.allocate(1);
  const scaled = blocks.allocate(1);
  const work = blocks.allocate(1);
  const mixes = rounds.map(({ vectors, values }) => {
    const mix = new Float64Array((16 * vectors.length) / blocks.size);
    for (let i = 0; i < 4 * values.length; i++) mix[i] = random() - 0.5;
    blocks.combine(vectors, mix, probe);
    blocks.combine(
      vectors,
      mix.map((share, i) => share && share / values[i >> 2]),
      scaled,
    );
    return mix;
  });
  const overlaps = rounds.flatMap(({ vectors }, r) => [
    ...blocks.project(vectors, probe).map((value, i) => value - mixes[r][i]),
  ]);
  blocks.apply(scaled, work);
  // An error along a far larger eigenvector swells in the product, though it hardly moves a vector. Two passes remove it.
  for (const { vectors } of [...rounds, ...rounds]) blocks.remove(vectors, work);
  const residual = Math.sqrt(Math.max(...blocks.gram(work)));
  return overlaps.reduce((worst, overlap) => Math.max(worst, Math.abs(overlap)), residual / 10);
}
