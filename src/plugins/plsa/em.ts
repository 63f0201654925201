import {
  columnSums,
  rowSums,
  shardRows,
  sum,
  transpose,
  type DenseMatrix,
  type SparseMatrix,
} from '../../math/matrix.js';
import { shardCount, unpadRows } from '../../math/products.js';
import { Kernel, padded, type Workspace } from '../../math/workspace.js';

type Step = 'updateDocuments' | 'updateTerms' | 'temper';
export const kernel = new Kernel<Step>(new URL('./plsa.wasm', import.meta.url));

const FLOOR = 1e-10;

/** Expectation-maximisation for p(d,w) = p(d)·Σ p(z|d)·p(w|z), which is the symmetric model in other terms. */
export class Em {
  /** p(z|d) and p(w|z), in rows of `width`. The caller fills in the starting point. */
  theta: Float32Array;
  readonly phi: Float32Array;
  readonly width: number;
  private nextTheta: Float32Array;
  private tempered?: { theta: Float32Array; phi: Float32Array };
  private readonly documentBounds: Int32Array;
  private readonly termBounds: Int32Array;
  private readonly likelihoods: Float64Array;
  private readonly topicWeights: Float64Array;
  private readonly scales: Float32Array;
  private readonly shards: number;
  /** Σ td(d)·ln p(d), the part of the likelihood that no iteration changes. */
  private readonly constant: number;

  constructor(
    private readonly space: Workspace<Step>,
    private readonly matrix: SparseMatrix,
    private readonly topics: number,
  ) {
    const width = (this.width = padded(topics));
    const byTerm = transpose(matrix, space);
    const shards = (this.shards = shardCount(matrix.values.length));
    this.theta = space.floats(matrix.rows * width);
    this.nextTheta = space.floats(matrix.rows * width);
    this.phi = space.floats(matrix.columns * width);
    this.documentBounds = space.copy(shardRows(matrix.offsets, shards));
    this.termBounds = space.copy(shardRows(byTerm.offsets, shards));
    this.likelihoods = space.doubles(shards);
    this.topicWeights = space.doubles(shards * width);
    this.scales = space.floats(width);

    const [places, next] = [space.ints(matrix.indices.length), byTerm.offsets.slice()];
    for (let i = 0; i < places.length; i++) places[next[matrix.indices[i]]++] = i;
    const scratchStride = width + padded(Math.max(matrix.rows, matrix.columns)) + 32;
    space.bind({
      width,
      byDocument: space.sparse(matrix),
      // No pass reads the transposed weights, so their room serves for the ratios.
      ratios: byTerm.values,
      termOffsets: byTerm.offsets,
      documents: byTerm.indices,
      places,
      floors: space.floats(width).fill(FLOOR, 0, topics),
      scratch: space.floats(space.threads * scratchStride),
      scratchStride,
    });

    const total = sum(matrix.values);
    this.constant = sum(
      rowSums(matrix).map((length) => (length > 0 ? length * Math.log(length / total) : 0)),
    );
  }

  /** Runs the E-step on the present parameters, and returns their likelihood Σ td(d,w)·ln p(d,w). */
  expect(theta = this.theta, phi = this.phi): number {
    const { documentBounds, nextTheta, likelihoods, topicWeights } = this;
    this.space.run(
      'updateDocuments',
      this.shards,
      documentBounds,
      theta,
      phi,
      nextTheta,
      likelihoods,
      topicWeights,
    );
    return this.constant + sum(likelihoods);
  }

  /** Runs the M-step that follows `expect`. Below 1, `tempering` flattens p(z|d,w) to its power first. */
  maximize(tempering: number): void {
    const { space, shards, width, scales } = this;
    let { theta, phi } = this;
    if (tempering < 1) {
      ({ theta, phi } = this.tempered ??= {
        theta: space.floats(theta.length),
        phi: space.floats(phi.length),
      });
      space.run('temper', shards, this.documentBounds, this.theta, tempering, theta);
      space.run('temper', shards, this.termBounds, this.phi, tempering, phi);
      this.expect(theta, phi);
    }
    for (let k = 0; k < this.topics; k++) {
      let weight = 0;
      for (let shard = 0; shard < shards; shard++) weight += this.topicWeights[shard * width + k];
      scales[k] = 1 / Math.max(weight, 1e-30);
    }
    space.run('updateTerms', shards, this.termBounds, theta, phi, this.phi, scales);
    [this.theta, this.nextTheta] = [this.nextTheta, this.theta];
  }

  /** Starts each term near its share of the corpus, spread over the topics as `preferences` has it. */
  initialize(random: () => number, preferences?: DenseMatrix): void {
    const { theta, phi, topics, width } = this;
    // Within 5% of uniform: a rougher start makes the first improvements say little about the later ones.
    const jitter = () => 0.95 + 0.1 * random();
    for (let row = 0; row < this.matrix.rows; row++) {
      for (let k = 0; k < topics; k++) theta[row * width + k] = jitter() / topics;
    }
    const totals = new Float64Array(topics);
    columnSums(this.matrix).forEach((frequency, term) => {
      const preferred = preferences ? sum(preferences.values, term * topics, (term + 1) * topics) : 0;
      for (let k = 0; k < topics; k++) {
        const share =
          preferred > 0 ? (topics * preferences!.values[term * topics + k]) / preferred + 1e-3 : 1;
        totals[k] += phi[term * width + k] = frequency * share * jitter();
      }
    });
    for (let row = 0; row < phi.length; row += width) {
      for (let k = 0; k < topics; k++) phi[row + k] = Math.max(phi[row + k] / totals[k], FLOOR);
    }
  }

  mixtures(): DenseMatrix {
    return unpadRows(this.theta, this.matrix.rows, this.topics);
  }

  terms(): DenseMatrix {
    return unpadRows(this.phi, this.matrix.columns, this.topics);
  }
}
