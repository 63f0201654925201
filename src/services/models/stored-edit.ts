import { editModel } from '../../editing/edit-topics.js';
import type { Model } from '../../entities/model.js';
import { LatentError } from '../../errors.js';
import { gathered } from '../../model/documents.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { TaskContext } from '../../runtime/task.js';
import { query, sql } from '../../storage/sql.js';
import { modelPages } from '../encoders/stored-vectors.js';
import { fittedPositions, foldInCorpus } from './fitted-part.js';
import { loadMixtures, loadModel, type StoredMixtures } from './stored-model.js';

/** The parent of a job, with its labels as they are now and the job's edits. */
export async function editParent(job: Model, context: TaskContext): Promise<TopicModel> {
  const { connection, threads } = context;
  const { parent: id, edits, filter, ofTopic } = job.settings;
  const [parent] = await query<Pick<Model, 'id' | 'attempt' | 'labels' | 'revision'>>(
    connection,
    sql`SELECT id, attempt, labels, revision FROM jobs WHERE id = ${id}`,
  );
  if (!parent) throw new LatentError('NOT_FOUND', 'The model to edit has been deleted. Edit another.');
  const older = (await loadModel(context, parent)).withLabels(parent.labels);

  /** The older model's mixtures of the documents that it is a model of. Those that it stored may still hold. */
  async function mixturesNow(): Promise<StoredMixtures> {
    if (parent.revision === job.revision && !filter && !ofTopic) return loadMixtures(context, parent);
    const positions = await fittedPositions(context, job, { ...job.settings, sampleSize: undefined });
    return foldInCorpus(context, job, older, positions);
  }

  return editModel(older, edits!, { threads }, async () => {
    const { positions, mixtures } = await mixturesNow();
    const documents = (rows: readonly number[]) => {
      const chosen = Int32Array.from(rows, (row) => positions[row]);
      return gathered(modelPages(context, job, older, chosen));
    };
    return { mixtures, documents };
  });
}
