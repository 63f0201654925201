/** What a plugin may need beside the matrix. `fit`, `transform` and `score` all get it from here. */
import { withRoom } from '../math/sparse-builder.js';
import type { Extras, SemanticPlugin } from '../plugins/contract.js';
import { DROPPED } from '../text/tokens.js';
import { forEachText } from '../text/texts.js';
import type { Vectorizer } from '../text/vectorizer.js';
import { metadataOf, textsOf, type ModelDocument } from './documents.js';
import { documentVectors, type EncoderRecord } from './encoding.js';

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
  const analyzer = vectorizer.analyzer();
  const offsets = [0];
  let columns = new Int32Array(1024);
  let size = 0;
  const read = (text: string) => {
    const { spellings, length } = analyzer.scan(text);
    columns = withRoom(columns, size + length);
    for (const spelling of spellings.subarray(0, length)) {
      const term = analyzer.termOf[spelling];
      const column = term === DROPPED ? -1 : vectorizer.columnOf(analyzer.terms[term]);
      if (column >= 0) columns[size++] = column;
    }
    offsets.push(size);
  };
  await forEachText(textsOf(documents), read, signal);
  return { offsets: Int32Array.from(offsets), columns: columns.subarray(0, size) };
}
