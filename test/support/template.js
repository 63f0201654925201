import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const migrations = readdirSync(inProject('src/storage/migrations')).map(
  (file) => `src/storage/migrations/${file}`,
);
const version = ['package-lock.json', ...migrations].reduce(
  (hash, file) => hash.update(readFileSync(inProject(file))),
  createHash('sha256'),
);

/** An empty data directory that tests copy, since creating one takes seconds. */
export const TEMPLATE = inProject(`node_modules/.cache/latentql/${version.digest('hex').slice(0, 12)}`);

export default async function createTemplate() {
  if (existsSync(TEMPLATE)) return;
  const { App } = await import('../../dist/server/index.js');
  const dataDir = `${TEMPLATE}-${process.pid}`;
  await (await App.open({ dataDir, jobs: 0 })).close();
  if (existsSync(TEMPLATE)) rmSync(dataDir, { recursive: true });
  else renameSync(dataDir, TEMPLATE);
}
