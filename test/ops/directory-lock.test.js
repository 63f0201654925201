import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { lockDirectory } from '#dist/storage/embedded/directory-lock';
import { scratchFolder } from '../support/server.js';

const MODULE = new URL('../../dist/storage/embedded/directory-lock.js', import.meta.url);
let folder;

beforeEach(() => (folder = scratchFolder()));
afterEach(() => rmSync(folder, { recursive: true }));

const claimIn = (directory) =>
  join(
    directory,
    readdirSync(directory).find((name) => name.endsWith('.lock')),
  );
const rewrite = (file, changes) =>
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file)), ...changes }));
const isRefused = (directory) =>
  expect(lockDirectory(directory)).rejects.toMatchObject({ code: 'DIRECTORY_IN_USE' });

/** A claim as another container sees it: the process id means nothing there. */
const foreign = { pid: 2 ** 22 + 1, processes: 'pid:[1]' };

test.each([
  ['in another process namespace', (file) => rewrite(file, foreign)],
  ['under another host name', (file) => rewrite(file, { ...foreign, host: 'elsewhere' })],
  ['whose claim cannot be read', (file) => writeFileSync(file, '')],
])('an owner %s holds the directory until it is killed', async (_, disguise) => {
  // The path is too long for a socket's address.
  const directory = join(folder, 'deep'.repeat(30));
  const script = `await (await import('${MODULE}')).lockDirectory(process.argv[1]); console.log(); setInterval(() => {}, 1e6)`;
  const owner = spawn(process.execPath, ['--input-type=module', '-e', script, directory]);
  try {
    await once(owner.stdout, 'data');
    const file = claimIn(directory);
    const claim = readFileSync(file);
    disguise(file);
    await isRefused(directory);
    // Of an unreadable claim, only a local disk proves that its owner has died.
    if (readFileSync(file).length === 0) writeFileSync(file, claim);
  } finally {
    owner.kill('SIGKILL');
    await once(owner, 'exit');
  }
  (await lockDirectory(directory)).release();
  expect(readdirSync(directory)).toEqual([]);
});

test('a claim of the first release holds while its process lives', async () => {
  const lock = await lockDirectory(folder);
  const { birth } = JSON.parse(readFileSync(claimIn(folder)));
  lock.release();
  const file = join(folder, `${randomUUID()}.lock`);
  writeFileSync(file, JSON.stringify({ host: hostname(), pid: process.pid, birth }));
  await isRefused(folder);
  rewrite(file, { pid: foreign.pid });
  (await lockDirectory(folder)).release();
});

test('of contenders that start together, no two win', async () => {
  const outcomes = await Promise.allSettled(Array.from({ length: 4 }, () => lockDirectory(folder)));
  const winners = outcomes.flatMap(({ value }) => value ?? []);
  expect(winners.length).toBeLessThanOrEqual(1);
  winners.forEach((lock) => lock.release());
});
