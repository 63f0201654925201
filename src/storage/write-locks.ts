import type pg from 'pg';
import { openPool, type DatabaseAddress } from './address.js';
import { query, sql, type Connection } from './sql.js';

const keyOf = (corpusId: string) => sql`hashtextextended(${corpusId}, 0)`;

/** Lets one writer at a time work on a corpus, across all processes. Readers never wait. */
export class WriteLocks {
  /** Writers hold their connections for long, so they have a pool of their own. */
  private readonly pool: pg.Pool;
  /** Writers of this process queue here: clients of the embedded database share one session, and so its locks. */
  private readonly queues = new Map<string, Promise<unknown>>();

  constructor(address: DatabaseAddress) {
    this.pool = openPool(address, { max: 16, connectionTimeoutMillis: 0 });
  }

  /** `work` must use the connection it is given: if that breaks, the lock is gone, and so are its statements. */
  async hold<Result>(corpusId: string, work: (connection: Connection) => Promise<Result>): Promise<Result> {
    const run = () => this.exclusively(corpusId, work);
    const turn = (this.queues.get(corpusId) ?? Promise.resolve()).then(run, run);
    this.queues.set(corpusId, turn);
    try {
      return await turn;
    } finally {
      if (this.queues.get(corpusId) === turn) this.queues.delete(corpusId);
    }
  }

  /** Whether some process is writing to the corpus, or waiting to. */
  async isHeld(corpusId: string): Promise<boolean> {
    // A lock taken for a transaction lasts only this one statement.
    const probe = sql`SELECT pg_try_advisory_xact_lock(${keyOf(corpusId)}) AS free`;
    return this.queues.has(corpusId) || !(await query(this.pool, probe))[0].free;
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async exclusively<Result>(
    corpusId: string,
    work: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    const client = await this.pool.connect();
    const key = keyOf(corpusId);
    try {
      await query(client, sql`SELECT pg_advisory_lock(${key})`);
      return await work(client);
    } finally {
      await query(client, sql`SELECT pg_advisory_unlock(${key})`).then(
        () => client.release(),
        () => client.release(true),
      );
    }
  }
}
