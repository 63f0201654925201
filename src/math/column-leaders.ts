import type { DenseMatrix } from './matrix.js';

/** The rows that lead one column, best first, and their scores. */
export interface Leaders {
  readonly rows: number[];
  readonly scores: number[];
}

/**
 * Finds the `count` rows with the highest |entry|·scales[row] in each of the chosen columns. Ties go to the lower
 * row. It reads the matrix in memory order, which is many times as fast as a column at a time.
 */
export class ColumnLeaders {
  /** For each column, a heap of `count` places with its worst entry first. An empty place scores −1. */
  private readonly scores: Float64Array;
  private readonly rows: Int32Array;
  private readonly bars: Float64Array;
  private readonly count: number;

  constructor(
    private readonly matrix: DenseMatrix,
    private readonly columns: Int32Array,
    count: number,
    private readonly scales?: Float64Array,
  ) {
    this.count = Math.min(count, matrix.rows);
    this.scores = new Float64Array(columns.length * this.count).fill(-1);
    this.rows = new Int32Array(this.scores.length);
    this.bars = new Float64Array(columns.length).fill(-1);
  }

  /** Takes in some rows. Calls must come in the order of the rows. */
  scan(from: number, to: number): void {
    const { columns, bars, scales } = this;
    const { values, columns: width } = this.matrix;
    for (let row = from; row < to; row++) {
      const scale = scales ? scales[row] : 1;
      for (let i = 0, start = row * width; i < columns.length; i++) {
        const score = Math.abs(values[start + columns[i]]) * scale;
        if (score > bars[i]) bars[i] = this.replaceWorst(i * this.count, row, score);
      }
    }
  }

  /** The leaders of each chosen column. */
  finish(): Leaders[] {
    const { scores, rows, count } = this;
    return Array.from(this.columns, (_, i) => {
      const leaders: Leaders = { rows: new Array(count), scores: new Array(count) };
      for (let place = count - 1; place >= 0; place--) {
        leaders.rows[place] = rows[i * count];
        leaders.scores[place] = scores[i * count];
        this.replaceWorst(i * count, 0, Infinity);
      }
      return leaders;
    });
  }

  /** Returns the score of the entry that is then the worst. */
  private replaceWorst(heap: number, row: number, score: number): number {
    const { scores, rows, count } = this;
    let place = heap;
    for (let child = heap + 1; child < heap + count; child = 2 * place - heap + 1) {
      if (child + 1 < heap + count && this.isWorse(child + 1, scores[child], rows[child])) child++;
      if (!this.isWorse(child, score, row)) break;
      scores[place] = scores[child];
      rows[place] = rows[child];
      place = child;
    }
    scores[place] = score;
    rows[place] = row;
    return scores[heap];
  }

  private isWorse(place: number, score: number, row: number): boolean {
    return this.scores[place] < score || (this.scores[place] === score && this.rows[place] > row);
  }
}
