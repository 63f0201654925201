import { hash } from 'node:crypto';
import { tokenizeCorpus, type TaggedDocument, type TokenizedCorpus } from '../../evaluation/corpus.js';
import { gathered } from '../../model/documents.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { TaskContext } from '../../runtime/task.js';
import { documentPages, type Snapshot } from '../../storage/document-reader.js';
import { sql } from '../../storage/sql.js';

/** The documents at `positions` as a model's analysis reads them. Later tasks on this thread reuse them. */
export function corpusTokens(
  { connection, cache }: TaskContext,
  snapshot: Snapshot,
  positions: Int32Array,
  model: TopicModel,
): Promise<TokenizedCorpus> {
  const { analysis } = model.vectorizer.pipeline;
  const columns = model.needs('metadata') ? sql`title, text, tags, metadata` : sql`title, text, tags`;
  const reading = hash('sha256', JSON.stringify([analysis, model.needs('metadata')]));
  const key = `${snapshot.corpusId} tokens ${reading} ${hash('sha256', positions)}`;
  return cache.atRevision(key, snapshot.revision, async () => {
    const pages = documentPages<TaggedDocument>(connection, snapshot, columns, positions);
    return tokenizeCorpus(await gathered(pages), analysis);
  });
}
