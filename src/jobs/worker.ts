import { createPostgresBackend, Worker } from 'bullmq';
import type { Logger } from 'pino';
import type { Job } from '../entities/job.js';
import { LatentError } from '../errors.js';
import type { Database } from '../storage/database.js';
import { explain } from '../storage/failures.js';
import { sql } from '../storage/sql.js';
import type { JobEvents } from './events.js';
import { JobRun } from './job-run.js';
import { QUEUE_NAME, type JobQueue, type Ticket } from './queue.js';
import type { TaskOptions } from './thread-pool.js';

/** What a handler returns to be run again once the job's children have all finished. */
export const WAIT_FOR_CHILDREN = Symbol('wait for children');

/** A handler's link to its job. It can be passed on as the options of a task. */
export type JobContext = Required<TaskOptions>;

/** Does a job and returns its result. It runs on the request thread, so heavy work goes into a task. */
export type JobHandler = (job: Job, context: JobContext) => Promise<unknown>;

/** A job that has lost this many workers in a row is probably what kills them. */
const MAX_TRIES = 3;
const LOCK_MS = 10_000;

interface Dependencies {
  readonly database: Database;
  readonly events: JobEvents;
  readonly queue: JobQueue;
  readonly log: Logger;
}

/** Takes jobs from the queue and runs them. */
export class JobWorker {
  private readonly runs = new Set<JobRun>();
  private readonly worker: { close(): Promise<void> };
  private closing = false;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly handler: JobHandler,
    concurrency: number,
  ) {
    const { events, queue, log } = dependencies;
    // Tries are counted on the job's row, so BullMQ never gives up by itself.
    const options = {
      connection: queue.pool,
      concurrency,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 2,
      maxStalledCount: 1000,
    };
    const worker = new Worker(
      QUEUE_NAME,
      ({ data }) => this.process(data as Ticket),
      options,
      createPostgresBackend,
    );
    this.worker = worker.on('error', (err) => log.warn({ err }, 'the queue reported an error'));
    events.on('event', (id, event) => {
      if (event !== 'progress')
        for (const run of this.runs) if (run.job.id === id) void this.abortIfLost(run);
    });
  }

  /** Stops the running jobs and gives them back to the queue. */
  async close(): Promise<void> {
    this.closing = true;
    const closed = this.worker.close();
    for (const run of this.runs) run.controller.abort();
    await closed;
  }

  private async process(ticket: Ticket): Promise<void> {
    const { database, queue } = this.dependencies;
    const run = await JobRun.claim(database, ticket);
    if (!run) return;
    this.runs.add(run);
    if (this.closing) run.controller.abort();
    try {
      await this.execute(run);
    } finally {
      this.runs.delete(run);
    }
    await run.discardArtifacts();
    await queue.wake(sql`id IN (${run.job.id}, ${run.job.parentId})`);
  }

  private async execute(run: JobRun): Promise<void> {
    const { queue, log } = this.dependencies;
    const { signal } = run.controller;
    try {
      if (run.tries > MAX_TRIES) {
        throw new LatentError(
          'WORKER_LOST',
          `${MAX_TRIES} workers in a row died on this job. It may need more memory than they have.`,
        );
      }
      const result = await this.handler(run.job, {
        signal,
        onProgress: (fraction, step) => run.progress(fraction, step),
      });
      await (result === WAIT_FOR_CHILDREN ? run.wait() : run.succeed(result));
    } catch (thrown) {
      const error = explain(thrown);
      if (signal.aborted || error.code === 'UNAVAILABLE') return queue.enqueue(await run.requeue());
      if (error.code === 'INTERNAL') log.error({ err: error.cause, job: run.job.id }, 'a job failed');
      await run.fail(error);
    }
  }

  /** The event may be of an earlier run, so the row decides. */
  private async abortIfLost({ job, controller }: JobRun): Promise<void> {
    const current = sql`SELECT FROM jobs WHERE id = ${job.id} AND attempt = ${job.attempt} AND status <> 'CANCELLED'`;
    const rows = await this.dependencies.database.query(current).catch(() => undefined);
    if (rows?.length === 0) controller.abort();
  }
}
