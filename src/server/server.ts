import { once } from 'node:events';
import { createServer } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { expressMiddleware } from '@as-integrations/express5';
import express, { type Router } from 'express';
import { z } from 'zod';
import { importAll } from '../discovery.js';
import { LatentError, messageOf } from '../errors.js';
import { parseOptions } from '../options.js';
import { createSchema } from '../resolvers/index.js';
import { Context } from '../schema/context.js';
import { App } from '../services/app.js';
import { FIT_TASK } from '../services/models/fitting.js';
import type { AppOptions } from '../services/settings.js';
import { httpErrorHandler } from './errors.js';
import { startApollo } from './graphql.js';
import { pages } from './pages.js';
import { serveSubscriptions } from './subscriptions.js';

const serverSettings = z.object({
  host: z.string().default('127.0.0.1'),
  /** 0 picks a free port. */
  port: z.int().min(0).max(65_535).default(4000),
});

export type ServerOptions = AppOptions & z.input<typeof serverSettings>;

/** The default export of a `*.route.ts` file in `routes`. */
type Route = (router: Router, app: App) => void;

export interface RunningServer {
  /** The GraphQL endpoint. */
  readonly url: string;
  readonly app: App;
  close(): Promise<void>;
}

export async function startServer(options: ServerOptions = {}): Promise<RunningServer> {
  const settings = parseOptions(serverSettings, options, 'settings');
  const app = await App.open(options);
  try {
    return await listen(app, settings);
  } catch (error) {
    await app.close();
    throw error;
  }
}

async function listen(app: App, { host, port }: z.output<typeof serverSettings>): Promise<RunningServer> {
  const schema = await createSchema(app.registry);
  const apollo = await startApollo(app, schema);
  const router = express().disable('x-powered-by').disable('etag');
  router.use(pages());
  router.use(
    '/graphql',
    express.json({ limit: '64mb' }),
    expressMiddleware(apollo, { context: async () => new Context(app) }),
  );
  for (const route of await importAll<{ default: Route }>(new URL('./routes/', import.meta.url), '.route.js'))
    route.default(router, app);
  router.use(httpErrorHandler(app.log));

  // An upload may take as long as its import does.
  const server = createServer({ requestTimeout: 0 }, router);
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new LatentError(
      'UNAVAILABLE',
      `Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another --port.`,
    );
  });
  const subscriptions = serveSubscriptions(app, schema, server);
  if (app.settings.jobs > 0) app.threads.warm(FIT_TASK).catch(() => {});

  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}/graphql`;
  app.database.embedded?.lock.publish(url);
  return {
    url,
    app,
    async close() {
      await subscriptions.dispose();
      server.close().closeAllConnections();
      await apollo.stop();
      await app.close();
    },
  };
}
