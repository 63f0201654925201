/** What a plugin may need beside the matrix. `fit`, `transform` and `score` all get it from here. */
import { mapColumns } from '../math/matrix.js';
import type { Extras, SemanticPlugin } from '../plugins/contract.js';
import type { Vectorizer } from '../text/vectorizer.js';
import { metadataOf, textsOf, type ModelDocument } from './documents.js';
import { documentVectors, type EncoderRecord } from './encoding.js';
import { readTokens } from './token-stream.js';

/** Whether documents have to be held beside their counts, for a plugin or for an encoder. */
export const needsTexts = ({ needs = [] }: SemanticPlugin, encoder?: unknown): boolean =>
  needs.length > 0 || encoder !== undefined;

export async function readExtras(
  documents: readonly ModelDocument[] | undefined,
  { needs = [] }: SemanticPlugin,
  vectorizer: Vectorizer,
  { signal, encoding }: { signal?: AbortSignal; encoding?: EncoderRecord },
): Promise<Partial<Extras>> {
  if (!documents) return {};
  return {
    ...(needs.includes('tokens') && { tokens: await knownTokens(documents, vectorizer, signal) }),
    ...(needs.includes('metadata') && { metadata: documents.map(metadataOf) }),
    ...(encoding && { vectors: documentVectors(documents, encoding) }),
  };
}

async function knownTokens(
  documents: readonly ModelDocument[],
  vectorizer: Vectorizer,
  signal?: AbortSignal,
): Promise<Extras['tokens']> {
  const { terms, tokens, offsets } = await readTokens(
    textsOf(documents),
    vectorizer.pipeline.analysis,
    signal,
  );
  const all = {
    rows: documents.length,
    columns: terms.length,
    offsets,
    indices: tokens,
    values: new Float32Array(tokens.length),
  };
  const known = mapColumns(
    all,
    Int32Array.from(terms, (term) => vectorizer.columnOf(term)),
    vectorizer.vocabulary.terms.length,
  );
  return { offsets: known.offsets, columns: known.indices };
}
