import { withRoom } from '../math/sparse-builder.js';
import type { Analyzer } from './analyzer.js';
import type { Tally } from './tally.js';

/** Builds the matrix of counts, one text at a time. */
export class TermCounter {
  private offsets = new Int32Array(16);
  private indices = new Int32Array(16);
  private values = new Float32Array(16);
  private rows = 0;
  /** For each spelling, its count in the corpus and its term plus one, side by side for the cache's sake. */
  private spellings = new Int32Array(16);
  private known = 0;
  /** The count in the current text of the dropped tokens, and then of each term. */
  private counts = new Int32Array(16);

  constructor(private readonly analyzer: Analyzer) {}

  add(text: string): void {
    const { spellings: tokens, length } = this.analyzer.scan(text);
    const start = this.offsets[this.rows];
    this.makeRoom(start + length);
    const { spellings, counts, indices, values } = this;
    // Whether a token is dropped, or new to its text, is too irregular to predict. So neither loop branches:
    // each writes an entry in any case, and steps past it by a sign bit.
    let touched = start;
    for (let i = 0; i < length; i++) {
      const at = 2 * tokens[i];
      spellings[at]++;
      const place = (indices[touched] = spellings[at + 1]);
      touched += (counts[place]++ - 1) >>> 31;
    }
    let end = start;
    for (let i = start; i < touched; i++) {
      const place = indices[i];
      indices[end] = place - 1;
      values[end] = counts[place];
      counts[place] = 0;
      end += (0 - place) >>> 31;
    }
    this.offsets[++this.rows] = end;
  }

  tally(): Tally {
    const { rows, offsets, analyzer } = this;
    const indices = this.indices.subarray(0, offsets[rows]);
    const values = this.values.subarray(0, offsets[rows]);
    const matrix = {
      rows,
      columns: analyzer.terms.length,
      offsets: offsets.subarray(0, rows + 1),
      indices,
      values,
    };
    const termOf = new Int32Array(analyzer.termOf);
    const occurrences = new Int32Array(analyzer.termOf.length);
    for (let spelling = 0; spelling < this.known; spelling++)
      occurrences[spelling] = this.spellings[2 * spelling];
    return { matrix, terms: analyzer.terms, words: analyzer.words, termOf, occurrences };
  }

  private makeRoom(entries: number): void {
    const { terms, termOf } = this.analyzer;
    this.offsets = withRoom(this.offsets, this.rows + 2);
    this.indices = withRoom(this.indices, entries);
    this.values = withRoom(this.values, entries);
    this.counts = withRoom(this.counts, terms.length + 1);
    this.spellings = withRoom(this.spellings, 2 * termOf.length);
    for (; this.known < termOf.length; this.known++)
      this.spellings[2 * this.known + 1] = termOf[this.known] + 1;
  }
}
