import { topIndices } from './ranking.js';

/** The rows that lead one column, best first, and their scores. */
export interface Leaders {
  readonly rows: number[];
  readonly scores: number[];
}

/**
 * Finds the `count` rows with the highest magnitudes in each of some columns of a matrix. Ties go to the lower row.
 * It takes the matrix in memory order, which is many times as fast as a column at a time.
 */
export class ColumnLeaders {
  /** For each column, the rows that may still lead it, and the score that another must beat to join them. */
  private readonly candidates: Leaders[];
  private readonly bars: Float64Array;

  constructor(
    private readonly columns: Int32Array,
    private readonly count: number,
  ) {
    this.candidates = Array.from(columns, () => ({ rows: [], scores: [] }));
    this.bars = new Float64Array(columns.length).fill(-1);
  }

  /** Takes in the next row, whose entries are those of `values` from `start` on, multiplied by `scale`. */
  offer(row: number, values: Float32Array, start: number, scale = 1): void {
    const { columns, bars, candidates, count } = this;
    for (let i = 0; i < columns.length; i++) {
      const score = Math.abs(values[start + columns[i]]) * scale;
      if (!(score > bars[i])) continue;
      candidates[i].rows.push(row);
      if (candidates[i].scores.push(score) > 2 * count) bars[i] = this.prune(i).scores[count - 1];
    }
  }

  /** The leaders of each column. */
  finish(): Leaders[] {
    return this.candidates.map((_, i) => this.prune(i));
  }

  private prune(i: number): Leaders {
    const { rows, scores } = this.candidates[i];
    const best = topIndices(scores, this.count);
    return (this.candidates[i] = { rows: best.map((at) => rows[at]), scores: best.map((at) => scores[at]) });
  }
}
