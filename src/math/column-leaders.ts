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
  /** For each column, a heap of `count` places with its worst entry first. An empty place scores −1. */
  private readonly scores: Float64Array;
  private readonly rows: Int32Array;
  private readonly bars: Float64Array;

  constructor(
    private readonly columns: Int32Array,
    private readonly count: number,
  ) {
    this.scores = new Float64Array(columns.length * count).fill(-1);
    this.rows = new Int32Array(this.scores.length);
    this.bars = new Float64Array(columns.length).fill(-1);
  }

  /** Takes in the next row, whose entries are those of `values` from `start` on, multiplied by `scale`. */
  offer(row: number, values: Float32Array, start: number, scale = 1): void {
    const { columns, bars } = this;
    for (let i = 0; i < columns.length; i++) {
      const score = Math.abs(values[start + columns[i]]) * scale;
      if (score > bars[i]) bars[i] = this.replaceWorst(i * this.count, row, score);
    }
  }

  /** The leaders of each column. Places that no row has filled score −1. */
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
