import { textsOf, type ModelDocument } from '../model/documents.js';
import { readTokens, type TokenStream } from '../model/token-stream.js';
import type { Analysis } from '../text/analysis.js';

/** Documents with their tokens under a model's analysis: all that metrics need, as plain data that many of them share. */
export interface TokenizedCorpus extends TokenStream {
  readonly documents: readonly TaggedDocument[];
}

export type TaggedDocument = Exclude<ModelDocument, string> & { readonly tags?: readonly string[] };

export async function tokenizeCorpus(
  documents: readonly TaggedDocument[],
  analysis: Analysis,
  signal?: AbortSignal,
): Promise<TokenizedCorpus> {
  return { ...(await readTokens(textsOf(documents), analysis, signal)), documents };
}

export const documentCount = ({ offsets }: TokenStream): number => offsets.length - 1;

export const tokensOf = ({ tokens, offsets }: TokenStream, document: number): Int32Array =>
  tokens.subarray(offsets[document], offsets[document + 1]);
