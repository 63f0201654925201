// Packs an empty, migrated database into dist, for a first start to unpack, unless the pack is newer than its sources.
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packDatabase, PACKED_DATABASE } from '#dist/storage/embedded/new-database';

const modified = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const migrations = readdirSync('src/storage/migrations').map((file) => join('src/storage/migrations', file));
const sources = [
  'package-lock.json',
  'src/storage/embedded/new-database.ts',
  import.meta.filename,
  ...migrations,
];

if (sources.some((file) => modified(file) > modified(PACKED_DATABASE))) {
  rmSync(PACKED_DATABASE, { force: true });
  const { App } = await import('latentql/server');
  const dataDir = mkdtempSync(join(tmpdir(), 'latentql-build-'));
  const app = await App.open({ dataDir, jobs: 0 });
  // Moving on to a new log file drops the old one, which would be most of the pack.
  await app.database.pool.query('SELECT pg_switch_wal(); CHECKPOINT');
  await app.close();
  packDatabase(join(dataDir, 'database'));
  rmSync(dataDir, { recursive: true });
}
