import type { RunningServer } from '../server/server.js';
import type { ServerOptions } from '../server/settings.js';
import type { Tenure } from '../storage/embedded/directory-lock.js';
import { closeSource, openSource } from '../storage/source.js';

/** Starts a server. Its database starts in another thread while its code loads, and each takes about a second. */
export async function launch(
  options: ServerOptions & { dataDir: string },
  tenure?: Tenure,
): Promise<RunningServer> {
  const source = openSource(options, tenure);
  const { startServerOn } = await import('../server/server.js').catch(async (error: unknown) => {
    await closeSource(source);
    throw error;
  });
  return startServerOn(source, options);
}
