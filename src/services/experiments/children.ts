import { JobStatus, type Job, type JobClass } from '../../entities/job.js';
import type { NewJob, Submission } from '../../runtime/queue.js';
import { WAIT_FOR_CHILDREN } from '../../runtime/worker.js';
import { sql } from '../../storage/sql.js';
import type { App } from '../app.js';

/** Gives a running job its children, on its own corpus and revision. The result is for its handler to return. */
export async function startChildren<Child extends Job>(
  app: App,
  { id, corpusId, revision }: Job,
  entity: JobClass<Child>,
  children: readonly NewJob<Child>[],
  submission?: Submission,
): Promise<typeof WAIT_FOR_CHILDREN> {
  await app.queue.submitAll(
    entity,
    children.map((child) => ({ ...child, corpusId, revision, parentId: id })),
    submission,
  );
  // A cancel that came in meanwhile has not seen them.
  if ((await app.queue.get(id)).status === JobStatus.CANCELLED) await app.queue.cancel(sql`id = ${id}`);
  return WAIT_FOR_CHILDREN;
}
