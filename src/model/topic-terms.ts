import { columnOf, type DenseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';

/** This many terms of every topic are found in one pass, and kept. */
const KEPT = 30;

/** Ranks the terms of each topic by the magnitude of their weights. */
export class TopicTerms {
  private leaders?: number[][];

  constructor(private readonly terms: DenseMatrix) {}

  top(topic: number, count: number): number[] {
    if (count > KEPT) return topIndices(columnOf(this.terms, topic).map(Math.abs), count);
    return (this.leaders ??= this.findLeaders())[topic].slice(0, count);
  }

  /** Goes through the matrix in memory order, which is many times as fast as a column at a time. */
  private findLeaders(): number[][] {
    const { rows, columns, values } = this.terms;
    const leaders = Array.from({ length: columns }, (): number[] => []);
    const bars = new Float32Array(columns).fill(-1);
    for (let term = 0; term < rows; term++) {
      for (let topic = 0; topic < columns; topic++) {
        const weight = Math.abs(values[term * columns + topic]);
        if (weight <= bars[topic]) continue;
        const list = leaders[topic];
        let place = Math.min(list.length, KEPT - 1);
        for (; place > 0 && Math.abs(values[list[place - 1] * columns + topic]) < weight; place--)
          list[place] = list[place - 1];
        list[place] = term;
        if (list.length === KEPT) bars[topic] = Math.abs(values[list[KEPT - 1] * columns + topic]);
      }
    }
    return leaders;
  }
}
