import type { Matrix } from '../math/matrix.js';
import { textsOf, type ModelDocument } from '../model/documents.js';
import type { TopicModel } from '../model/topic-model.js';
import type { RunContext } from '../plugins/contract.js';
import type { Key, Rows, Sequences } from '../vectors/rows.js';
import { KeywordReader } from './keywords.js';

export type SearchFields = { readonly keywords: Sequences; readonly mixtures: Matrix };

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
  const { mixtures } = await model.foldIn(documents, context);
  return { keys: documents.map(({ key }) => key), terms: reader.terms.list, fields: { keywords, mixtures } };
}
