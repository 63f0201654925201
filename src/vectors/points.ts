/**
 * A point is a mixture as documents are compared by it: a unit vector, so that a dot product is a cosine. Signed coordinates
 * are scaled by the strengths. Probabilities give way to their square roots, which makes the cosine the
 * Bhattacharyya coefficient and keeps a text's lesser topics from vanishing beside its first.
 */
import { denseMatrix, isSparse, rowOf, type Matrix } from '../math/matrix.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import type { Layout } from './table.js';

/** With more topics than this, a probabilistic point keeps only those above an even share. */
const DENSE_TOPICS = 32;
/** A shorter vector is the rounding error of a text outside the model's space. */
const NOISE = 1e-6;
/** The mean of this many evenly spaced points stands for the mean of all. */
const CENTRE_SAMPLE = 4096;

/** As much of a model as says how its mixtures are compared. */
export interface TopicSpace {
  readonly topicCount: number;
  readonly probabilistic: boolean;
  readonly similarityScales: Float64Array;
}

/** Reads mixtures as points. It holds one point at a time: `size` topics and their values. */
export class PointReader {
  readonly sparse: boolean;
  readonly topics: Int32Array;
  readonly values: Float32Array;
  size = 0;
  private readonly least: number;
  private readonly scales?: Float64Array;

  constructor(model: TopicSpace) {
    this.sparse = model.probabilistic && model.topicCount > DENSE_TOPICS;
    this.least = this.sparse ? 1 / model.topicCount : -Infinity;
    this.scales = model.probabilistic ? undefined : model.similarityScales;
    this.topics = new Int32Array(model.topicCount);
    this.values = new Float32Array(model.topicCount);
  }

  /** A text with no topics has a point of size 0. */
  read(mixtures: Matrix, row: number): this {
    const { least, scales, topics, values } = this;
    const listed = isSparse(mixtures) ? mixtures : undefined;
    const start = listed ? listed.offsets[row] : row * mixtures.columns;
    const end = listed ? listed.offsets[row + 1] : start + mixtures.columns;
    let size = 0;
    let square = 0;
    for (let i = start; i < end; i++) {
      const weight = mixtures.values[i];
      if (weight < least) continue;
      const topic = (topics[size] = listed ? listed.indices[i] : i - start);
      const value = (values[size++] = scales ? weight * scales[topic] : Math.sqrt(weight));
      square += value * value;
    }
    const length = Math.sqrt(square);
    this.size = length > NOISE ? size : 0;
    for (let i = 0; i < this.size; i++) values[i] /= length;
    return this;
  }

  /** Adds `weight` times the point to `target`, and returns that. */
  addTo(target: Float32Array, weight = 1): Float32Array {
    for (let i = 0; i < this.size; i++) target[this.topics[i]] += weight * this.values[i];
    return target;
  }

  dot(vector: Float32Array): number {
    let total = 0;
    for (let i = 0; i < this.size; i++) total += this.values[i] * vector[this.topics[i]];
    return total;
  }

  /** The point at full length. */
  vector(): Float32Array {
    return this.addTo(new Float32Array(this.topics.length));
  }

  /** Lays mixtures out as points. The constant of each is its product with `centre`, so that a scan can take that out. */
  layout(centre?: Float32Array): Layout<Matrix> {
    return (mixtures, from, to) => {
      const sparse = new SparseBuilder(
        isSparse(mixtures) ? mixtures.offsets[to] - mixtures.offsets[from] : undefined,
      );
      const dense = denseMatrix(this.sparse ? 0 : to - from, mixtures.columns);
      const constants = new Float32Array(to - from).map((_, i) => {
        const { size, topics, values } = this.read(mixtures, from + i);
        if (this.sparse) for (let k = 0; k < size; k++) sparse.add(topics[k], values[k]);
        else this.addTo(rowOf(dense, i));
        sparse.endRow();
        return size === 0 ? Infinity : centre ? this.dot(centre) : 0;
      });
      return { vectors: this.sparse ? sparse.build(mixtures.columns) : dense, constants };
    };
  }

  /** `mixtures` without the topics that their points leave out, which are most of them. */
  trimmed(mixtures: Matrix): Matrix {
    if (!isSparse(mixtures)) return mixtures;
    const { least } = this;
    const { rows, columns, offsets, indices, values } = mixtures;
    // Growing the arrays as they fill would take twice as long.
    let size = 0;
    for (let i = 0; i < values.length; i++) size += Number(values[i] >= least);
    const kept = {
      offsets: new Int32Array(rows + 1),
      indices: new Int32Array(size),
      values: new Float32Array(size),
    };
    for (let row = 0, end = 0; row < rows; kept.offsets[++row] = end) {
      for (let i = offsets[row]; i < offsets[row + 1]; i++) {
        if (values[i] < least) continue;
        kept.indices[end] = indices[i];
        kept.values[end++] = values[i];
      }
    }
    return { rows, columns, ...kept };
  }

  /** The mean point: what the documents have in common, and so tells none of them apart. */
  centreOf(mixtures: Matrix): Float32Array {
    const total = new Float32Array(this.topics.length);
    const step = Math.ceil(mixtures.rows / CENTRE_SAMPLE);
    let count = 0;
    for (let row = 0; row < mixtures.rows; row += step) {
      this.read(mixtures, row).addTo(total);
      if (this.size > 0) count++;
    }
    return total.map((value) => value / Math.max(1, count));
  }
}
