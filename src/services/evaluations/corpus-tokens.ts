import { hash } from 'node:crypto';
import { tokenizeCorpus, type TaggedDocument, type TokenizedCorpus } from '../../evaluation/corpus.js';
import { gathered } from '../../model/documents.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { TaskContext } from '../../runtime/task.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import { modelPages } from '../encoders/stored-vectors.js';

/** The documents at `positions` as a model's analysis reads them. Later tasks on this thread reuse them. */
export function corpusTokens(
  context: TaskContext,
  snapshot: Snapshot,
  positions: Int32Array,
  model: TopicModel,
): Promise<TokenizedCorpus> {
  const { analysis } = model.vectorizer.pipeline;
  const reading = hash('sha256', JSON.stringify([analysis, model.needs('metadata'), model.data.encoding]));
  const key = `${snapshot.corpusId} tokens ${reading} ${hash('sha256', positions)}`;
  return context.cache.atRevision(key, snapshot.revision, async () => {
    const pages = modelPages<TaggedDocument>(context, snapshot, model, positions, [sql`tags`]);
    return tokenizeCorpus(await gathered(pages), analysis);
  });
}
