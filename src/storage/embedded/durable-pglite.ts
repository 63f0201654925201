import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { LatentError } from '../../errors.js';

/** The PostgreSQL inside the pinned PGlite. It cannot open the directory of another major version. */
const POSTGRES_VERSION = '19';

const settings = {
  // The only way of syncing that reaches the file system from WebAssembly.
  wal_sync_method: 'fsync',
  // All clients share one session, and the queue's statements name no schema.
  search_path: 'public,bullmq',
  timezone: 'UTC',
  wal_init_zero: 'off',
  shared_buffers: '64MB',
};

interface NodeFileSystem {
  stream_ops: { fsync?(stream: { nfd?: number; node: unknown }): number };
  realPath(node: unknown): string;
}

/** Opens the database in `directory`, creating it if need be, so that a commit is on disk when it returns. */
export async function openDurably(directory: string): Promise<PGlite> {
  if (!fs.existsSync(directory)) await create(directory);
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
  const database = await PGlite.create(directory, { startParams });
  const files = (database.Module as unknown as { NODEFS: NodeFileSystem }).NODEFS;
  files.stream_ops.fsync = ({ nfd, node }) => {
    if (nfd === undefined) syncPath(files.realPath(node));
    else fs.fsyncSync(nfd);
    return 0;
  };
  return database;
}

/** The database gets its name only once it is whole, so an interrupted first start leaves nothing in the way. */
async function create(directory: string): Promise<void> {
  const draft = `${directory}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const file of fs.readdirSync(draft, { recursive: true, encoding: 'utf8' }))
    syncPath(join(draft, file));
  fs.renameSync(draft, directory);
  syncPath(dirname(directory));
}

function syncPath(path: string): void {
  // Windows syncs neither directories nor files opened for reading.
  if (process.platform === 'win32') return;
  const file = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}
