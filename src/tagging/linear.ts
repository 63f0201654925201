/**
 * One linear support vector machine per tag, by dual coordinate descent on the squared hinge loss (Hsieh et al.
 * 2008). A tag is trained on its own documents and on those that could be mistaken for them, never on the whole
 * corpus, so the work grows with the documents and not with documents × tags.
 */
import { transpose, type SparseMatrix } from '../math/matrix.js';
import type { Random } from '../math/random.js';
import { indexIn, topIndices } from '../math/ranking.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import { rowVector } from './tally.js';

/** margin(text, tag) = biases[tag] + text · weights[:, tag] */
export interface LinearScores {
  /** Terms × tags. */
  readonly weights: SparseMatrix;
  readonly biases: Float32Array;
}

/** The margin of a tag about which nothing is known. Training starts here, where no negative has any loss. */
export const UNKNOWN_MARGIN = -1;

const COST = 0.5;
const DIAGONAL = 1 / (2 * COST);
/** The square of the constant feature that carries the bias. */
const BIAS_SCALE = 0.25;
const MAX_EPOCHS = 12;
const TOLERANCE = 0.1;
/** After this epoch, an example that is safely on its side is not visited again. */
const FULL_EPOCHS = 2;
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
  /** The documents that may be drawn as further negatives. */
  readonly rows: Int32Array;
}

export async function fitLinearScores(
  { vectors, members, lookalikes, rows }: LinearProblem,
  random: Random,
  onTag: (tag: number) => Promise<void>,
): Promise<LinearScores> {
  const machine = new Machine(vectors, random);
  const [builder, biases] = [new SparseBuilder(), new Float32Array(members.rows)];
  const takenBy = new Int32Array(vectors.rows).fill(-1);
  for (let tag = 0; tag < members.rows; tag++) {
    const examples: number[] = [];
    const take = (row: number) => takenBy[row] !== tag && ((takenBy[row] = tag), examples.push(row));
    rowVector(members, tag).indices.forEach(take);
    const positives = examples.length;
    if (positives > 0) {
      rowVector(lookalikes, tag).indices.forEach(take);
      for (let draws = 2 * positives + 50; draws > 0; draws--) take(rows[Math.floor(random() * rows.length)]);
    }
    biases[tag] = machine.train(examples, positives);
    machine.moveWeights(builder, Math.ceil(WEIGHTS / members.rows));
    await onTag(tag);
  }
  return { weights: transpose(builder.build(vectors.columns)), biases };
}

class Machine {
  private readonly weights: Float32Array;
  private readonly squares: Float32Array;
  /** The documents that have moved `weights`. */
  private supports: number[] = [];

  constructor(
    private readonly vectors: SparseMatrix,
    private readonly random: Random,
  ) {
    this.weights = new Float32Array(vectors.columns);
    this.squares = Float32Array.from({ length: vectors.rows }, (_, row) =>
      rowVector(vectors, row).values.reduce((total, value) => total + value * value, 0),
    );
  }

  /** The first `positives` of `examples` have the tag. Returns the bias. */
  train(examples: readonly number[], positives: number): number {
    const { weights, squares, random } = this;
    const { offsets, indices, values } = this.vectors;
    const [alphas, moved] = [new Float32Array(examples.length), new Uint8Array(examples.length)];
    const order = new Int32Array(examples.length).map((_, i) => i);
    let bias = UNKNOWN_MARGIN;
    for (let epoch = 1, active = order.length, worst = Infinity; epoch <= MAX_EPOCHS; epoch++) {
      if (worst < TOLERANCE) break;
      let kept = (worst = 0);
      for (let place = 0; place < active; place++) {
        const drawn = place + Math.floor(random() * (active - place));
        const example = order[drawn];
        order[drawn] = order[place];
        const row = examples[example];
        const sign = example < positives ? 1 : -1;
        const start = offsets[row];
        const end = offsets[row + 1];
        let margin = bias;
        for (let i = start; i < end; i++) margin += weights[indices[i]] * values[i];
        const alpha = alphas[example];
        const gradient = sign * margin - 1 + DIAGONAL * alpha;
        const idle = alpha === 0 && gradient >= 0;
        if (!idle || epoch <= FULL_EPOCHS || gradient < TOLERANCE) order[kept++] = example;
        if (idle) continue;
        worst = Math.max(worst, Math.abs(gradient));
        alphas[example] = Math.max(0, alpha - gradient / (squares[row] + BIAS_SCALE + DIAGONAL));
        const step = sign * (alphas[example] - alpha);
        for (let i = start; i < end; i++) weights[indices[i]] += step * values[i];
        bias += step * BIAS_SCALE;
        moved[example] = 1;
      }
      active = kept;
    }
    this.supports = examples.filter((_, example) => moved[example]);
    return bias;
  }

  /** Writes the `count` largest weights as a row, and clears them all for the next tag. */
  moveWeights(builder: SparseBuilder, count: number): void {
    const { weights } = this;
    const { offsets, indices } = this.vectors;
    const [terms, found]: number[][] = [[], []];
    for (const row of this.supports) {
      for (let i = offsets[row]; i < offsets[row + 1]; i++) {
        const term = indices[i];
        if (Math.abs(weights[term]) >= MIN_WEIGHT) {
          terms.push(term);
          found.push(weights[term]);
        }
        weights[term] = 0;
      }
    }
    const kept = found.length > count ? topIndices(found.map(Math.abs), count) : found.keys();
    for (const i of kept) builder.add(terms[i], found[i]);
    builder.endRow();
  }
}
