import { rowOf } from '../math/matrix.js';
import type { MixtureIndex } from '../model/mixture-index.js';

/** Some documents' mixtures, the row that each stands in, and a 1 for any that no longer counts. */
export interface MixturePart {
  /** Ascending. */
  readonly positions: Int32Array;
  readonly index: MixtureIndex;
  readonly gone?: Uint8Array;
}

/** Mixtures that are stored in parts, read as one table. A row that no part holds has no topics. */
export class MixtureRows {
  readonly rows: number;
  readonly columns: number;
  private readonly partOf: Int8Array;
  private readonly placeOf: Int32Array;
  private readonly zeros: Float32Array;

  constructor(private readonly parts: readonly MixturePart[]) {
    this.rows = 1 + Math.max(...parts.map(({ positions }) => positions.at(-1) ?? -1));
    this.columns = parts[0].index.mixtures.columns;
    this.partOf = new Int8Array(this.rows).fill(-1);
    this.placeOf = new Int32Array(this.rows);
    this.zeros = new Float32Array(this.columns);
    parts.forEach(({ positions, gone }, part) => {
      for (let place = 0; place < positions.length; place++) {
        if (gone?.[place]) continue;
        this.partOf[positions[place]] = part;
        this.placeOf[positions[place]] = place;
      }
    });
  }

  row(row: number): Float32Array {
    const part = this.partOf[row];
    return part >= 0 ? rowOf(this.parts[part].index.mixtures, this.placeOf[row]) : this.zeros;
  }

  /** Every row's weight on a topic, or NaN where it has no topics. */
  weights(topic: number): Float32Array {
    const { partOf, placeOf } = this;
    const parts = this.parts.map(({ index }) => index.weights(topic));
    const weights = new Float32Array(this.rows);
    for (let row = 0; row < weights.length; row++)
      weights[row] = partOf[row] >= 0 ? parts[partOf[row]][placeOf[row]] : NaN;
    return weights;
  }
}
