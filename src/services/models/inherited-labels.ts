import type { Model } from '../../entities/model.js';
import { LatentError } from '../../errors.js';
import { carryLabels, labelsNotCarried } from '../../model/refit.js';
import type { Labels } from '../../model/labels.js';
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

  // An edit has seen to its parent's labels itself.
  const sources = labelled.filter(({ id }) => !edits || id !== parent);
  let labels = edits ? model.data.labels! : withoutDrifted(job.labels, model);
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

/** A job is given the labels of its seed words before the fit shows whether their topics keep to them. */
function withoutDrifted(labels: Labels, { report }: TopicModel): Labels {
  const drifted = report.warnings
    .filter(({ code }) => code === 'SEEDS_DRIFTED')
    .map(({ topic }) => String(topic));
  return Object.fromEntries(Object.entries(labels).filter(([topic]) => !drifted.includes(topic)));
}
