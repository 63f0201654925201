import { resolve } from 'node:path';
import { destination, pino, type Logger } from 'pino';
import { importAll } from '../discovery.js';
import { ByteCache } from '../jobs/byte-cache.js';
import { JobEvents } from '../jobs/events.js';
import { JobQueue } from '../jobs/queue.js';
import { ThreadPool } from '../jobs/thread-pool.js';
import { JobWorker, type JobHandler } from '../jobs/worker.js';
import { parseOptions } from '../options.js';
import { PluginRegistry } from '../plugins/registry.js';
import { Database } from '../storage/database.js';
import { EmbeddedDatabase } from '../storage/embedded/embedded-database.js';
import { WriteLocks } from '../storage/write-locks.js';
import { Housekeeping } from './housekeeping.js';
import type { JobKind } from './service.js';
import { appSettings, type AppOptions, type AppSettings } from './settings.js';

/** Threads beyond those of the jobs, for heavy queries. */
const QUERY_THREADS = 2;

/** One LatentQL process, without its HTTP server: the database, the queue, the threads and the services. */
export class App {
  readonly log: Logger;
  readonly events: JobEvents;
  readonly queue: JobQueue;
  readonly threads: ThreadPool;
  readonly locks: WriteLocks;
  /** Loaded models and whatever derives from them. */
  readonly cache: ByteCache;
  private readonly services = new Map<unknown, unknown>();
  private worker?: JobWorker;
  private closed?: Promise<void>;

  private constructor(
    readonly settings: AppSettings,
    readonly registry: PluginRegistry,
    readonly database: Database,
    readonly jobKinds: readonly JobKind[],
  ) {
    const cacheBytes = settings.cacheMegabytes * 2 ** 20;
    const pluginFiles = settings.plugins.map((file) => resolve(file));
    this.log = pino({ level: settings.logLevel }, destination(2));
    this.events = new JobEvents(database.address);
    this.queue = new JobQueue(database, this.events);
    this.locks = new WriteLocks(database.address);
    this.cache = new ByteCache(cacheBytes);
    this.threads = new ThreadPool(settings.jobs + QUERY_THREADS, () => ({
      address: database.share(),
      pluginFiles,
      threads: settings.threads,
      cacheBytes: cacheBytes / 4,
    }));
    this.events.on('event', (id, event) => event === 'deleted' && this.cache.forget(id));
  }

  static async open(options: AppOptions = {}): Promise<App> {
    const settings = parseOptions(appSettings, options, 'settings');
    const registry = await PluginRegistry.load(settings.plugins);
    const kinds = (await importAll<{ default: JobKind }>(new URL('./', import.meta.url), '.job.js')).map(
      (module) => module.default,
    );
    const source = settings.databaseUrl ?? (await EmbeddedDatabase.open(settings.dataDir));
    const app = new App(
      settings,
      registry,
      new Database(
        source,
        kinds.map(({ entity }) => entity),
      ),
      kinds,
    );
    try {
      await app.start();
      return app;
    } catch (error) {
      await app.close();
      throw error;
    }
  }

  use<T>(Type: new (app: App) => T): T {
    if (!this.services.has(Type)) this.services.set(Type, new Type(this));
    return this.services.get(Type) as T;
  }

  /** Running jobs go back to the queue. */
  close(): Promise<void> {
    return (this.closed ??= this.stop());
  }

  private async start(): Promise<void> {
    await this.database.open();
    await this.events.open();
    await this.queue.open();
    const handler: JobHandler = (job, context) =>
      this.jobKinds.find(({ entity }) => job instanceof entity)!.run(job, context, this);
    if (this.settings.jobs > 0) this.worker = new JobWorker(this, handler, this.settings.jobs);
    this.use(Housekeeping).start();
  }

  private async stop(): Promise<void> {
    await this.worker?.close();
    await this.use(Housekeeping).stop();
    await Promise.all([this.threads.close(), this.events.close(), this.queue.close(), this.locks.close()]);
    await this.database.close();
  }
}
