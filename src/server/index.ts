/** `latentql/server`: run the whole server, or mount its schema in an Apollo server of your own. */
import type { App as OpenApp } from '../services/app.js';
import { openApp } from '../services/start.js';

export { createSchema } from '../resolvers/index.js';
export { Context } from '../schema/context.js';
export type { AppOptions } from '../services/settings.js';
export { errorFormatter } from './errors.js';
export { startServer, type RunningServer } from './server.js';
export type { ServerOptions } from './settings.js';
export { startWorker, type RunningWorker } from './worker-process.js';

/** LatentQL without its HTTP server. */
export type App = OpenApp;
export const App = { open: openApp };
