import { RUN } from '../../entities/evaluation.js';
import { isFinished } from '../../entities/job.js';
import { Model } from '../../entities/model.js';
import { LatentError } from '../../errors.js';
import { unfinished } from '../../runtime/queue.js';
import { WAIT_FOR_CHILDREN } from '../../runtime/worker.js';
import { snapshotOf } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import topics from '../evaluations/topics.job.js';
import type { JobKind } from '../job-kind.js';
import { Jobs, requireSuccess } from '../jobs.js';
import type { Run } from './experiments.js';

/** One cell of a grid: it has its model fitted, holding no worker meanwhile, and then scores it. */
export default {
  kind: RUN,
  async run(run, context, app) {
    const { model: planned, ...options } = run.settings.options;
    const [model] = await app.database.select(Model, sql`SELECT * FROM jobs WHERE parent_id = ${run.id}`);
    if (!model) return app.use(Jobs).startChildren(run, Model, [planned]);
    if (!isFinished(model)) return WAIT_FOR_CHILDREN;

    await app.use(Jobs).advance(run.parentId!, shareDone(run));
    if (model.errorCode) throw new LatentError(model.errorCode, model.error!);
    requireSuccess(model);
    const snapshot = snapshotOf({ id: model.corpusId, revision: model.revision });
    return {
      scores: await app.threads.run(topics, { id: run.id, subject: model, snapshot, options }, context),
    };
  },
} satisfies JobKind<Run>;

/** How much of a run's experiment is done. A run whose fit is over is mostly done. */
const shareDone = ({ parentId }: Run) => sql`
  SELECT avg(CASE WHEN ${unfinished} THEN 0.8 * coalesce((SELECT max(progress) FROM jobs WHERE parent_id = run.id), 0) ELSE 1 END)
  FROM jobs AS run WHERE parent_id = ${parentId}`;
