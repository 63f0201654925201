import { withRoom } from '../math/sparse-builder.js';
import type { Analysis } from './analysis.js';
import type { Analyzer } from './analyzer.js';
import { association } from './association.js';
import { KeyTable } from './key-table.js';
import { continuesPhrase } from './rewriter.js';
import { DROPPED } from './tokens.js';

/** Counts the terms of texts, and the pairs of them that stand side by side. */
export class PairCounter {
  private readonly numbers = new KeyTable();
  /** The first term, the second term and the count of each pair. */
  private pairs = new Int32Array(768);
  private counts = new Int32Array(256);
  private total = 0;

  constructor(private readonly analyzer: Analyzer) {}

  add(text: string): void {
    const tokens = this.analyzer.scan(text);
    const { terms, termOf } = this.analyzer;
    this.counts = withRoom(this.counts, terms.length);
    for (let i = 0, previous = DROPPED; i < tokens.length; i++) {
      const term = termOf[tokens.spellings[i]];
      if (term !== DROPPED) {
        this.counts[term]++;
        this.total++;
        if (previous !== DROPPED && continuesPhrase(text, tokens, i)) this.addPair(previous, term);
      }
      previous = term;
    }
  }

  /** The pairs of terms that pass the thresholds. */
  *collocations({ minCount, minScore }: Analysis['collocations']): Iterable<[string, string]> {
    const { pairs, counts, total, analyzer } = this;
    for (let at = 0; at < 3 * this.numbers.size; at += 3) {
      if (pairs[at + 2] < minCount) continue;
      const [first, second, together] = pairs.subarray(at, at + 3);
      if (first !== second && association(together, counts[first], counts[second], total) >= minScore)
        yield [analyzer.terms[first], analyzer.terms[second]];
    }
  }

  private addPair(first: number, second: number): void {
    const at = 3 * this.numbers.number(first, second, 0);
    const pairs = (this.pairs = withRoom(this.pairs, at + 3));
    pairs[at] = first;
    pairs[at + 1] = second;
    pairs[at + 2]++;
  }
}
