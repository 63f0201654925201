import type { Matrix } from '../math/matrix.js';
import { documentVectors } from '../model/encoding.js';
import { gathered, textsOf, type ModelDocument } from '../model/documents.js';
import type { TopicModel } from '../model/topic-model.js';
import type { RunContext } from '../plugins/contract.js';
import { toBytes, type MeaningFields } from '../vectors/meanings.js';
import type { Key, Rows, Sequences } from '../vectors/rows.js';
import { KeywordReader } from './keywords.js';

export type SearchFields = { readonly keywords: Sequences; readonly mixtures: Matrix } & MeaningFields;

/** Documents as search has read them. Their keywords are numbered by `terms`. */
export interface SearchRows<K extends Key> extends Rows<K, SearchFields> {
  readonly terms: readonly string[];
}

export async function readDocuments<K extends Key>(
  model: TopicModel,
  documents: readonly ({ key: K } & Exclude<ModelDocument, string>)[],
  context: RunContext,
): Promise<SearchRows<K>> {
  const reader = new KeywordReader(model.data.pipeline.analysis);
  const keywords = await reader.sequences(textsOf(documents), context.signal);
  const encoded = await gathered(model.encode(documents, context));
  const mixtures = await model.foldIn(encoded, context);
  return {
    keys: documents.map(({ key }) => key),
    terms: reader.terms.list,
    fields: { keywords, mixtures, ...meaningFields(model, encoded) },
  };
}

/** What an index holds of encoded documents. Without an encoder it is nothing. */
export const meaningFields = ({ data }: TopicModel, documents: readonly ModelDocument[]): MeaningFields =>
  data.encoding ? { meanings: toBytes(documentVectors(documents, data.encoding)) } : {};
