import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { EncoderSource } from '../encoders/sources.js';
import type { PluginRegistry } from '../plugins/registry.js';
import { ByteCache } from '../runtime/byte-cache.js';
import { JobEvents } from '../runtime/events.js';
import { openLog } from '../runtime/log.js';
import { JobQueue } from '../runtime/queue.js';
import type { Store } from '../runtime/task.js';
import { TaskRunner } from '../runtime/task-runner.js';
import type { JobWorker } from '../runtime/worker.js';
import type { Database } from '../storage/database.js';
import { sql } from '../storage/sql.js';
import { WriteLocks } from '../storage/write-locks.js';
import { newSecret } from './access/roles.js';
import type { AppSettings } from './settings.js';

const PROBE_MS = 2000;

/** A service that works unasked. */
interface Background {
  start(): void;
  stop(): void | Promise<void>;
}

/** One LatentQL process, without its HTTP server: the database, the queue, the threads and the services. */
export class App {
  readonly log: Logger;
  readonly events: JobEvents;
  readonly queue: JobQueue;
  readonly threads: TaskRunner;
  readonly locks: WriteLocks;
  /** Loaded models and whatever derives from them. */
  readonly cache: ByteCache;
  /** What a task has in its thread, for reading on this one. */
  readonly store: Store;
  /** Missing if this process runs no jobs. */
  worker?: JobWorker;
  /** Lets in the commands that could open the database themselves. It lasts as long as this process. */
  readonly ownerKey = newSecret();
  private readonly background: Background[] = [];
  private readonly services = new Map<unknown, unknown>();
  private draining = false;
  private closed?: Promise<void>;

  constructor(
    readonly settings: AppSettings,
    readonly registry: PluginRegistry,
    readonly database: Database,
    encoders: readonly EncoderSource[],
  ) {
    const cacheBytes = settings.cacheMegabytes * 2 ** 20;
    const pluginFiles = settings.plugins.map((file) => resolve(file));
    this.log = openLog(settings.logLevel);
    this.events = new JobEvents(database.address);
    this.queue = new JobQueue(database, this.events, settings.maxQueuedJobs);
    this.locks = new WriteLocks(database.address);
    this.cache = new ByteCache(cacheBytes);
    this.store = { connection: database.pool, registry, cache: this.cache, threads: 1 };
    this.threads = new TaskRunner(settings.jobs, () => ({
      address: database.share(),
      pluginFiles,
      encoders,
      threads: settings.threads,
      cacheBytes: cacheBytes / 4,
    }));
    this.events.on('event', (id, event) => event === 'deleted' && this.cache.forget(id));
  }

  /** The one instance of a service. */
  use<T>(Type: new (app: App) => T): T {
    if (!this.services.has(Type)) this.services.set(Type, new Type(this));
    return this.services.get(Type) as T;
  }

  /** Starts a service, and stops it when the app closes. */
  keepRunning(Type: new (app: App) => Background): void {
    const service = this.use(Type);
    this.background.push(service);
    service.start();
  }

  /** Tells commands that find the data directory in use where to reach this process, and lets them in. */
  advertise(url: string): void {
    this.database.embedded?.lock.publish({ url, key: this.ownerKey });
  }

  async readiness(): Promise<'ok' | 'draining' | 'no database'> {
    if (this.draining) return 'draining';
    const answered = this.database.query(sql`SELECT`).then(
      () => true,
      () => false,
    );
    return (await Promise.race([answered, setTimeout(PROBE_MS, false, { ref: false })]))
      ? 'ok'
      : 'no database';
  }

  /** Takes no more jobs, and gives back those that have not finished in `graceMs`. */
  async drain(graceMs: number): Promise<void> {
    this.draining = true;
    await this.worker?.close(graceMs);
  }

  /** Running jobs go back to the queue. */
  close(): Promise<void> {
    return (this.closed ??= this.stop());
  }

  private async stop(): Promise<void> {
    await this.drain(0);
    await Promise.all(this.background.map(async (service) => service.stop()));
    await Promise.all([this.threads.close(), this.events.close(), this.queue.close(), this.locks.close()]);
    this.cache.clear();
    await this.database.close();
  }
}
