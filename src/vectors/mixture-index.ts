import { rowOf, isSparse, type Matrix } from '../math/matrix.js';
import { range } from '../math/row-blocks.js';
import { PointReader, type TopicSpace } from './points.js';
import { sparseVector } from './rows.js';
import type { Segment } from './segment.js';
import { VectorIndex } from './vector-index.js';

export type MixtureFields = { readonly mixtures: Matrix };

export interface ScoredPosition {
  readonly position: number;
  readonly score: number;
}

/** The mixtures of a corpus's documents under one model, by position. */
export class MixtureIndex<Model extends TopicSpace> extends VectorIndex<number, MixtureFields> {
  private readonly reader: PointReader;
  private latest?: MixtureRows;

  constructor(readonly model: Model) {
    const reader = new PointReader(model);
    super({ mixtures: reader.layout() });
    this.reader = reader;
  }

  /** The mixtures as they are now. It is the same object until the index changes. */
  get rows(): MixtureRows {
    if (this.latest?.segments !== this.segments)
      this.latest = new MixtureRows(this.segments, this.model.topicCount);
    return this.latest;
  }

  /** The documents whose points have the highest cosines with that of the first of `mixtures`. */
  similar(mixtures: Matrix, count: number): ScoredPosition[] {
    if (this.reader.read(mixtures, 0).size === 0) return [];
    const found = this.nearest('mixtures', sparseVector(this.reader.vector()), count);
    return found.map(({ key, score }) => ({ position: key, score: Math.max(-1, Math.min(1, score)) }));
  }
}

/** The mixtures of an index at one moment, as one table whose rows are positions. A row that it lacks has no topics. */
export class MixtureRows {
  readonly rows: number;
  private readonly segmentOf: Int8Array;
  private readonly placeOf: Int32Array;
  private readonly zeros: Float32Array;

  constructor(
    readonly segments: readonly Segment<number, MixtureFields>[],
    readonly columns: number,
  ) {
    this.rows = 1 + Math.max(-1, ...segments.map(({ keys }) => keys[keys.length - 1]));
    this.segmentOf = new Int8Array(this.rows).fill(-1);
    this.placeOf = new Int32Array(this.rows);
    this.zeros = new Float32Array(columns);
    segments.forEach(({ keys, tables }, segment) => {
      for (let place = 0; place < keys.length; place++) {
        if (!tables.mixtures.has(place)) continue;
        this.segmentOf[keys[place]] = segment;
        this.placeOf[keys[place]] = place;
      }
    });
  }

  /** Mixtures that follow no corpus. Each keeps its row. */
  static async of(model: TopicSpace, mixtures: Matrix): Promise<MixtureRows> {
    const index = new MixtureIndex(model);
    await index.apply([], { keys: range(mixtures.rows), fields: { mixtures } });
    return index.rows;
  }

  row(row: number): Float32Array {
    const segment = this.segmentOf[row];
    return segment >= 0 ? rowOf(this.segments[segment].fields.mixtures, this.placeOf[row]) : this.zeros;
  }

  /** Every row's weight on a topic, or NaN where it has no topics. */
  weights(topic: number): Float32Array {
    const { segmentOf, placeOf } = this;
    const matrices = this.segments.map(({ fields }) => fields.mixtures);
    const weights = new Float32Array(this.rows);
    for (let row = 0; row < weights.length; row++)
      weights[row] = segmentOf[row] >= 0 ? entryOf(matrices[segmentOf[row]], placeOf[row], topic) : NaN;
    return weights;
  }
}

function entryOf(matrix: Matrix, row: number, column: number): number {
  if (!isSparse(matrix)) return matrix.values[row * matrix.columns + column];
  const { offsets, indices, values } = matrix;
  for (let i = offsets[row], end = offsets[row + 1]; i < end; i++)
    if (indices[i] === column) return values[i];
  return 0;
}
