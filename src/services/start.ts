/** Opens an app, and starts what runs in it unasked: the keys' listener, the worker and housekeeping. */
import { importAll } from '../discovery.js';
import { encoderFrom, findEncoders } from '../encoders/sources.js';
import { Evaluation } from '../entities/evaluation.js';
import { Job, type JobClass } from '../entities/job.js';
import { LatentError } from '../errors.js';
import { parseOptions } from '../options.js';
import { PluginRegistry } from '../plugins/registry.js';
import { JobWorker, type JobHandler } from '../runtime/worker.js';
import { Database } from '../storage/database.js';
import { closeSource, openSource, type DatabaseSource } from '../storage/source.js';
import { Keys } from './access/keys.js';
import { App } from './app.js';
import { Housekeeping } from './housekeeping.js';
import type { JobKind } from './job-kind.js';
import { appSettings, type AppOptions } from './settings.js';

export const openApp = (options: AppOptions = {}): Promise<App> =>
  startApp(options, undefined, async (app) => app);

/** Opens an app for `setUp`, and closes all again if either fails. `opening` is its database, if that is under way. */
export async function startApp<Result>(
  options: AppOptions,
  opening: Promise<DatabaseSource> | undefined,
  setUp: (app: App) => Promise<Result>,
): Promise<Result> {
  let app: App | undefined;
  try {
    const settings = parseOptions(appSettings, options, 'settings');
    const encoders = await findEncoders(settings.encoders);
    const registry = await PluginRegistry.load(
      settings.plugins,
      encoders.map((source) => encoderFrom(source)),
    );
    const entities = await jobEntities();
    const kinds = await importAll<{ default: JobKind }>(new URL('./', import.meta.url), '.job.js');
    app = new App(
      settings,
      registry,
      new Database(await (opening ??= openSource(settings)), entities),
      encoders,
    );
    await connect(
      app,
      kinds.map((module) => module.default),
    );
    return await setUp(app);
  } catch (error) {
    if (app) await app.close();
    else if (opening) await closeSource(opening);
    throw error;
  }
}

async function jobEntities(): Promise<JobClass[]> {
  const modules = await importAll<Record<string, JobClass>>(new URL('../entities/', import.meta.url), '.js');
  return modules.flatMap(Object.values).filter((exported) => exported.prototype instanceof Job);
}

async function connect(app: App, kinds: readonly JobKind[]): Promise<void> {
  const { database, events, queue, settings } = app;
  await database.open();
  await events.open();
  await queue.open();
  const keys = app.use(Keys);
  // Housekeeping reads the keys too, and logs it if that keeps failing.
  events.on('keys', () => void keys.refresh().catch(() => {}));
  await keys.refresh();
  const yields = settings.yieldJobs && !database.embedded && (await queue.hasWorkers());
  if (settings.jobs > 0 && !yields) app.worker = new JobWorker(app, handlerOf(app, kinds), settings.jobs);
  app.keepRunning(Housekeeping);
}

function handlerOf(app: App, kinds: readonly JobKind[]): JobHandler {
  return (job, context) => {
    const name = job instanceof Evaluation ? job.evaluator : app.database.kindOf(job.constructor as JobClass);
    const kind = kinds.find((known) => known.kind === name);
    if (kind) return kind.run(job, context, app);
    throw new LatentError(
      'UNSUPPORTED_VERSION',
      'The worker that took this job is too old to run it. Upgrade it.',
    );
  };
}
