import type { RunningServer } from '../server/server.js';
import type { ServerOptions } from '../server/settings.js';
import { openSource } from '../storage/source.js';

/** Starts a server. Its database starts in another thread while its code loads, and each takes about a second. */
export async function launch(options: ServerOptions & { dataDir: string }): Promise<RunningServer> {
  const source = openSource(options);
  const { startServerOn } = await import('../server/server.js');
  return startServerOn(source, options);
}
