import fs from 'node:fs';
import { join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { LatentError } from '../../errors.js';
import { SESSION_SETTINGS } from '../session.js';
import { createDatabase } from './new-database.js';
import { extendFiles } from './node-files.js';
import { withLateOptimizing } from './tiering.js';

/** The PostgreSQL inside the pinned PGlite. It cannot open the directory of another major version. */
const POSTGRES_VERSION = '19';

const settings = {
  // All clients share one session.
  ...SESSION_SETTINGS,
  // The only way of syncing that reaches the file system from WebAssembly.
  wal_sync_method: 'fsync',
  wal_init_zero: 'off',
  // A checkpoint hands the old log back to the system.
  wal_recycle: 'off',
  shared_buffers: '64MB',
};

/** Opens the database in `directory`, creating it if need be, so that a commit is on disk when it returns. */
export async function openDurably(directory: string, onLogged: (bytes: number) => void): Promise<PGlite> {
  if (!fs.existsSync(directory)) await createDatabase(directory);
  const version = fs.readFileSync(join(directory, 'PG_VERSION'), 'utf8').trim();
  if (version !== POSTGRES_VERSION) {
    const message = `The data directory is of PostgreSQL ${version}, not ${POSTGRES_VERSION}. Back it up with the LatentQL that wrote it, and restore it with this one.`;
    throw new LatentError('UNSUPPORTED_VERSION', message);
  }

  // PGlite turns fsync off with -F, and its file system has no fsync to call.
  const startParams = [
    ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
    ...Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]),
  ];
  const database = await withLateOptimizing(() => PGlite.create(directory, { startParams }));
  extendFiles(database, directory, onLogged);
  return database;
}
