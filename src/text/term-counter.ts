import type { SparseMatrix } from '../math/matrix.js';
import { SparseBuilder, withRoom } from '../math/sparse-builder.js';
import type { Analyzer } from './analyzer.js';
import { DROPPED } from './tokens.js';

/** Builds the matrix of counts, one text at a time. */
export class TermCounter {
  private readonly builder = new SparseBuilder();
  private occurrences = new Int32Array(256);

  constructor(private readonly analyzer: Analyzer) {}

  add(text: string): void {
    const { spellings, length } = this.analyzer.scan(text);
    const { termOf } = this.analyzer;
    const occurrences = (this.occurrences = withRoom(this.occurrences, termOf.length));
    for (let i = 0; i < length; i++) {
      const term = termOf[spellings[i]];
      if (term === DROPPED) continue;
      occurrences[spellings[i]]++;
      this.builder.add(term, 1);
    }
    this.builder.endRow();
  }

  finish(): { matrix: SparseMatrix; terms: readonly string[]; words: string[] } {
    const { terms } = this.analyzer;
    return {
      matrix: this.builder.build(terms.length),
      terms,
      words: this.commonestWords(),
    };
  }

  /** Spellings that normalise alike, such as "Run" and "run", pool their occurrences. */
  private commonestWords(): string[] {
    const { terms, termOf, words } = this.analyzer;
    const firstSpelling = new Int32Array(terms.length).fill(-1);
    const nextSpelling = new Int32Array(termOf.length);
    for (let spelling = termOf.length - 1; spelling >= 0; spelling--) {
      if (termOf[spelling] === DROPPED) continue;
      nextSpelling[spelling] = firstSpelling[termOf[spelling]];
      firstSpelling[termOf[spelling]] = spelling;
    }
    return Array.from(firstSpelling, (first) => {
      let best = words[first];
      if (nextSpelling[first] < 0) return best;
      const totals = new Map<string, number>();
      for (let spelling = first; spelling >= 0; spelling = nextSpelling[spelling]) {
        const total = (totals.get(words[spelling]) ?? 0) + this.occurrences[spelling];
        totals.set(words[spelling], total);
        if (total > totals.get(best)!) best = words[spelling];
      }
      return best;
    });
  }
}
