import { randomUUID } from 'node:crypto';
import { createPostgresBackend, Queue, runMigrations, type JobsOptions } from 'bullmq';
import type pg from 'pg';
import { isFinished, Job, type JobClass } from '../entities/job.js';
import { LatentError } from '../errors.js';
import { openPool } from '../storage/address.js';
import type { Database } from '../storage/database.js';
import { explain } from '../storage/failures.js';
import { joinSql, sql, type Sql } from '../storage/sql.js';
import { announce, type JobEvents } from './events.js';

export const QUEUE_NAME = 'latentql';
export const unfinished = sql`status IN ('QUEUED', 'RUNNING')`;

/** What travels through BullMQ. The row in `jobs` is the truth; this only calls a worker to it. */
export interface Ticket {
  readonly id: string;
  readonly round: number;
}

export type NewJob<J extends Job> = Pick<J, 'settings'> &
  Partial<Pick<Job, 'corpusId' | 'revision' | 'parentId' | 'name' | 'labels'>>;

export interface Submission {
  /** Run only when no other job is queued, so that a batch holds up nobody. */
  readonly background?: boolean;
}

/** BullMQ serves tickets that have a priority after all that have none. */
const LAST = { priority: 1 };
const FIRST = { lifo: true };

const COLUMNS = sql`id, kind, corpus_id, revision, parent_id, name, settings, labels`;

/** Submits, awaits, cancels and deletes jobs of every kind. */
export class JobQueue {
  /** BullMQ holds some of its connections for good, so it has a pool of its own. */
  readonly pool: pg.Pool;
  private tickets?: ReturnType<typeof openTickets>;

  constructor(
    private readonly database: Database,
    private readonly events: JobEvents,
    private readonly capacity: number,
  ) {
    this.pool = openPool(database.address, database.embedded ? {} : { max: 4 });
  }

  async open(): Promise<void> {
    const client = await this.pool.connect();
    await runMigrations(client).finally(() => client.release());
    this.tickets = openTickets(this.pool);
    // This process is the only one on an embedded database, so what was running has lost its worker.
    if (this.database.embedded)
      await this.database.query(sql`UPDATE jobs SET round = round + 1 WHERE status = 'RUNNING'`);
  }

  async submit<J extends Job>(entity: JobClass<J>, job: NewJob<J>): Promise<J> {
    return (await this.submitAll(entity, [job]))[0];
  }

  /** Stores all the jobs or none, and queues them in order. */
  async submitAll<J extends Job>(
    entity: JobClass<J>,
    jobs: readonly NewJob<J>[],
    { background }: Submission = {},
  ): Promise<J[]> {
    if (jobs.length === 0) return [];
    await this.requireRoom(jobs.length);
    const rows = jobs.map((job) => sql`(${this.valuesOf(entity, job)})`);
    const stored = await this.database.select(
      entity,
      sql`INSERT INTO jobs (${COLUMNS}) VALUES ${joinSql(rows, ',')} RETURNING *`,
    );
    // The jobs are stored, so they will run: `recover` makes up for tickets that could not be added.
    const tickets = stored.map(({ id }) => ({ id, round: 0 }));
    await this.enqueue(tickets, background ? LAST : {}).catch(() => {});
    return stored;
  }

  /**
   * Stores a job whose artifacts have yet to be written. No worker may take it, and after a crash it must tell the
   * truth, so it counts as failed, for the given `reason`, until its status is set.
   */
  async stage<J extends Job>(entity: JobClass<J>, job: NewJob<J>, reason: string): Promise<J> {
    await this.requireRoom(1);
    const [staged] = await this.database.select(
      entity,
      sql`INSERT INTO jobs (${COLUMNS}, status, error_code, error)
          VALUES (${this.valuesOf(entity, job)}, 'FAILED', 'NOT_READY', ${reason}) RETURNING *`,
    );
    return staged;
  }

  /** A ticket that is already on the queue is not added twice. */
  async enqueue(
    tickets: readonly Ticket[],
    place: Pick<JobsOptions, 'lifo' | 'priority'> = {},
  ): Promise<void> {
    if (tickets.length === 0) return;
    await this.tickets!.addBulk(
      tickets.map((data) => ({ name: 'run', data, opts: { ...place, jobId: `${data.id}-${data.round}` } })),
    );
  }

