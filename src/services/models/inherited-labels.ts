import type { Model } from '../../entities/model.js';
import { LatentError } from '../../errors.js';
import { carryLabels, labelsNotCarried } from '../../model/refit.js';
import type { Remark } from '../../model/report.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { TaskContext } from '../../runtime/task.js';
import { query, sql } from '../../storage/sql.js';
import { loadModel } from './stored-model.js';

/**
 * Gives a new model the labels of its parent, and of the model whose name it is about to take over, as they are now
 * that the fit is over. Resolves to warnings on those that found no topic.
 */
export async function inheritLabels(job: Model, model: TopicModel, context: TaskContext): Promise<Remark[]> {
  const { connection } = context;
  const holder = sql`
    SELECT id FROM jobs WHERE corpus_id = ${job.corpusId} AND kind = 'model' AND name = ${job.name} AND status = 'SUCCEEDED'
    ORDER BY sequence DESC LIMIT 1`;
  const { parent = null, edits } = job.settings;
  const labelled = await query<Pick<Model, 'id' | 'attempt' | 'labels'>>(
    connection,
    sql`SELECT id, attempt, labels FROM jobs WHERE (id = ${parent} OR id = (${holder})) AND labels <> '{}' ORDER BY sequence DESC`,
  );
  if (labelled.length === 0) return [];

  // An edit has seen to its parent's labels itself.
  const sources = labelled.filter(({ id }) => !edits || id !== parent);
  let labels = edits ? model.data.labels! : job.labels;
  const wanted = new Set<string>();
  for (const source of sources) {
    const older = await loadModel(context, source).catch((error: unknown) => {
      // A model that no longer opens is a reason to refit, and must not stand in the way of that.
      if (!(error instanceof LatentError)) throw error;
    });
    if (older) labels = await carryLabels(older.withLabels(source.labels), model.withLabels(labels));
    for (const label of Object.values(source.labels)) wanted.add(label);
  }
  await query(
    connection,
    sql`UPDATE jobs SET labels = ${JSON.stringify(labels)} WHERE id = ${job.id} AND attempt = ${job.attempt}`,
  );
  return labelsNotCarried([...wanted], labels);
}
