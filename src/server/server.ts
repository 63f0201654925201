import express, { type Router } from 'express';
import { z } from 'zod';
import { importAll } from '../discovery.js';
import { parseOptions } from '../options.js';
import { createSchema } from '../resolvers/index.js';
import type { App } from '../services/app.js';
import fitModel from '../services/models/model.job.js';
import { Preparation } from '../services/preparation.js';
import { appSettings } from '../services/settings.js';
import { startApp } from '../services/start.js';
import type { DatabaseSource } from '../storage/source.js';
import { httpErrorHandler, noSuchRoute } from './errors.js';
import { Gate } from './gate.js';
import { startApollo } from './graphql.js';
import { dropStalled, Listener } from './listener.js';
import { meterFields } from './metered-fields.js';
import { Monitor, probes } from './monitoring.js';
import { pages } from './pages.js';
import { jsonBody } from './request-body.js';
import { serverSettings, type ServerOptions, type ServerSettings } from './settings.js';
import { serveSubscriptions } from './subscriptions.js';

/** The default export of a `*.route.ts` file in `routes`. */
type Route = (router: Router, app: App) => void;

export interface RunningServer {
  /** The GraphQL endpoint. */
  readonly url: string;
  readonly app: App;
  /** Gives requests and jobs that have begun `graceMs` to finish. Jobs that need longer go back to the queue. */
  close(graceMs?: number): Promise<void>;
}

/** Time for requests to say that the server is going: first those that wait on a job, and then any others. */
const FAREWELL_MS = 500;

const knownOptions = z.strictObject({ ...appSettings.shape, ...serverSettings.shape });

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  return startServerOn(undefined, parseOptions(knownOptions, options, 'settings'));
}

/** For a command, which has options of its own too, and has already begun to open the database that they name. */
export async function startServerOn(
  source: Promise<DatabaseSource> | undefined,
  options: ServerOptions,
): Promise<RunningServer> {
  const settings = parseOptions(serverSettings, options, 'settings');
  return startApp(options, source, (app) => listen(app, settings));
}

async function listen(app: App, settings: ServerSettings): Promise<RunningServer> {
  const gate = new Gate(app, settings);
  const monitor = new Monitor(app);
  const schema = await createSchema(app.registry);
  meterFields(schema);
  const maxBytes = settings.maxBodyMegabytes * 2 ** 20;
  const apollo = await startApollo(app, schema, maxBytes);

  const router = express().disable('x-powered-by').disable('etag');
  router.use(monitor.observe, gate.sources(), pages(), probes(app), gate.callers());
  router.use('/graphql', jsonBody(maxBytes), apollo.handle);
  router.use(gate.methods(), dropStalled).get('/metrics', monitor.report);
  for (const route of await importAll<{ default: Route }>(new URL('./routes/', import.meta.url), '.route.js'))
    route.default(router, app);
  router.use(noSuchRoute, httpErrorHandler(app.log));

  const listener = new Listener(router);
  const url = `${await listener.listen(settings.host, settings.port)}/graphql`;
  const subscriptions = serveSubscriptions(app, schema, gate, listener.server, maxBytes);
  if (app.worker) app.threads.warm(fitModel).catch(() => {});
  app.keepRunning(Preparation);
  app.advertise(url);

  const stop = async (graceMs: number) => {
    await Promise.all([listener.drain(graceMs), app.drain(graceMs)]);
    app.events.dismiss();
    await Promise.all([listener.drain(FAREWELL_MS), subscriptions.dispose()]);
    apollo.interrupt();
    await listener.drain(FAREWELL_MS);
    listener.server.closeAllConnections();
    await apollo.stop();
    await app.close();
  };
  let stopped: Promise<void> | undefined;
  return { url, app, close: (graceMs = 0) => (stopped ??= stop(graceMs)) };
}
