import { trainingCounts } from '../../model/preparation.js';
import { defineTask } from '../../runtime/task.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/snapshot.js';
import type { Pipeline } from '../../text/pipeline.js';
import { Vectorizer } from '../../text/vectorizer.js';
import { preparedCorpus } from '../models/prepared-corpus.js';
import { loadModel } from '../models/stored-model.js';
import { tabulate, type TermTable } from './term-table.js';

export type VocabularyOrder = { snapshot: Snapshot; pipeline: Pipeline } | { model: ArtifactOwner };

/** The vocabulary that a pipeline finds in a corpus, or that a model has kept. */
export default defineTask(import.meta.url, async (order: VocabularyOrder, context): Promise<TermTable> => {
  if ('model' in order) {
    const { vectorizer, data } = await loadModel(context, order.model);
    return tabulate(vectorizer, data.report.texts);
  }
  const training = trainingCounts(
    await preparedCorpus(context, order.snapshot, { pipeline: order.pipeline }),
  );
  return tabulate(Vectorizer.learn(training, order.pipeline).vectorizer, training.matrix.rows);
});
