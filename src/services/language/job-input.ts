/** A job's input that is too large for its settings, which every listing reads. */
import type { Pool } from 'pg';
import type { Job, JobClass } from '../../entities/job.js';
import type { NewJob } from '../../runtime/queue.js';
import { INPUT_ATTEMPT, readArtifact, writeArtifact } from '../../storage/artifacts.js';
import { sql } from '../../storage/sql.js';
import type { App } from '../app.js';

const INPUT = 'input';
const CUT_SHORT = 'Its data has not been stored in full. Send it again.';

/** Queues the job once all of `input` is stored. */
export async function submitWithInput<J extends Job>(
  { database, queue }: App,
  entity: JobClass<J>,
  newJob: NewJob<J>,
  input: object,
): Promise<J> {
  const { id } = await queue.stage(entity, newJob, CUT_SHORT);
  await writeArtifact(database.pool, { id, attempt: INPUT_ATTEMPT }, INPUT, input);
  const [job] = await database.select(
    entity,
    sql`UPDATE jobs SET status = 'QUEUED', error = NULL, error_code = NULL WHERE id = ${id} RETURNING *`,
  );
  await queue.enqueue([{ id, round: 0 }]);
  return job;
}

export const readInput = <Input>(connection: Pool, { id }: { id: string }) =>
  readArtifact<Input>(connection, { id, attempt: INPUT_ATTEMPT }, INPUT);
