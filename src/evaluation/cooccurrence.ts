import { placesOf } from '../maps.js';
import { offsetsOf } from '../math/matrix.js';
import type { TokenStream } from '../model/token-stream.js';

export interface Windows {
  /** How many tokens a window holds. */
  readonly window: number;
  /** Count as gensim 4 does: it forgets a term when one copy leaves the window, though another is still inside. */
  readonly gensimWindows?: boolean;
}

/**
 * Counts the sliding windows in which chosen terms occur together. A document shorter than the window is one
 * window, so an infinite window counts documents.
 *
 * No window is visited. They are numbered through the corpus, and a token marks the span of windows that hold it
 * and no earlier copy of its term. Two terms share as many windows as their spans overlap.
 */
export class Cooccurrence {
  readonly windows: number;
  /** How many windows hold each term. */
  readonly occurrences: Int32Array;
  /** The spans in reading order, each with its term and its windows `from` up to `to`. */
  private readonly owners: Int32Array;
  private readonly from: Int32Array;
  private readonly to: Int32Array;
  /** All the windows that hold the span's token, `first` up to `last`. Neither falls from span to span. */
  private readonly first: Int32Array;
  private readonly last: Int32Array;
  /** The spans of term `t` are `postings[starts[t]]` up to `postings[starts[t + 1]]`. */
  private readonly postings: Int32Array;
  private readonly starts: Int32Array;
  private readonly shared: Int32Array;

  /** Terms are known by their place in `terms`. */
  constructor(
    { tokens, offsets, ...stream }: TokenStream,
    terms: readonly string[],
    { window, gensimWindows }: Windows,
  ) {
    const places = placesOf(terms);
    const placeOf = Int32Array.from(stream.terms, (term) => places.get(term) ?? -1);
    let most = 0;
    for (let i = 0; i < tokens.length; i++) if (placeOf[tokens[i]] >= 0) most++;
    const [owners, from, to, first, last] = Array.from({ length: 5 }, () => new Int32Array(most));
    const [covered, spans, occurrences] = Array.from({ length: 3 }, () => new Int32Array(terms.length));

    let windows = 0;
    let size = 0;
    for (let document = 0; document + 1 < offsets.length; document++) {
      const start = offsets[document];
      const length = offsets[document + 1] - start;
      const width = Math.min(window, length);
      const count = length - width + 1;
      for (let position = 0; position < length; position++) {
        const term = placeOf[tokens[start + position]];
        if (term < 0) continue;
        const entry = Math.max(0, position - width + 1);
        const leaver = gensimWindows
          ? tokens.indexOf(tokens[start + position], start + entry) - start
          : position;
        const end = windows + Math.min(leaver + 1, count);
        if (covered[term] === end) continue;
        owners[size] = term;
        first[size] = windows + entry;
        last[size] = windows + Math.min(position + 1, count);
        from[size] = Math.max(first[size], covered[term]);
        to[size] = covered[term] = end;
        occurrences[term] += end - from[size++];
        spans[term]++;
      }
      windows += count;
    }

    this.starts = offsetsOf(spans);
    this.postings = new Int32Array(size);
    const next = this.starts.slice();
    for (let span = 0; span < size; span++) this.postings[next[owners[span]]++] = span;
    this.owners = owners;
    this.from = from;
    this.to = to;
    this.first = first;
    this.last = last;
    this.windows = windows;
    this.occurrences = occurrences;
    this.shared = new Int32Array(terms.length);
  }

  /** How many windows `term` shares with each term. The next call overwrites the result. */
  sharedWith(term: number): Int32Array {
    const { owners, from, to, first, last, postings, shared } = this;
    shared.fill(0);
    for (let i = this.starts[term]; i < this.starts[term + 1]; i++) {
      const start = from[postings[i]];
      const end = to[postings[i]];
      let other = postings[i];
      while (other > 0 && last[other - 1] > start) other--;
      for (; other < postings.length && first[other] < end; other++) {
        const overlap = Math.min(end, to[other]) - Math.max(start, from[other]);
        if (overlap > 0) shared[owners[other]] += overlap;
      }
    }
    return shared;
  }
}
