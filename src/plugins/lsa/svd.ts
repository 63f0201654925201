import { denseMatrix, type SparseMatrix } from '../../math/matrix.js';
import { seededRandom, type Random } from '../../math/random.js';
import { threadsFor } from '../../math/workspace.js';
import type { Factors, FitContext } from '../contract.js';
import { Blocks, kernel } from './blocks.js';
import { Lanczos, TOLERANCE, type RitzPair } from './lanczos.js';

/** A singular value below this share of the largest is zero as far as single precision can tell. */
const RANK_TOLERANCE = 2e-6;

/** Eigenvectors of the Gram matrix, as blocks, with their eigenvalues. */
interface Round {
  readonly vectors: Float32Array;
  readonly values: number[];
}

/** The `count` leading singular triplets. Past the matrix's rank, values and vectors are zero. */
export function truncatedSvd(
  matrix: SparseMatrix,
  count: number,
  seed: number,
  context: FitContext,
): Promise<Factors> {
  const work = count * (6 * matrix.values.length + 12 * count * Math.min(matrix.rows, matrix.columns));
  return kernel.borrow(threadsFor(work, context.threads), async (space) => {
    const blocks = new Blocks(space, matrix);
    const random = seededRandom(seed);
    const lanczos = new Lanczos(blocks, random, count);
    lanczos.thorough = count * blocks.dimension < 50_000;
    for (;;) {
      const rounds = await findEigenvectors(blocks, lanczos, count, context);
      const { factors, residual } = completeTriplets(blocks, rounds, count);
      const error = Math.max(residual / 10, orthogonalityError(blocks, rounds, random));
      if (error <= TOLERANCE) return factors;
      if (lanczos.thorough)
        throw new Error(`the decomposition failed its own check, by ${error.toPrecision(2)}`);
      lanczos.thorough = true;
    }
  });
}

/**
 * One run usually finds everything. It can miss values far below the largest, and all but four copies of a
 * repeated value, so in those cases further runs search the space that the vectors found so far leave.
 */
async function findEigenvectors(
  blocks: Blocks,
  lanczos: Lanczos,
  count: number,
  context: FitContext,
): Promise<Round[]> {
  const rounds: Round[] = [];
  const found: number[] = [];
  for (let wanted = count, doubtful = false, noise = 0; ;) {
    const locked = rounds.map(({ vectors }) => vectors);
    const pairs = await lanczos.run(wanted, locked, (residual) => context.report({ residual }));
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
    noise += 10 * leakage(blocks, rounds.at(-1)!) + values[0] * RANK_TOLERANCE ** 2;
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

/** From each eigenvector v: σ = ‖Av‖, u = Av/σ, and the true residual ‖AᵀAv − σ²v‖/σ². */
function completeTriplets(
  blocks: Blocks,
  rounds: readonly Round[],
  count: number,
): { factors: Factors; residual: number } {
  const ranked = rounds
    .flatMap((round) => round.values.map((value, index) => ({ round, index, value })))
    .sort((a, b) => b.value - a.value)
    .slice(0, count);
  const [near, far] = [denseMatrix(blocks.dimension, count), denseMatrix(blocks.otherDimension, count)];
  const strengths = new Float64Array(count);
  const work = blocks.allocate(1);
  let residual = 0;

  for (const round of rounds) {
    const topics = round.values.map((_, index) =>
      ranked.findIndex((pair) => pair.round === round && pair.index === index),
    );
    for (let first = 0; first < topics.length && topics[first] >= 0; first += 4) {
      const block = blocks.slice(round.vectors, first / 4);
      blocks.apply(block, work);
      const [lengths, images] = [blocks.gram(block), blocks.gram(blocks.image)];
      // An error along a far larger eigenvector swells in the residual, though it hardly moves this one.
      for (const { vectors } of rounds) if (rounds.length > 1) blocks.remove(vectors, work);
      if (rounds.length === 1) blocks.remove(block, work);
      const leftovers = blocks.gram(work);
      topics.slice(first, first + 4).forEach((topic, c) => {
        if (topic < 0) return;
        const [length, image] = [Math.sqrt(lengths[5 * c]), Math.sqrt(images[5 * c])];
        strengths[topic] = image / length;
        residual = Math.max(residual, Math.sqrt(leftovers[5 * c]) / images[5 * c]);
        const sign = leadingSign(blocks.transposed ? blocks.image : block, c);
        for (let row = 0; row < near.rows; row++)
          near.values[row * count + topic] = block[4 * row + c] * (sign / length);
        for (let row = 0; row < far.rows; row++)
          far.values[row * count + topic] = blocks.image[4 * row + c] * (sign / image);
      });
    }
  }
  // Copies of one value differ in their last digits, which must not disturb the order.
  for (let topic = 1; topic < count; topic++)
    strengths[topic] = Math.min(strengths[topic], strengths[topic - 1]);
  const [documents, terms] = blocks.transposed ? [near, far] : [far, near];
  return { factors: { documents, strengths, terms }, residual };
}

/** The sign of a column's largest entry. Making it positive settles which way a topic points. */
function leadingSign(block: Float32Array, column: number): number {
  let largest = 0;
  for (let i = column; i < block.length; i += 4)
    if (Math.abs(block[i]) > Math.abs(largest)) largest = block[i];
  return largest < 0 ? -1 : 1;
}

/** The largest entry of (VᵀV − I)·x for random x, which is about as large as the worst overlap. */
function orthogonalityError(blocks: Blocks, rounds: readonly Round[], random: Random): number {
  const probe = blocks.allocate(1);
  const mixes = rounds.map(({ vectors, values }) => {
    const mix = new Float64Array((16 * vectors.length) / blocks.size);
    for (let i = 0; i < 4 * values.length; i++) mix[i] = random() - 0.5;
    blocks.combine(vectors, mix, probe);
    return mix;
  });
  const errors = rounds.flatMap(({ vectors }, r) => [
    ...blocks.project(vectors, probe).map((value, i) => value - mixes[r][i]),
  ]);
  return errors.reduce((worst, error) => Math.max(worst, Math.abs(error)), 0);
}