  /** Queues whatever a crash between storing a job and queueing it has left without a ticket. */
  async recover(): Promise<void> {
    await this.wake(sql`TRUE`);
    await this.enqueue(
      await this.database.query<Ticket>(
        sql`SELECT id, round FROM jobs WHERE ${unfinished} AND NOT waiting ORDER BY sequence`,
      ),
    );
  }

  /** Queues again those of the waiting jobs that meet `condition` and whose children have all finished. */
  async wake(condition: Sql): Promise<void> {
    const woken = await this.database.query<Ticket>(sql`
      UPDATE jobs AS parent SET waiting = false, round = round + 1
      WHERE ${condition} AND waiting AND ${unfinished} AND NOT EXISTS (SELECT FROM jobs WHERE parent_id = parent.id AND ${unfinished})
      RETURNING id, round`);
    // What has begun is finished before more is begun.
    await this.enqueue(woken, FIRST);
  }

  async get(id: string): Promise<Job> {
    const [job] = await this.database.select(Job, sql`SELECT * FROM jobs WHERE id = ${id}`);
    if (!job) throw new LatentError('NOT_FOUND', `The job ${id} has been deleted.`);
    return job;
  }

  /** The job as it is once it has finished. */
  async finished<J extends Job>(job: J): Promise<J> {
    for await (const latest of this.follow(job.id, { progress: false }))
      if (isFinished(latest)) return latest as J;
    throw new LatentError('UNAVAILABLE', 'The server is shutting down. The job is stored, and will go on.');
  }

  /** The job now, and again whenever it may have changed. */
  async *follow(id: string, options: { progress: boolean }): AsyncGenerator<Job> {
    const changes = this.events.changes(id, options);
    try {
      while (!(await changes.next()).done) {
        const job = await this.get(id).catch((error: unknown) => {
          // The job outlives a restart of the database, and so does the wait for it.
          if (explain(error).code !== 'UNAVAILABLE') throw error;
        });
        if (job) yield job;
      }
    } finally {
      await changes.return(undefined);
    }
  }

  /** Cancels the unfinished among the jobs that meet `condition` and their descendants. */
  async cancel(condition: Sql): Promise<void> {
    await this.database.query(sql`
      UPDATE jobs SET status = 'CANCELLED', finished_at = now()
      WHERE id IN (${family(condition)}) AND ${unfinished} RETURNING ${announce('ended')}`);
    await this.wake(sql`TRUE`);
  }

  /** Deletes the jobs that meet `condition`, with their descendants and artifacts. Running ones are stopped. */
  async delete(condition: Sql): Promise<void> {
    const statement = sql`DELETE FROM jobs WHERE id IN (${family(condition)}) RETURNING ${announce('deleted')}`;
    await this.database.betweenBackups(() => this.database.query(statement));
    await this.wake(sql`TRUE`);
  }

  async hasWorkers(): Promise<boolean> {
    return (await this.tickets!.getWorkersCount()) > 0;
  }

  async close(): Promise<void> {
    await this.tickets?.close();
    await this.pool.end();
  }

  /** The `COLUMNS` of a new job. */
  private valuesOf<J extends Job>(entity: JobClass<J>, job: NewJob<J>): Sql {
    const { corpusId, revision, parentId, name, settings, labels = {} } = job;
    return sql`${randomUUID()}, ${this.database.kindOf(entity)}, ${corpusId}, ${revision}, ${parentId}, ${name},
      ${JSON.stringify(settings)}, ${JSON.stringify(labels)}`;
  }

  private async requireRoom(needed: number): Promise<void> {
    const [{ count }] = await this.database.query(sql`SELECT count(*) FROM jobs WHERE ${unfinished}`);
    if (Number(count) + needed <= this.capacity) return;
    const message = `The limit on queued jobs is ${this.capacity}, and ${count} are unfinished. Wait for some, or cancel them.`;
    throw new LatentError('LIMIT_EXCEEDED', message);
  }
}

const family = (condition: Sql) => sql`
  WITH RECURSIVE family AS (SELECT id FROM jobs WHERE ${condition} UNION SELECT jobs.id FROM jobs JOIN family ON parent_id = family.id)
  SELECT id FROM family`;

function openTickets(connection: pg.Pool) {
  const options = { connection, defaultJobOptions: { removeOnComplete: true, removeOnFail: true } };
  // A failed statement rejects the call that made it, so the event needs no handling.
  return new Queue(QUEUE_NAME, options, createPostgresBackend).on('error', () => {});
}
