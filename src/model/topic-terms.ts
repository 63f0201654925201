import { ColumnLeaders, type Leaders } from '../math/column-leaders.js';
import { columnOf, rowOf } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { range } from '../math/row-blocks.js';
import type { Factors } from '../plugins/contract.js';

/** This many terms of every topic are found in one pass, and kept. */
const KEPT = 30;
const LABEL_TERMS = 3;
/** The λ of relevance at which people name topics best (Sievert and Shirley 2014). */
export const LAMBDA = 0.6;

/** What a term's weight in a topic is multiplied by to give its relevance, from its weight in all topics. */
export const relevanceScale = (overall: number, lambda = LAMBDA): number => overall ** (lambda - 1);

/** Ranks the terms of each topic by the magnitude of their weights, and names the topics by them. */
export class TopicTerms {
  private leaders?: Leaders[];

  constructor(private readonly factors: Factors) {}

  top(topic: number, count: number): number[] {
    if (count > KEPT) return topIndices(columnOf(this.factors.terms, topic).map(Math.abs), count);
    return (this.leaders ??= this.findLeaders())[topic].rows.slice(0, count);
  }

  /**
   * Three of each topic's leading terms: the most relevant, so that words which lead every topic give way to those
   * that tell it apart. A topic takes more if an earlier one has the same three.
   */
  labels(words: readonly string[]): string[] {
    const taken = new Set<string>();
    return Array.from(this.factors.strengths, (_, topic) => {
      const terms = this.byRelevance(topic);
      const keyOf = (length: number) => terms.slice(0, length).sort().join();
      let length = LABEL_TERMS;
      while (length < terms.length && taken.has(keyOf(length))) length++;
      taken.add(keyOf(length));
      return terms
        .slice(0, length)
        .map((term) => words[term])
        .join(', ');
    });
  }

  /** The leading terms that speak for a topic, not against it, most relevant first. */
  private byRelevance(topic: number): number[] {
    const { terms, strengths } = this.factors;
    const leading = this.top(topic, KEPT);
    const scores = leading.map((term) => {
      const row = rowOf(terms, term);
      let overall = 0;
      for (let k = 0; k < row.length; k++) overall += Math.abs(row[k]) * strengths[k];
      return row[topic] * relevanceScale(overall);
    });
    return topIndices(scores, KEPT, (place) => scores[place] > 0).map((place) => leading[place]);
  }

  private findLeaders(): Leaders[] {
    const { rows, columns, values } = this.factors.terms;
    const search = new ColumnLeaders(range(columns), Math.min(KEPT, rows));
    for (let term = 0; term < rows; term++) search.offer(term, values, term * columns);
    return search.finish();
  }
}
