import { EventEmitter, setMaxListeners } from 'node:events';
import pg from 'pg';
import { poolConfig, type DatabaseAddress } from '../storage/address.js';
import { sql, type Sql } from '../storage/sql.js';

/** `ended` and `deleted` are final. */
export type JobEvent = 'progress' | 'ended' | 'deleted';

const RECONNECT_MS = 500;
/** A notification can be lost with its connection, so whoever waits for one also looks again this often. */
const POLL_MS = 1000;

/** An expression that tells every process of an event of the row's `id`, once its statement commits. */
export const announce = (event: JobEvent): Sql => sql`pg_notify('latentql', id::text || ' ' || ${event})`;

/** Hears what any process announces of jobs, and when the keys may have changed. */
export class JobEvents extends EventEmitter<{ event: [id: string, event: JobEvent]; keys: [] }> {
  private client?: pg.Client;
  private retry?: NodeJS.Timeout;
  private closed = false;
  private readonly dismissal = new AbortController();

  constructor(private readonly address: DatabaseAddress) {
    super();
    setMaxListeners(0, this, this.dismissal.signal);
  }

  async open(): Promise<void> {
    const client = (this.client = new pg.Client(poolConfig(this.address)));
    client.on('notification', ({ channel, payload = '' }) => {
      if (channel === 'latentql') this.emit('event', ...(payload.split(' ') as [string, JobEvent]));
      if (channel === 'latentql_keys') this.emit('keys');
    });
    client
      .on('error', () => {})
      .once('end', () => {
        if (!this.closed) this.retry = setTimeout(() => this.open().catch(() => {}), RECONNECT_MS);
      });
    await client.connect();
    await client.query('LISTEN latentql; LISTEN latentql_keys');
    this.emit('keys');
  }

  /** Yields at once, and then whenever the job may have changed. It ends when this process shuts down. */
  async *changes(id: string, { progress }: { progress: boolean }): AsyncGenerator<void> {
    let wake = () => {};
    const listener = (changed: string, event: JobEvent) =>
      changed === id && (progress || event !== 'progress') && wake();
    const { signal } = this.dismissal;
    const look = () => wake();
    const poll = setInterval(look, POLL_MS);
    signal.addEventListener('abort', look);
    this.on('event', listener);
    try {
      while (!signal.aborted) {
        const changed = new Promise<void>((resolve) => (wake = resolve));
        yield;
        await changed;
      }
    } finally {
      clearInterval(poll);
      signal.removeEventListener('abort', look);
      this.off('event', listener);
    }
  }

  /** Ends all waiting for changes. */
  dismiss(): void {
    this.dismissal.abort();
  }

  async close(): Promise<void> {
    this.dismiss();
    this.closed = true;
    clearTimeout(this.retry);
    await this.client?.end();
  }
}
