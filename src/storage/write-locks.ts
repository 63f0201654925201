import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import type pg from 'pg';
import { openPool, type DatabaseAddress } from './address.js';
import { query, sql, type Connection } from './sql.js';

/** More writers than this share connections, so that none ever waits for one of another corpus to end. */
const CONNECTIONS = 8;
/** A writer that finds a corpus locked by another process looks again after this long. */
const RETRY_MS = 25;

const keyOf = (corpusId: string) => sql`hashtextextended(${corpusId}, 0)`;

/** A connection that holds the locks of some writers, whose statements take turns on it. */
class Session implements Connection {
  writers = 0;
  isBroken = false;
  private readonly inTurn = pLimit(1);
  private readonly client: Promise<pg.PoolClient>;
  private readonly onError = () => (this.isBroken = true);

  constructor(pool: pg.Pool) {
    this.client = pool.connect();
    this.client.then((client) => client.on('error', this.onError), this.onError);
  }

  query(text: string, values: unknown[]) {
    return this.inTurn(async () => (await this.client).query(text, values));
  }

  release(): void {
    this.client.then(
      (client) => client.off('error', this.onError).release(this.isBroken),
      () => {},
    );
  }
}

/** Lets one writer at a time work on a corpus, across all processes. Readers never wait. */
export class WriteLocks {
  /** Writers hold their connections for long, so they have a pool of their own. */
  private readonly pool: pg.Pool;
  private readonly sessions = new Set<Session>();
  /** Writers of this process queue here, since a session that has a lock is given it again. */
  private readonly queues = new Map<string, { inTurn: ReturnType<typeof pLimit>; writers: number }>();

  constructor(address: DatabaseAddress) {
    this.pool = openPool(address, { max: Infinity });
  }

  /**
   * `work` must use the connection it is given: if that breaks, the lock is gone, and so are its statements. Other
   * writers may share it, so `work` opens no transaction. If `signal` is aborted before its turn, it does not run.
   */
  async hold<Result>(
    corpusId: string,
    work: (connection: Connection) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const queue = this.queues.get(corpusId) ?? { inTurn: pLimit(1), writers: 0 };
    this.queues.set(corpusId, queue);
    queue.writers++;
    try {
      return await queue.inTurn(() => this.exclusively(corpusId, work, signal));
    } finally {
      if (--queue.writers === 0) this.queues.delete(corpusId);
    }
  }

  /** Whether some process is writing to the corpus. */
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
    signal?: AbortSignal,
  ): Promise<Result> {
    const key = keyOf(corpusId);
    const session = this.leastBusy();
    session.writers++;
    try {
      signal?.throwIfAborted();
      // Waiting inside a statement would hold up the session's other writers, and run into `statement_timeout`.
      while (!(await query(session, sql`SELECT pg_try_advisory_lock(${key}) AS taken`))[0].taken) {
        await setTimeout(RETRY_MS);
        signal?.throwIfAborted();
      }
      const unlock = () =>
        query(session, sql`SELECT pg_advisory_unlock(${key})`).catch(() => (session.isBroken = true));
      return await work(session).finally(unlock);
    } finally {
      if (--session.writers === 0) {
        this.sessions.delete(session);
        session.release();
      }
    }
  }

  private leastBusy(): Session {
    const working = [...this.sessions].filter(({ isBroken }) => !isBroken);
    if (working.length >= CONNECTIONS) return working.reduce((a, b) => (b.writers < a.writers ? b : a));
    const session = new Session(this.pool);
    this.sessions.add(session);
    return session;
  }
}
