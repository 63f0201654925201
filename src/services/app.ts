import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Logger } from 'pino';
import { importAll } from '../discovery.js';
import { Evaluation } from '../entities/evaluation.js';
import { Job, type JobClass } from '../entities/job.js';
import { LatentError } from '../errors.js';
import { ByteCache } from '../runtime/byte-cache.js';
import { JobEvents } from '../runtime/events.js';
import { openLog } from '../runtime/log.js';
import { JobQueue } from '../runtime/queue.js';
import { TaskRunner } from '../runtime/task-runner.js';
import { JobWorker, type JobHandler } from '../runtime/worker.js';
import { parseOptions } from '../options.js';
import { PluginRegistry } from '../plugins/registry.js';
import { Database } from '../storage/database.js';
import { openSource, type DatabaseSource } from '../storage/source.js';
import { sql } from '../storage/sql.js';
import { WriteLocks } from '../storage/write-locks.js';
import { Keys } from './access/keys.js';
import { Housekeeping } from './housekeeping.js';
import type { JobKind } from './job-kind.js';
import { appSettings, type AppOptions, type AppSettings } from './settings.js';

const PROBE_MS = 2000;

/** One LatentQL process, without its HTTP server: the database, the queue, the threads and the services. */
export class App {
  readonly log: Logger;
  readonly events: JobEvents;
  readonly queue: JobQueue;
  readonly threads: TaskRunner;
  readonly locks: WriteLocks;
  /** Loaded models and whatever derives from them. */
  readonly cache: ByteCache;
  /** Missing if this process runs no jobs. */
  worker?: JobWorker;
  private readonly services = new Map<unknown, unknown>();
  private draining = false;
  private closed?: Promise<void>;

  private constructor(
    readonly settings: AppSettings,
    readonly registry: PluginRegistry,
    readonly database: Database,
    readonly jobKinds: readonly JobKind[],
  ) {
    const cacheBytes = settings.cacheMegabytes * 2 ** 20;
    const pluginFiles = settings.plugins.map((file) => resolve(file));
    this.log = openLog(settings.logLevel);
    this.events = new JobEvents(database.address);
    this.queue = new JobQueue(database, this.events, settings.maxQueuedJobs);
    this.locks = new WriteLocks(database.address);
    this.cache = new ByteCache(cacheBytes);
    this.threads = new TaskRunner(settings.jobs, () => ({
      address: database.share(),
      pluginFiles,
      threads: settings.threads,
      cacheBytes: cacheBytes / 4,
    }));
    this.events.on('event', (id, event) => event === 'deleted' && this.cache.forget(id));
  }

  static open(options: AppOptions = {}): Promise<App> {
    return App.start(options, undefined, async (app) => app);
  }

  /** Opens an app for `setUp`, and closes all again if either fails. `opening` is its database, if that is under way. */
  static async start<Result>(
    options: AppOptions,
    opening: Promise<DatabaseSource> | undefined,
    setUp: (app: App) => Promise<Result>,
  ): Promise<Result> {
    let app: App | undefined;
    try {
      const settings = parseOptions(appSettings, options, 'settings');
      const registry = await PluginRegistry.load(settings.plugins);
      const entities = await jobEntities();
      const kinds = await jobKinds();
      const database = new Database(await (opening ??= openSource(settings)), entities);
      app = new App(settings, registry, database, kinds);
      await app.connect();
      return await setUp(app);
    } catch (error) {
      if (app) await app.close();
      else
        await opening?.then(
          (source) => (typeof source === 'string' ? undefined : source.close()),
          () => {},
        );
      throw error;
    }
  }

  /** The one instance of a service. A class asks for those that it needs in its first fields, where a reader sees them. */
  use<T>(Type: new (app: App) => T): T {
    if (!this.services.has(Type)) this.services.set(Type, new Type(this));
    return this.services.get(Type) as T;
  }

  /** Starts a thread for jobs, so that the first fit need not wait for that. */
  warm(): Promise<void> {
    return this.threads.warm(new URL('./models/model.job.js', import.meta.url).href);
  }

  /** Lets in the commands that could open the database themselves. */
  get ownerKey(): string {
    return this.use(Keys).ownerSecret;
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

  private async connect(): Promise<void> {
    const { database, events, queue, settings } = this;
    await database.open();
    await events.open();
    await queue.open();
    const keys = this.use(Keys);
    // Housekeeping reads the keys too, and logs it if that keeps failing.
    events.on('keys', () => void keys.refresh().catch(() => {}));
    await keys.refresh();
    const yields = settings.yieldJobs && !database.embedded && (await queue.hasWorkers());
    if (settings.jobs > 0 && !yields) this.worker = new JobWorker(this, this.runJob, settings.jobs);
    this.use(Housekeeping).start();
  }

  private readonly runJob: JobHandler = (job, context) => {
    const name =
      job instanceof Evaluation ? job.evaluator : this.database.kindOf(job.constructor as JobClass);
    const kind = this.jobKinds.find(
      (known) => known.kind === name || ('entity' in known && known.entity === job.constructor),
    );
    if (kind) return kind.run(job, context, this);
    throw new LatentError(
      'UNSUPPORTED_VERSION',
      'The worker that took this job is too old to run it. Upgrade it.',
    );
  };

  private async stop(): Promise<void> {
    await this.drain(0);
    await this.use(Housekeeping).stop();
    await Promise.all([this.threads.close(), this.events.close(), this.queue.close(), this.locks.close()]);
    this.cache.clear();
    await this.database.close();
  }
}

async function jobEntities(): Promise<JobClass[]> {
  const modules = await importAll<Record<string, JobClass>>(new URL('../entities/', import.meta.url), '.js');
  return modules.flatMap(Object.values).filter((exported) => exported.prototype instanceof Job);
}

async function jobKinds(): Promise<JobKind[]> {
  const services = new URL('./', import.meta.url);
  const modules = [
    ...(await importAll<{ default: JobKind }>(services, '.job.js')),
    ...(await importAll<{ default: JobKind }>(services, '.evaluator.js')),
  ];
  return modules.map((module) => module.default);
}
