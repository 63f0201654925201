import { z } from 'zod';
import type { Model } from '../../entities/model.js';
import { LatentError, quote } from '../../errors.js';
import { judgedQuery, scoreSearch, searchScoring } from '../../evaluation/search.js';
import { optionGroup } from '../../options.js';
import { SearchIndex } from '../../search/search-index.js';
import { positionsOf } from '../../storage/document-selection.js';
import { defineEvaluation } from '../job-kind.js';
import { loadModel } from '../models/stored-model.js';
import { entityName } from '../names.js';
import { readSearchRows } from './read-documents.js';

const MAX_QUERIES = 100_000;

export const evaluateSearchInput = optionGroup(
  'EvaluateSearchInput',
  'Whose search to score, and against what.',
  {
    corpus: entityName.describe('The name of the corpus.'),
    model: entityName.describe('The name or id of the model.'),
    queries: z
      .array(judgedQuery)
      .min(1)
      .max(MAX_QUERIES, `the limit is ${MAX_QUERIES} queries`)
      .describe('Queries, with your judgments.'),
    ...searchScoring.shape,
  },
);

type SearchTrial = Omit<z.output<typeof evaluateSearchInput>, 'corpus' | 'model'>;

/** Scores search on an index of its own, since the server's moves on with the corpus. */
export default defineEvaluation<Model, SearchTrial>('SEARCH', import.meta.url, async (order, context) => {
  const {
    subject,
    snapshot,
    options: { queries, ...scoring },
  } = order;
  const keys = [...new Set(queries.flatMap(({ relevant }) => relevant.map(({ key }) => key)))];
  const positions = await positionsOf(context.connection, snapshot, keys);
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

  const model = await loadModel(context, subject);
  const { centre, ...documents } = await readSearchRows(context, { model: subject, snapshot });
  const index = await SearchIndex.open(model, documents, { centre, threads: context.threads });
  try {
    const onProgress = (share: number) => context.progress(0.2 + 0.8 * share);
    return (await scoreSearch(index, judged, scoring, { onProgress })).map((score) => ({ ...score, note }));
  } finally {
    index.close();
  }
});
