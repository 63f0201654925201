import pLimit from 'p-limit';
import { Job } from '../entities/job.js';
import type { LatentError } from '../errors.js';
import type { TraceStep } from '../plugins/trace.js';
import type { Database } from '../storage/database.js';
import { sql, type Sql } from '../storage/sql.js';
import { announce } from './events.js';
import { unfinished, type Ticket } from './queue.js';

/** Progress is written at most this often. */
const PROGRESS_MS = 100;

/** One attempt at a job. All it writes is fenced: once the job is cancelled or taken over, nothing more lands. */
export class JobRun {
  readonly controller = new AbortController();
  private readonly owned: Sql;
  private fraction = 0;
  private steps: TraceStep[] = [];
  private timer?: NodeJS.Timeout;
  private readonly inOrder = pLimit(1);

  private constructor(
    private readonly database: Database,
    readonly job: Job,
    /** How many runs in a row have started on this job, this one included. */
    readonly tries: number,
  ) {
    this.owned = sql`id = ${job.id} AND attempt = ${job.attempt} AND status = 'RUNNING'`;
  }

  /** Takes the job that a ticket names, unless it has finished or the ticket is out of date. */
  static async claim(database: Database, { id, round }: Ticket): Promise<JobRun | undefined> {
    const [row] = await database.query(sql`
      UPDATE jobs SET status = 'RUNNING', attempt = attempt + 1, tries = tries + 1, started_at = coalesce(started_at, now())
      WHERE id = ${id} AND round = ${round} AND ${unfinished} AND NOT waiting RETURNING *, ${announce('progress')}`);
    return row && new JobRun(database, database.hydrate(Job, row), row.tries as number);
  }

  progress(fraction: number, step?: TraceStep): void {
    this.fraction = Math.max(this.fraction, Math.min(fraction, 0.99));
    if (step) this.steps.push(step);
    this.timer ??= setTimeout(() => void this.flush(), PROGRESS_MS);
  }

  succeed(result: unknown): Promise<unknown> {
    return this.end(
      sql`status = 'SUCCEEDED', progress = 1, result = ${JSON.stringify(result ?? null)}, finished_at = now()`,
    );
  }

  fail({ code, message }: LatentError): Promise<unknown> {
    return this.end(
      sql`status = 'FAILED', error_code = ${code}, error = ${message.replaceAll('\0', '')}, finished_at = now()`,
    );
  }

  /** Lets go of the worker until the job's children have finished. */
  wait(): Promise<unknown> {
    return this.end(sql`waiting = true, tries = 0`);
  }

  /** Gives the job back, for another worker or the next start. */
  requeue(): Promise<Ticket[]> {
    return this.end(sql`status = 'QUEUED', round = round + 1, tries = 0`);
  }

  /** Deletes the artifacts of all runs of the job but one that succeeded or may yet. */
  async discardArtifacts(): Promise<void> {
    await this.database.query(sql`
      DELETE FROM artifact_chunks USING jobs
      WHERE job_id = ${this.job.id} AND jobs.id = job_id AND artifact_chunks.attempt <= jobs.attempt
        AND (artifact_chunks.attempt < jobs.attempt OR status IN ('FAILED', 'CANCELLED'))`);
  }

  private async end(changes: Sql): Promise<Ticket[]> {
    if (this.timer) await this.flush();
    const statement = sql`UPDATE jobs SET ${changes} WHERE ${this.owned} RETURNING id, round, ${announce('ended')}`;
    return this.inOrder(() => this.database.query<Ticket>(statement));
  }

  private flush(): Promise<unknown> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const steps = JSON.stringify(this.steps.splice(0));
    const write = async () => {
      const owned = await this.database.query(sql`
        WITH job AS (UPDATE jobs SET progress = greatest(progress, ${this.fraction}) WHERE ${this.owned} RETURNING id),
        steps AS (
          INSERT INTO trace_steps SELECT id, (step ->> 'iteration')::integer, step FROM job, json_array_elements(${steps}) AS step
          ON CONFLICT DO NOTHING)
        SELECT ${announce('progress')} FROM job`);
      if (owned.length === 0) this.controller.abort();
    };
    // Progress is only news: losing some must not fail the job.
    return this.inOrder(write).catch(() => {});
  }
}
