import { LatentError, quote } from '../../errors.js';
import type { EvaluationScore } from '../../evaluation/metrics.js';
import { scoreSearch, type JudgedQuery, type SearchScoring } from '../../evaluation/search.js';
import type { TaskContext } from '../../runtime/task.js';
import { SearchIndex } from '../../search/search-index.js';
import { visibleIn, type Snapshot } from '../../storage/document-reader.js';
import { query, sql, type Connection } from '../../storage/sql.js';
import { loadModel } from '../models/stored-model.js';
import fittedDocumentsTask, { type ReadOrder } from './fitted-documents-task.js';
import { readChanged } from './read-documents.js';

export type SearchTrial = SearchScoring & { readonly queries: readonly JudgedQuery<string>[] };

const KEYS_AT_ONCE = 1000;

/** Scores search on an index of its own, since the server's moves on with the corpus. */
export default async function evaluationTask(
  { trial: { queries, ...scoring }, ...order }: ReadOrder & { trial: SearchTrial },
  context: TaskContext,
): Promise<EvaluationScore[]> {
  const keys = [...new Set(queries.flatMap(({ relevant }) => relevant.map(({ key }) => key)))];
  const positions = await positionsOf(context.connection, order.snapshot, keys);
  const missing = keys.filter((key) => !positions.has(key));
  const note =
    missing.length > 0
      ? `${missing.length} of the ${keys.length} judged keys, such as ${quote(missing[0])}, are not in the corpus.`
      : undefined;
  if (positions.size === 0) throw new LatentError('NOT_FOUND', `${note} Give the documents' own keys.`);
  // A relevant document that the corpus lacks counts as never found, as in trec_eval.
  missing.forEach((key, i) => positions.set(key, -1 - i));
  const judged = queries.map(({ query, relevant }) => ({
    query,
    relevant: relevant.map(({ key, gain }) => ({ key: positions.get(key)!, gain })),
  }));

  const model = await loadModel(context, order.model);
  const { documents, centre } = await fittedDocumentsTask(order, context);
  const index = await SearchIndex.open(model, documents, { centre, threads: context.threads });
  try {
    await index.apply([], await readChanged(context, model, order.snapshot, order.model.revision));
    const onProgress = (share: number) => context.progress(0.2 + 0.8 * share);
    return (await scoreSearch(index, judged, scoring, { onProgress })).map((score) => ({ ...score, note }));
  } finally {
    index.close();
  }
}

async function positionsOf(connection: Connection, snapshot: Snapshot, keys: readonly string[]) {
  const positions = new Map<string, number>();
  for (let from = 0; from < keys.length; from += KEYS_AT_ONCE) {
    const some = keys.slice(from, from + KEYS_AT_ONCE);
    const statement = sql`SELECT key, position FROM documents WHERE ${visibleIn(snapshot)} AND key = ANY(${some})`;
    for (const { key, position } of await query<{ key: string; position: number }>(connection, statement))
      positions.set(key, position);
  }
  return positions;
}
