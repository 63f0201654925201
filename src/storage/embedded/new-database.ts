/**
 * Makes the files of a new database. `initdb` takes seconds in WebAssembly, so the build runs it once and packs the
 * result with the code. Only a tree that was compiled without that step runs it at a first start.
 */
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { PGlite } from '@electric-sql/pglite';
import pLimit from 'p-limit';
import { decodeArtifact, encodeArtifact } from '../../artifact.js';
import { CAN_SYNC_PATHS } from './node-files.js';

export const PACKED_DATABASE = new URL('./empty-database.br', import.meta.url);

/** A file system commits the files that are synced together in one write. */
const SYNCS_AT_ONCE = 32;

/** A file, or without bytes a folder. */
interface Entry {
  readonly path: string;
  readonly bytes?: Uint8Array;
  /** The zeros that end a file are not packed. Most of the log is such. */
  readonly size?: number;
}

const pathsIn = (directory: string) =>
  fs.readdirSync(directory, { recursive: true, encoding: 'utf8' }).sort();

/** The database gets its name only once it is whole, so an interrupted first start leaves nothing in the way. */
export async function createDatabase(directory: string): Promise<void> {
  const draft = `${directory}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  if (fs.existsSync(PACKED_DATABASE)) unpack(draft);
  else await initialize(draft);
  await pLimit(SYNCS_AT_ONCE).map(['', ...pathsIn(draft)], (path) => sync(join(draft, path)));
  fs.renameSync(draft, directory);
  await sync(dirname(directory));
}

async function initialize(directory: string): Promise<void> {
  const database = await PGlite.create(directory);
  // No other database is ever made from the templates, and they are two thirds of the files.
  await database.exec('UPDATE pg_database SET datistemplate = false');
  for (const template of ['template0', 'template1']) await database.exec(`DROP DATABASE ${template}`);
  await database.close();
}

/** Packs a database that has been shut down, as the one that all new ones start from. */
export function packDatabase(directory: string): void {
  const entries = pathsIn(directory).map((path): Entry => {
    const portable = path.replaceAll('\\', '/');
    if (fs.statSync(join(directory, path)).isDirectory()) return { path: portable };
    const bytes = new Uint8Array(fs.readFileSync(join(directory, path)));
    return { path: portable, bytes: bytes.subarray(0, bytes.findLastIndex(Boolean) + 1), size: bytes.length };
  });
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5 };
  fs.writeFileSync(PACKED_DATABASE, brotliCompressSync(Buffer.concat(encodeArtifact(entries)), { params }));
}

function unpack(directory: string): void {
  fs.mkdirSync(directory, { mode: 0o700 });
  for (const { path, bytes, size } of decodeArtifact<Entry[]>(
    brotliDecompressSync(fs.readFileSync(PACKED_DATABASE)),
  )) {
    const target = join(directory, path);
    if (!bytes) fs.mkdirSync(target, { mode: 0o700 });
    else {
      fs.writeFileSync(target, bytes, { mode: 0o600 });
      fs.truncateSync(target, size);
    }
  }
}

async function sync(path: string): Promise<void> {
  if (!CAN_SYNC_PATHS) return;
  const file = await fs.promises.open(path, 'r');
  await file.sync().finally(() => file.close());
}
