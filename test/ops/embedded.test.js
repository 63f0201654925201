import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openPool } from '#dist/storage/address';
import { EmbeddedDatabase } from '#dist/storage/embedded/embedded-database';
import { plantedTexts } from '../support/corpora.js';
import { clientOf, emptyDatabase } from '../support/server.js';
import { killAll, latentql, SLOW_PLUGIN, start, until } from './processes.js';

let database, folder, server;

const serve = () =>
  start('serve', [...database.flags, ...SLOW_PLUGIN, '--drain-seconds', '0'], {
    WATCHED_DISK: folder,
    NODE_OPTIONS: `--require "${fileURLToPath(new URL('watched-disk.cjs', import.meta.url))}"`,
  });

beforeAll(async () => {
  database = await emptyDatabase({ embedded: true });
  folder = database.options.dataDir;
  server = await serve();
  await server.createCorpus('notes', plantedTexts());
});

afterAll(() => killAll().then(database.remove));

const countOf = async (name) =>
  (await server.query(`{ corpus(name: "${name}") { documentCount } }`)).corpus.documentCount;
const bulk = plantedTexts({ documents: 1000, length: 1500 }).map((text) => ({ text }));

test('a write is synced to disk before it is acknowledged', async () => {
  writeFileSync(`${folder}/synced`, '');
  await server.add('notes', [{ text: 'one more' }]);
  expect(readFileSync(`${folder}/synced`, 'utf8')).toMatch(/pg_wal/);
});

test('the database keeps nothing of the answers that it has given', async () => {
  const own = await emptyDatabase({ embedded: true });
  const embedded = await EmbeddedDatabase.open(own.options.dataDir);
  const pool = openPool(embedded.address());
  const before = process.memoryUsage.rss();
  for (let megabytes = 0; megabytes < 500; megabytes++)
    await pool.query(`SELECT repeat(repeat('x', 1000), 1000)`);
  const grown = process.memoryUsage.rss() - before;
  await pool
    .end()
    .then(() => embedded.close())
    .then(own.remove);
  expect(grown).toBeLessThan(300e6);
});

test('a second server cannot open the directory', async () => {
  const { code, stderr } = await latentql('serve', '--port', '0', ...database.flags);
  expect([code, stderr]).toEqual([1, expect.stringContaining(`in use by process ${server.pid}`)]);
});

test('a full disk fails the import and nothing else', async () => {
  writeFileSync(`${folder}/full`, '');
  expect((await server.upload('notes', bulk)).errors[0].extensions.code).toBe('DISK_FULL');
  expect(await countOf('notes')).toBe(201);
  rmSync(`${folder}/full`);
  expect((await server.upload('bulk', bulk)).added).toBe(1000);
});

test('deleting a corpus cancels its jobs and hands its space back', async () => {
  const base = `${folder}/database/base`;
  const bytes = () =>
    readdirSync(base, { recursive: true }).reduce((sum, file) => sum + statSync(`${base}/${file}`).size, 0);
  await server.add('notes', [{ text: 'stored after the corpus to delete '.repeat(200) }]);
  const { id } = await server.fit(
    { corpus: 'bulk', algorithm: { slow: { topics: 2, pause: 60_000 } } },
    false,
  );
  const before = bytes();
  await server.query('mutation { deleteCorpus(name: "bulk") }');
  expect(before - bytes()).toBeGreaterThan(0.9 * JSON.stringify(bulk).length);
  expect((await server.execute(`{ node(id: "${id}") { id } }`)).data.node).toBeNull();
});

test.each(['SIGKILL', 'SIGTERM'])(
  'a fit that %s interrupts is finished after the next start',
  async (signal) => {
    const input = {
      corpus: 'notes',
      algorithm: { slow: { topics: 4, pause: 100 } },
      stopping: { rule: 'FIXED', maxIterations: 10 },
    };
    const { id } = await server.fit(input, false);
    await until(async () => (await server.job(id)).progress > 0);
    expect(await server.stop(signal)).toBe(signal === 'SIGTERM' ? 0 : signal);
    server = await serve();
    expect((await server.finished(id)).status).toBe('SUCCEEDED');
  },
);

test('a log that cannot be written stops the server with a clear error, and loses nothing', async () => {
  const count = await countOf('notes');
  writeFileSync(`${folder}/exhausted`, '');
  await expect(server.add('notes', [{ text: 'never acknowledged' }])).rejects.toThrow();
  expect([await server.exited, server.log]).toEqual([1, expect.stringMatching(/disk is full.*DISK_FULL/)]);
  rmSync(`${folder}/exhausted`);
  server = await serve();
  expect(await countOf('notes')).toBe(count);
});

test('commands on the directory need no key, and those with --url do', async () => {
  const key = (await latentql('keys', 'create', 'reader', ...database.flags)).stdout.trim();
  const QUERY = '{ __typename }';
  expect((await server.error(QUERY)).code).toBe('UNAUTHENTICATED');
  expect(await clientOf(() => server.url, { authorization: `Bearer ${key}` }).error(QUERY)).toBeUndefined();
  const results = await Promise.all([
    latentql('query', QUERY, ...database.flags),
    latentql('query', QUERY, '--url', server.url),
    latentql('query', QUERY, '--url', server.url, '--key', key),
    latentql('keys', 'create', 'other', '--url', server.url, '--key', key),
  ]);
  expect(results.map(({ code }) => code)).toEqual([0, 1, 0, 1]);
  await server.stop();
  expect((await latentql('keys', 'list', ...database.flags)).stdout).toMatch(/reader +read/);
});
