/**
 * One linear support vector machine per tag, by dual coordinate descent on the squared hinge loss (Hsieh et al.
 * 2008). A tag is trained on its own documents and on those that could be mistaken for them, never on the whole
 * corpus, so the work grows with the documents and not with documents × tags.
 */
import { dot, rowVector, transpose, type SparseMatrix } from '../math/matrix.js';
import { seededRandom } from '../math/random.js';
import { indexIn, topIndices } from '../math/ranking.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import { Kernel, threadsFor, type Workspace } from '../math/workspace.js';

const kernel = new Kernel<'train'>(new URL('./linear.wasm', import.meta.url));

/** margin(text, tag) = biases[tag] + text · weights[:, tag] */
export interface LinearScores {
  /** Terms × tags. */
  readonly weights: SparseMatrix;
  readonly biases: Float32Array;
}

/** The margin of a tag about which nothing is known. Training starts here, where no negative has any loss. */
export const UNKNOWN_MARGIN = -1;

/** Each thread is dealt this many tags at a time, which evens out their sizes. */
const TAGS_PER_THREAD = 4;
/** Training visits each entry of an example about this often. */
const VISITS = 10;
/** A smaller weight moves a margin too little to be worth its memory. */
const MIN_WEIGHT = 0.02;
/** The tags share this many weights equally, which bounds both memory and the time to score a text. */
const WEIGHTS = 2e7;

/** One entry of the weights, found by bisection: a transposed matrix has its columns in order. */
export function termWeight({ weights }: LinearScores, term: number, tag: number): number {
  if (term < 0 || term >= weights.rows) return 0;
  const { indices, values } = rowVector(weights, term);
  return values[indexIn(indices, tag)] ?? 0;
}

export interface LinearProblem {
  /** Documents × terms. */
  readonly vectors: SparseMatrix;
  /** Tags × documents: who has each tag, and who looks as if they might. */
  readonly members: SparseMatrix;
  readonly lookalikes: SparseMatrix;
  /** The documents that the trial scores must not see. */
  readonly left: ReadonlySet<number>;
}

export interface LinearRun {
  readonly seed: number;
  readonly threads: number;
  onTag(tag: number): Promise<void>;
}

/** Trains each tag without the documents that are `left` out, and then goes on with them, which costs little more. */
export function fitLinearScores(
  problem: LinearProblem,
  { seed, threads, onTag }: LinearRun,
): Promise<Record<'trial' | 'final', LinearScores>> {
  const { vectors, members, lookalikes } = problem;
  const work = (VISITS * lookalikes.values.length * vectors.values.length) / vectors.rows;
  return kernel.borrow(threadsFor(work, threads), async (space) => {
    const squares = space.floats(vectors.rows);
    for (let row = 0; row < vectors.rows; row++) {
      const { values } = rowVector(vectors, row);
      squares[row] = dot(values, values);
    }
    space.bind({ vectors: space.sparse(vectors), squares });
    const machines = Array.from(
      { length: TAGS_PER_THREAD * space.threads },
      () => new Machine(space, problem),
    );
    const records = space.record(...machines.map(({ record }) => record));
    const trial = new ScoreBuilder(members.rows);
    const final = new ScoreBuilder(members.rows);
    for (let first = 0; first < members.rows; first += machines.length) {
      const batch = machines.slice(0, members.rows - first);
      batch.forEach((machine, i) => machine.start(first + i, seed));
      for (const scores of [trial, final]) {
        space.run('train', batch.length, records);
        for (const machine of batch) scores.add(machine.finishStage());
      }
      await onTag(first + batch.length - 1);
    }
    return { trial: trial.build(vectors.columns), final: final.build(vectors.columns) };
  });
}

/** One tag's `weights`, which are 0 but for some `terms`. */
interface TagWeights {
  readonly terms: Int32Array;
  readonly weights: Float32Array;
  readonly bias: number;
}

/** Where the numbers of the kernel's `Machine` stand in its record. */
const SIZE = 6;
const STATE = 7;
const MOVED_COUNT = 8;
const BIAS = 9;

