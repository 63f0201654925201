import type { Tenure } from './embedded/directory-lock.js';
import { EmbeddedDatabase } from './embedded/embedded-database.js';

/** A PostgreSQL URL, or an embedded database. */
export type DatabaseSource = string | EmbeddedDatabase;

/** This module is light, so that a command can have the database start in its thread while the server's code loads. */
export function openSource(
  { databaseUrl, dataDir }: { databaseUrl?: string; dataDir: string },
  tenure?: Tenure,
): Promise<DatabaseSource> {
  const source =
    databaseUrl === undefined ? EmbeddedDatabase.open(dataDir, tenure) : Promise.resolve(databaseUrl);
  // It may fail before anyone awaits it.
  source.catch(() => {});
  return source;
}

/** Gives up a source that was never used. An embedded one would keep its directory locked, and the process alive. */
export async function closeSource(opening: Promise<DatabaseSource>): Promise<void> {
  const source = await opening.catch(() => undefined);
  if (source instanceof EmbeddedDatabase) await source.close();
}
