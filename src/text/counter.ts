import type { SparseMatrix } from '../math/matrix.js';
import { SparseBuilder, withRoom } from '../math/sparse-builder.js';
import { pacer } from '../pacer.js';
import { Analyzer, DROPPED } from './analyzer.js';
import type { Analysis } from './pipeline.js';

/** Texts at hand, or pages of them as they arrive. */
export type Texts = readonly string[] | AsyncIterable<readonly string[]>;

/** How often each term occurs in each text, before any pruning or weighting. */
export interface Counts {
  readonly matrix: SparseMatrix;
  /** The term of each column: a stem, where the pipeline stems. */
  readonly terms: readonly string[];
  /** The most frequent spelling of each term. */
  readonly words: readonly string[];
  /** The options that made these counts, with whatever they learned from the texts. */
  readonly analysis: Analysis;
}

export class Counter {
  private readonly analyzer: Analyzer;
  private readonly builder = new SparseBuilder();
  private occurrences = new Int32Array(256);

  constructor(private readonly analysis: Analysis) {
    this.analyzer = new Analyzer(analysis);
  }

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

  finish(): Counts {
    const { terms } = this.analyzer;
    return {
      matrix: this.builder.build(terms.length),
      terms,
      words: this.commonestWords(),
      analysis: this.analysis,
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

export async function countTerms(texts: Texts, analysis: Analysis, signal?: AbortSignal): Promise<Counts> {
  const counter = new Counter(analysis);
  const pace = pacer(signal);
  let unpaced = 0;
  for await (const page of Symbol.asyncIterator in texts ? texts : [texts]) {
    for (const text of page) {
      counter.add(text);
      if ((unpaced += text.length) < 50_000) continue;
      unpaced = 0;
      await pace();
    }
  }
  return counter.finish();
}
