import { withRoom } from '../math/sparse-builder.js';
import { pacer } from '../pacer.js';
import { Analyzer, DROPPED } from '../text/analyzer.js';
import type { Texts } from '../text/counter.js';
import type { Analysis } from '../text/pipeline.js';

/** The terms of many documents in reading order. Document `d` holds `tokens[offsets[d]]` up to `tokens[offsets[d + 1]]`. */
export interface TokenStream {
  /** What each number in `tokens` stands for. */
  readonly terms: readonly string[];
  readonly tokens: Int32Array;
  readonly offsets: Int32Array;
}

/** The tokens that the analysis keeps, before any term is pruned as rare or common. */
export async function readTokens(
  texts: Texts,
  analysis: Analysis,
  signal?: AbortSignal,
): Promise<TokenStream> {
  const analyzer = new Analyzer(analysis);
  const pace = pacer(signal);
  const offsets = [0];
  let tokens = new Int32Array(1024);
  let size = 0;
  for await (const page of Symbol.asyncIterator in texts ? texts : [texts]) {
    for (const text of page) {
      const { spellings, length } = analyzer.scan(text);
      tokens = withRoom(tokens, size + length);
      for (let i = 0; i < length; i++) {
        const term = analyzer.termOf[spellings[i]];
        if (term !== DROPPED) tokens[size++] = term;
      }
      if (offsets.push(size) % 64 === 0) await pace();
    }
  }
  return { terms: analyzer.terms, tokens: tokens.subarray(0, size), offsets: Int32Array.from(offsets) };
}

/** A stream from documents that are already lists of terms. */
export function tokenStream(documents: readonly (readonly string[])[]): TokenStream {
  const numbers = new Map<string, number>();
  const offsets = new Int32Array(documents.length + 1);
  documents.forEach(({ length }, d) => (offsets[d + 1] = offsets[d] + length));
  const tokens = new Int32Array(offsets[documents.length]);
  let size = 0;
  for (const document of documents) {
    for (const term of document) {
      let number = numbers.get(term);
      if (number === undefined) numbers.set(term, (number = numbers.size));
      tokens[size++] = number;
    }
  }
  return { terms: [...numbers.keys()], tokens, offsets };
}
