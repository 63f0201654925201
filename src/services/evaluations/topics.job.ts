import { hash } from 'node:crypto';
import type { Model } from '../../entities/model.js';
import { evaluateTokenized } from '../../evaluation/evaluate.js';
import type { TokenizedCorpus } from '../../evaluation/measures.js';
import { evaluationOptions, type EvaluationSettings } from '../../evaluation/metrics.js';
import { gathered, textsOf } from '../../model/documents.js';
import { readTokens } from '../../model/token-stream.js';
import type { TopicModel } from '../../model/topic-model.js';
import { optionGroup } from '../../options.js';
import type { TaskContext } from '../../runtime/task.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import { modelPages } from '../encoders/stored-vectors.js';
import { defineEvaluation } from '../job-kind.js';
import { fittedPositions } from '../models/fitted-part.js';
import { loadModel } from '../models/stored-model.js';
import { entityName } from '../names.js';

export const evaluateInput = optionGroup('EvaluateInput', 'Which model to score, and how.', {
  corpus: entityName.describe('The name of the corpus.'),
  model: entityName.describe('The name or id of the model.'),
  ...evaluationOptions.shape,
});

/** From a stored model and stored text to scores. A model of a part of its corpus is scored on that part. */
export default defineEvaluation<Model, EvaluationSettings>(
  'TOPICS',
  import.meta.url,
  async ({ subject, snapshot, options }, context) => {
    const model = await loadModel(context, subject);
    const positions = await fittedPositions(context, snapshot, subject.settings);
    const corpus = await corpusTokens(context, snapshot, positions, model);
    const onProgress = (share: number) => context.progress(0.2 + 0.8 * share);
    onProgress(0);
    return evaluateTokenized(model, corpus, options, { threads: context.threads, onProgress });
  },
);

/** The documents at `positions` as a model's analysis reads them. Later tasks on this thread reuse them. */
function corpusTokens(
  context: TaskContext,
  snapshot: Snapshot,
  positions: Int32Array,
  model: TopicModel,
): Promise<TokenizedCorpus> {
  const { analysis } = model.vectorizer.pipeline;
  const reading = hash('sha256', JSON.stringify([analysis, model.plugin.needs, model.data.encoding]));
  const key = `${snapshot.corpusId} tokens ${reading} ${hash('sha256', positions)}`;
  return context.cache.atRevision(key, snapshot.revision, async () => {
    const documents = await gathered(modelPages(context, snapshot, model, positions, [sql`tags`]));
    return { ...(await readTokens(textsOf(documents), analysis)), documents };
  });
}
