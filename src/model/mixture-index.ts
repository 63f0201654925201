import { rowOf, type DenseMatrix, type Matrix, type SparseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import { rowLengths, toCosines, VectorTable } from '../math/vector-table.js';
import type { RunContext } from '../plugins/contract.js';
import { joinBatches } from '../plugins/host.js';
import { withoutNoise } from './term-space.js';
import type { TopicModel } from './topic-model.js';

/** With more topics than this, an index keeps only the heaviest of each probabilistic mixture. */
const DENSE_TOPICS = 128;
const KEPT_TOPICS = 32;

/** The mixtures of weighted documents, in the form that an index stores. */
export async function indexMixtures(
  model: TopicModel,
  matrix: SparseMatrix,
  context: RunContext,
): Promise<Matrix> {
  const batches = model.project(matrix, context);
  const whole = model.topicCount <= DENSE_TOPICS || !model.probabilistic;
  return whole
    ? joinBatches(batches, matrix.rows, model.topicCount)
    : heaviestTopics(batches, model.topicCount);
}

async function heaviestTopics(batches: AsyncIterable<DenseMatrix>, topics: number): Promise<SparseMatrix> {
  const builder = new SparseBuilder();
  for await (const batch of batches) {
    for (let row = 0; row < batch.rows; row++) {
      const mixture = rowOf(batch, row);
      for (const topic of topIndices(mixture, KEPT_TOPICS))
        if (mixture[topic] > 1e-6) builder.add(topic, mixture[topic]);
      builder.endRow();
    }
  }
  return builder.build(topics);
}

/** Scans the mixtures of many documents. A document with no known term scores NaN. */
export class MixtureIndex {
  private readonly table: VectorTable;
  private readonly lengths: Float32Array;

  /** `scales` are the model's `similarityScales`. */
  constructor(
    readonly mixtures: Matrix,
    private readonly scales: Float64Array,
  ) {
    this.table = new VectorTable(mixtures);
    this.lengths = withoutNoise(rowLengths(mixtures, scales));
  }

  get bytes(): number {
    return 2 * this.table.bytes;
  }

  /** Every document's similarity to a mixture. The next call overwrites the result. */
  cosines(mixture: ArrayLike<number>): Float32Array {
    const scaled = this.scales.map((scale, k) => scale * mixture[k]);
    const products = this.table.dot(scaled.map((value, k) => value * this.scales[k]));
    return toCosines(products, this.lengths, Math.hypot(...scaled));
  }

  /** Every document's weight on a topic. The next call overwrites the result. */
  weights(topic: number): Float32Array {
    const weights = this.table.dot(this.scales.map((_, k) => Number(k === topic)));
    for (let row = 0; row < weights.length; row++) if (this.lengths[row] === 0) weights[row] = NaN;
    return weights;
  }
}