/** The memory in which the kernel trains one tag at a time. */
class Machine {
  readonly record: Int32Array;
  private readonly recordAsFloats: Float32Array;
  private readonly examples: Int32Array;
  private readonly alphas: Float32Array;
  private readonly weights: Float32Array;
  private readonly moved: Int32Array;
  private readonly isMoved: Uint8Array;
  /** The latest tag that has had each document as an example. */
  private readonly takenBy: Int32Array;
  private exampleCount = 0;

  constructor(
    space: Workspace<'train'>,
    private readonly problem: LinearProblem,
  ) {
    const { rows, columns } = problem.vectors;
    this.examples = space.ints(rows);
    this.alphas = space.floats(rows);
    this.weights = space.floats(columns);
    this.moved = space.ints(columns + 1);
    this.isMoved = space.allocate(Uint8Array, columns);
    this.takenBy = new Int32Array(rows).fill(-1);
    const arrays = [this.examples, this.alphas, space.ints(rows), this.weights, this.moved, this.isMoved];
    this.record = space.record(...arrays, 0, 0, 0, 0);
    this.recordAsFloats = new Float32Array(this.record.buffer, this.record.byteOffset, this.record.length);
  }

  /** Chooses a tag's examples, with those that are left out of the trial last. They depend on the tag and seed alone. */
  start(tag: number, seed: number): void {
    const { examples, takenBy, weights, moved, isMoved } = this;
    const { members, lookalikes, left } = this.problem;
    const random = seededRandom(seed + tag);
    const later: number[] = [];
    let size = 0;
    const take = (row: number, hasTag: boolean) => {
      if (takenBy[row] === tag) return;
      takenBy[row] = tag;
      if (left.has(row)) later.push(hasTag ? row : ~row);
      else examples[size++] = hasTag ? row : ~row;
    };
    const positives = rowVector(members, tag).indices;
    for (const row of positives) take(row, true);
    const inTrial = size > 0;
    for (const row of rowVector(lookalikes, tag).indices) take(row, false);
    for (let draws = 2 * positives.length + 50; draws > 0; draws--)
      take(Math.floor(random() * takenBy.length), false);
    examples.set(later, size);
    this.exampleCount = size + later.length;
    this.alphas.fill(0, 0, this.exampleCount);
    for (let i = 0; i < this.record[MOVED_COUNT]; i++) weights[moved[i]] = isMoved[moved[i]] = 0;
    this.record[MOVED_COUNT] = 0;
    this.record[SIZE] = inTrial ? size : 0;
    this.record[STATE] = (random() * 2 ** 32) | 1;
    this.recordAsFloats[BIAS] = UNKNOWN_MARGIN;
  }

  /** The weights so far, until it is trained again. It will then be trained on all its examples. */
  finishStage(): TagWeights {
    const { record } = this;
    record[SIZE] = this.exampleCount;
    return {
      terms: this.moved.subarray(0, record[MOVED_COUNT]),
      weights: this.weights,
      bias: this.recordAsFloats[BIAS],
    };
  }
}

/** Gathers the largest weights of each tag. */
class ScoreBuilder {
  private readonly builder = new SparseBuilder();
  private readonly biases: Float32Array;

  constructor(tags: number) {
    this.biases = new Float32Array(tags);
  }

  add({ terms, weights, bias }: TagWeights): void {
    const { builder, biases } = this;
    const most = Math.ceil(WEIGHTS / biases.length);
    const large: number[] = [];
    for (let i = 0; i < terms.length; i++)
      if (Math.abs(weights[terms[i]]) >= MIN_WEIGHT) large.push(terms[i]);
    const sizes = () => large.map((term) => Math.abs(weights[term]));
    const kept = large.length > most ? topIndices(sizes(), most).map((i) => large[i]) : large;
    for (const term of kept) builder.add(term, weights[term]);
    biases[builder.rows] = bias;
    builder.endRow();
  }

  build(terms: number): LinearScores {
    return { weights: transpose(this.builder.build(terms)), biases: this.biases };
  }
}
