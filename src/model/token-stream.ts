import { keptSpans } from '../linguistics/token-filters.js';
import { numberFor } from '../maps.js';
import { offsetsOf } from '../math/matrix.js';
import { withRoom } from '../math/sparse-builder.js';
import { Analyzer } from '../text/analyzer.js';
import type { Analysis } from '../text/pipeline.js';
import { forEachText, type Texts } from '../text/texts.js';
import { DROPPED } from '../text/tokens.js';

/** The terms of many documents in reading order. Document `d` holds `tokens[offsets[d]]` up to `tokens[offsets[d + 1]]`. */
export interface TokenStream {
  /** What each number in `tokens` stands for. */
  readonly terms: readonly string[];
  readonly tokens: Int32Array;
  readonly offsets: Int32Array;
}

export const documentCount = ({ offsets }: TokenStream): number => offsets.length - 1;

export const tokensOf = ({ tokens, offsets }: TokenStream, document: number): Int32Array =>
  tokens.subarray(offsets[document], offsets[document + 1]);

/** The tokens that the analysis keeps, before any term is pruned as rare or common. */
export async function readTokens(
  texts: Texts,
  analysis: Analysis,
  signal?: AbortSignal,
): Promise<TokenStream> {
  const analyzer = new Analyzer(analysis, keptSpans);
  const offsets = [0];
  let tokens = new Int32Array(1024);
  let size = 0;
  const read = (text: string) => {
    const { spellings, length } = analyzer.scan(text);
    tokens = withRoom(tokens, size + length);
    for (let i = 0; i < length; i++) {
      const term = analyzer.termOf[spellings[i]];
      if (term !== DROPPED) tokens[size++] = term;
    }
    offsets.push(size);
  };
  await forEachText(texts, read, signal);
  return { terms: analyzer.terms, tokens: tokens.subarray(0, size), offsets: Int32Array.from(offsets) };
}

/** A stream from documents that are already lists of terms. */
export function tokenStream(documents: readonly (readonly string[])[]): TokenStream {
  const numbers = new Map<string, number>();
  const offsets = offsetsOf(documents.map(({ length }) => length));
  const tokens = new Int32Array(offsets[documents.length]);
  let size = 0;
  for (const terms of documents) for (const term of terms) tokens[size++] = numberFor(numbers, term);
  return { terms: [...numbers.keys()], tokens, offsets };
}
