import pLimit from 'p-limit';
import { Encoding, type EncodingNeed, type EncodingSettings } from '../../entities/encoding.js';
import { isFinished, JobStatus, type Job } from '../../entities/job.js';
import { LatentError } from '../../errors.js';
import { WAIT_FOR_CHILDREN, type JobContext } from '../../runtime/worker.js';
import { documentPages } from '../../storage/document-reader.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import type { JobKind } from '../job-kind.js';
import { Jobs } from '../jobs.js';
import { Service } from '../service.js';
import encodeTask from './encode-task.js';
import { storedDimensions, unencoded } from './stored-vectors.js';

/** A job of this many short texts takes some seconds, which is worth handing to another worker. */
const LEAST_SHARE = 2000;
const MOST_JOBS = 200;
/** The part of a job's progress that stands for its encoding. */
const ENCODING_PROGRESS = 0.5;

/** Has a corpus encoded for the job that needs it, in child jobs that spread over the workers. */
export class Encodings extends Service {
  private readonly jobs = this.app.use(Jobs);
  /** One job uses all its threads. In turn, two fits of one corpus do not both encode it. */
  private readonly inTurn = pLimit(1);

  /** Has a job's corpus encoded. It gives what the job's handler is to return meanwhile, and nothing once all is stored. */
  async prepare(
    job: Job & Snapshot,
    name: string,
    taggedOnly?: boolean,
  ): Promise<typeof WAIT_FOR_CHILDREN | undefined> {
    const { database, registry } = this.app;
    const children = await database.select(
      Encoding,
      sql`SELECT * FROM jobs WHERE parent_id = ${job.id} AND kind = ${database.kindOf(Encoding)}`,
    );
    if (!children.every(isFinished)) return WAIT_FOR_CHILDREN;
    const failed =
      children.find(({ error }) => error) ?? children.find(({ status }) => status === JobStatus.CANCELLED);
    if (failed)
      throw new LatentError(failed.errorCode ?? 'NOT_READY', failed.error ?? 'Its encoding was cancelled.');

    const { revision } = registry.encoder(name)!;
    const shares = await this.sharesOf(job, { encoder: { name, revision }, taggedOnly });
    if (shares.length === 0) {
      await this.app.queue.delete(sql`id = ANY(${children.map(({ id }) => id)})`);
      return undefined;
    }
    // The first share goes alone. It shows that the encoder works, and settles the length of the others' vectors.
    const begun = (await storedDimensions(database.pool, job, { name, revision })) !== undefined;
    const started = (begun ? shares : shares.slice(0, 1)).map((settings) => ({ settings }));
    return this.jobs.startChildren(job, Encoding, started, { background: true });
  }

  async run(job: Encoding, context: JobContext): Promise<null> {
    const { corpusId, revision, parentId, id } = job;
    const order = { ...job.settings, snapshot: { corpusId, revision } };
    const onProgress = (fraction: number) => {
      context.onProgress(fraction);
      void this.advanceParent(job, fraction).catch(() => {});
    };
    try {
      await this.inTurn(() => this.app.threads.run(encodeTask, order, { ...context, onProgress }));
      return null;
    } catch (error) {
      // The other shares would only fail alike, each after its own retries.
      if (!context.signal.aborted && error instanceof LatentError && error.code !== 'UNAVAILABLE')
        await this.app.queue.cancel(sql`parent_id = ${parentId} AND id <> ${id} AND status = 'QUEUED'`);
      throw error;
    }
  }

  private async sharesOf(snapshot: Snapshot, need: EncodingNeed): Promise<EncodingSettings[]> {
    const unseen: number[] = [];
    for await (const page of documentPages(this.app.database.pool, snapshot, sql`hash`, unencoded(need)))
      for (const { position } of page) unseen.push(position);
    const size = Math.max(LEAST_SHARE, Math.ceil(unseen.length / MOST_JOBS));
    return Array.from({ length: Math.ceil(unseen.length / size) }, (_, share) => {
      const positions = unseen.slice(share * size, (share + 1) * size);
      return {
        ...need,
        first: positions[0],
        last: positions.at(-1)!,
        documents: positions.length,
        outOf: unseen.length,
      };
    });
  }

  private async advanceParent({ id, parentId }: Encoding, fraction: number): Promise<void> {
    const done = sql`
      SELECT sum(CASE WHEN id = ${id} THEN ${fraction} ELSE progress END * (settings ->> 'documents')::integer)
        / max((settings ->> 'outOf')::integer)
      FROM jobs WHERE parent_id = ${parentId}`;
    await this.jobs.advance(parentId!, sql`${ENCODING_PROGRESS} * (${done})`);
  }
}

export default {
  kind: 'encoding',
  run: (job, context, app) => app.use(Encodings).run(job, context),
} satisfies JobKind<Encoding>;
