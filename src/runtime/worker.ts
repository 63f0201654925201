import { EventEmitter } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { createPostgresBackend, Worker } from 'bullmq';
import type { Logger } from 'pino';
import type { Job, JobClass } from '../entities/job.js';
import { LatentError } from '../errors.js';
import type { Database } from '../storage/database.js';
import { explain } from '../storage/failures.js';
import { sql } from '../storage/sql.js';
import type { JobEvents } from './events.js';
import { JobRun } from './job-run.js';
import { logFault } from './log.js';
import { QUEUE_NAME, type JobQueue, type Ticket } from './queue.js';
import type { TaskOptions } from './task-runner.js';

/** What a handler returns to be run again once the job's children have all finished. */
export const WAIT_FOR_CHILDREN = Symbol('wait for children');

/** A handler's link to its job. It can be passed on as the options of a task. */
export type JobContext = Required<TaskOptions>;

/** Does a job and returns its result. It runs on the request thread, so heavy work goes into a task. */
export type JobHandler = (job: Job, context: JobContext) => Promise<unknown>;

/** A job that has lost this many workers in a row is probably what kills them. */
const MAX_TRIES = 3;
const LOCK_MS = 10_000;
const RETRY_MS = 1000;

/** How a run ended. It holds nothing that a user wrote, so it can go to logs and metrics. */
export interface RunReport {
  readonly job: string;
  readonly kind: string;
  /** "succeeded", "waiting", "interrupted" or an error code. */
  readonly outcome: string;
  readonly seconds: number;
}

interface Dependencies {
  readonly database: Database;
  readonly events: JobEvents;
  readonly queue: JobQueue;
  readonly log: Logger;
}

/** Takes jobs from the queue and runs them. */
export class JobWorker extends EventEmitter<{ run: [RunReport] }> {
  private readonly runs = new Set<JobRun>();
  private readonly worker: { close(): Promise<void> };
  private readonly watchdog: NodeJS.Timeout;
  private closed?: Promise<void>;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly handler: JobHandler,
    concurrency: number,
  ) {
    super();
    const { events, queue, log } = dependencies;
    // Tries are counted on the job's row, so BullMQ never gives up by itself.
    const options = {
      connection: queue.pool,
      concurrency,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 2,
      maxStalledCount: 1000,
      runRetryDelay: RETRY_MS,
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
    // An event is lost if it comes while this process is reconnecting.
    this.watchdog = setInterval(() => this.runs.forEach((run) => void this.abortIfLost(run)), LOCK_MS / 2);
  }

  /** Takes no more jobs. Those that have not finished in `graceMs` are stopped, and go back to the queue. */
  async close(graceMs = 0): Promise<void> {
    const deadline = setTimeout(() => this.runs.forEach((run) => run.controller.abort()), graceMs);
    await (this.closed ??= this.worker.close());
    clearTimeout(deadline);
    clearInterval(this.watchdog);
  }

  private async process(ticket: Ticket): Promise<void> {
    const { database, queue, log } = this.dependencies;
    const run = await JobRun.claim(database, ticket);
    if (!run) return;
    if (this.closed) return queue.enqueue(await run.requeue());
    const subject = { job: run.job.id, kind: database.kindOf(run.job.constructor as JobClass) };
    const started = performance.now();
    log.info({ ...subject, attempt: run.job.attempt }, 'job started');
    this.runs.add(run);
    const outcome = await this.execute(run).finally(() => this.runs.delete(run));
    const report = { ...subject, outcome, seconds: (performance.now() - started) / 1000 };
    log.info(report, 'job ended');
    this.emit('run', report);
    await queue.wake(sql`id IN (${run.job.id}, ${run.job.parentId})`);
    await run.discardArtifacts();
  }

  private async execute(run: JobRun): Promise<RunReport['outcome']> {
    const { queue, log } = this.dependencies;
    const { signal } = run.controller;
    try {
      if (run.tries > MAX_TRIES) {
        const message = `${MAX_TRIES} workers in a row died on this job. It may need more memory than they have.`;
        throw new LatentError('WORKER_LOST', message);
      }
      const result = await this.handler(run.job, {
        signal,
        forJob: true,
        onProgress: (fraction, step) => run.progress(fraction, step),
      });
      await this.persistently(run, () => (result === WAIT_FOR_CHILDREN ? run.wait() : run.succeed(result)));
      return result === WAIT_FOR_CHILDREN ? 'waiting' : 'succeeded';
    } catch (thrown) {
      const error = explain(thrown);
      if (signal.aborted || error.code === 'UNAVAILABLE') {
        if (!signal.aborted) await sleep(RETRY_MS);
        await queue.enqueue(await this.persistently(run, () => run.requeue()));
        return 'interrupted';
      }
      logFault(log.child({ job: run.job.id }), error, 'a job failed');
      // The server that accepted the job had the plugin, so users need to hear which process has not.
      if (error.code === 'UNKNOWN_PLUGIN') {
        error.message = `The worker on ${hostname()} lacks a plugin. ${error.message}`;
        log.warn({ job: run.job.id }, error.message);
      }
      await this.persistently(run, () => run.fail(error));
      return error.code;
    }
  }

  /** Outlasts a restart of the database, which would otherwise cost finished work and count as a lost worker. */
  private async persistently<Result>(run: JobRun, write: () => Promise<Result>): Promise<Result> {
    for (; ; await sleep(RETRY_MS)) {
      try {
        return await write();
      } catch (error) {
        if (run.controller.signal.aborted || explain(error).code !== 'UNAVAILABLE') throw error;
      }
    }
  }

  /** The event may be of an earlier run, so the row decides. */
  private async abortIfLost({ job, controller }: JobRun): Promise<void> {
    const current = sql`SELECT FROM jobs WHERE id = ${job.id} AND attempt = ${job.attempt} AND status <> 'CANCELLED'`;
    const rows = await this.dependencies.database.query(current).catch(() => undefined);
    if (rows?.length === 0) controller.abort();
  }
}
