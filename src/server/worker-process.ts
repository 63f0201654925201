import express from 'express';
import { parseOptions } from '../options.js';
import type { App } from '../services/app.js';
import fitModel from '../services/models/model.job.js';
import { startApp } from '../services/start.js';
import { httpErrorHandler, noSuchRoute } from './errors.js';
import { Gate } from './gate.js';
import { Listener } from './listener.js';
import { Monitor, probes } from './monitoring.js';
import { serverSettings, type ServerOptions } from './settings.js';

export interface RunningWorker {
  /** Where its probes and metrics are, if it was given a port. */
  readonly url?: string;
  readonly app: App;
  /** Gives running jobs `graceMs` to finish. Those that need longer go back to the queue. */
  close(graceMs?: number): Promise<void>;
}

/** A process that takes jobs from the queue, and serves no API. */
export async function startWorker(options: ServerOptions): Promise<RunningWorker> {
  const settings = parseOptions(serverSettings, options, 'settings');
  return startApp(options, undefined, async (app) => {
    let listener: Listener | undefined;
    if (options.port !== undefined) {
      const gate = new Gate(app, settings);
      const router = express().disable('x-powered-by').use(gate.sources(), probes(app), gate.callers());
      listener = new Listener(
        router.get('/metrics', new Monitor(app).report).use(noSuchRoute, httpErrorHandler(app.log)),
      );
    }
    await app.threads.warm(fitModel);
    return {
      url: await listener?.listen(settings.host, settings.port),
      app,
      async close(graceMs = 0) {
        await app.drain(graceMs);
        listener?.server.close().closeAllConnections();
        await app.close();
      },
    };
  });
}
