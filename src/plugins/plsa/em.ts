import {
  ownLikelihood,
  columnSums,
  Kernel,
  padded,
  rowSums,
  sum,
  unpadRows,
  type DenseMatrix,
  type SparseMatrix,
  type Workspace,
} from '../../plugin.js';
import { layOut, type Tiles } from './tiles.js';

type Step = 'expect' | 'updateDocuments' | 'updateTerms' | 'temper';
export const kernel = new Kernel<Step>(new URL('./plsa.wasm', import.meta.url));

const FLOOR = 1e-10;

/** Expectation-maximisation for p(d,w) = p(d)·Σ p(z|d)·p(w|z), which is the symmetric model in other terms. */
export class Em {
  /** p(z|d) and p(w|z), in rows of `stride` floats whose second halves are the kernel's. */
  private readonly theta: Float32Array;
  private readonly phi: Float32Array;
  private readonly stride: number;
  private readonly layout: Tiles;
  private readonly blocks: number;
  private readonly bands: number;
  private readonly states: Int32Array;
  private readonly likelihoods: Float64Array;
  private readonly topicWeights: Float64Array;
  private readonly scales: Float32Array;
  /** Σ td(d)·ln p(d), the part of the likelihood that no iteration changes. */
  private readonly constant: number;
  /** The likelihood if all topics were alike, as they nearly are at a random start. */
  readonly baseline: number;

  constructor(
    private readonly space: Workspace<Step>,
    private readonly matrix: SparseMatrix,
    private readonly topics: number,
    private readonly anchors?: Int32Array,
  ) {
    const width = padded(topics);
    this.stride = 2 * width;
    this.layout = layOut(space, matrix);
    this.blocks = this.layout.blockBounds.length - 1;
    this.bands = this.layout.bandBounds.length - 1;
    this.states = space.ints(this.blocks + 1);
    this.likelihoods = space.doubles(this.blocks);
    this.topicWeights = space.doubles(this.blocks * width);
    this.scales = space.floats(width);
    space.bind({
      ...this.layout,
      bands: this.bands,
      width,
      documents: (this.theta = space.floats(matrix.rows * this.stride)),
      terms: (this.phi = space.floats(matrix.columns * this.stride)),
      floors: space.floats(width).fill(FLOOR, 0, topics),
    });

    this.constant = ownLikelihood(rowSums(matrix));
    this.baseline = this.constant + ownLikelihood(columnSums(matrix));
  }

  /** Runs the E-step on the present parameters, and returns their likelihood Σ td(d,w)·ln p(d,w). */
  expect(): number {
    const { space, blocks, states, likelihoods } = this;
    space.run('expect', space.threads, blocks, states.fill(0), likelihoods.fill(0));
    return this.constant + sum(likelihoods);
  }

  /** Runs the M-step that follows `expect`. Below 1, `tempering` flattens p(z|d,w) to its power first. */
  maximize(tempering: number): void {
    const { space, blocks, bands, scales } = this;
    if (tempering < 1) {
      space.run('temper', blocks, this.layout.blockBounds, this.theta, tempering);
      space.run('temper', bands, this.layout.bandBounds, this.phi, tempering);
      this.expect();
    }
    space.run('updateDocuments', blocks, this.topicWeights);
    for (let k = 0; k < this.topics; k++) {
      let weight = 0;
      for (let block = 0; block < blocks; block++) weight += this.topicWeights[block * scales.length + k];
      scales[k] = 1 / Math.max(weight, 1e-30);
    }
    space.run('updateTerms', bands, scales);
    this.holdAnchors();
  }

  /** A seed word has no weight outside its topic, and EM would let the least weight grow. */
  private holdAnchors(): void {
    const { phi, stride, topics } = this;
    this.anchors?.forEach((anchor, term) => {
      for (let k = 0; anchor >= 0 && k < topics; k++) if (k !== anchor) phi[term * stride + k] = FLOOR;
    });
  }

  /** Starts each term near its share of the corpus, spread over the topics as `preferences` has it. */
  initialize(random: () => number, preferences?: DenseMatrix): void {
    const { theta, phi, topics, stride } = this;
    // Within 5% of uniform: a rougher start makes the first improvements say little about the later ones.
    const jitter = () => 0.95 + 0.1 * random();
    for (let row = 0; row < this.matrix.rows; row++) {
      for (let k = 0; k < topics; k++) theta[row * stride + k] = jitter() / topics;
    }
    const totals = new Float64Array(topics);
    columnSums(this.matrix).forEach((frequency, term) => {
      const preferred = preferences ? sum(preferences.values, term * topics, (term + 1) * topics) : 0;
      for (let k = 0; k < topics; k++) {
        const share =
          preferred > 0 ? (topics * preferences!.values[term * topics + k]) / preferred + 1e-3 : 1;
        totals[k] += phi[term * stride + k] = frequency * share * jitter();
      }
    });
    for (let row = 0; row < phi.length; row += stride) {
      for (let k = 0; k < topics; k++) phi[row + k] = Math.max(phi[row + k] / totals[k], FLOOR);
    }
    this.holdAnchors();
  }

  mixtures(): DenseMatrix {
    return unpadRows(this.theta, this.matrix.rows, this.topics, this.stride);
  }

  terms(): DenseMatrix {
    return unpadRows(this.phi, this.matrix.columns, this.topics, this.stride);
  }
}
