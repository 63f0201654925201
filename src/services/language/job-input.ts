/** A job's input that is too large for its settings, which every listing reads. */
import { randomUUID } from 'node:crypto';
import type { Job, JobClass } from '../../entities/job.js';
import type { NewJob } from '../../jobs/queue.js';
import { INPUT_ATTEMPT, readArtifact, writeArtifact } from '../../storage/artifacts.js';
import { sql, type Connection } from '../../storage/sql.js';
import type { App } from '../app.js';

const INPUT = 'input';
const CUT_SHORT = 'Its data has not been stored in full. Send it again.';

/** The job counts as failed until all of `input` is stored, so a crash leaves nothing for a worker to take. */
export async function submitWithInput<J extends Job>(
  { database, queue }: App,
  entity: JobClass<J>,
  { name, parentId, settings }: NewJob<J>,
  input: object,
): Promise<J> {
  const id = randomUUID();
  await database.query(sql`
    INSERT INTO jobs (id, kind, name, parent_id, settings, status, error, error_code)
    VALUES (${id}, ${database.kindOf(entity)}, ${name}, ${parentId}, ${JSON.stringify(settings)}, 'FAILED', ${CUT_SHORT}, 'UNAVAILABLE')`);
  await writeArtifact(database.pool, { id, attempt: INPUT_ATTEMPT }, INPUT, input);
  const [job] = await database.select(
    entity,
    sql`UPDATE jobs SET status = 'QUEUED', error = NULL, error_code = NULL WHERE id = ${id} RETURNING *`,
  );
  await queue.enqueue([{ id, round: 0 }]);
  return job;
}

export const readInput = <Input>(connection: Connection, { id }: { id: string }) =>
  readArtifact<Input>(connection, { id, attempt: INPUT_ATTEMPT }, INPUT);
