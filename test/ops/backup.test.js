import { Readable, Writable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Keys } from '#dist/services/access/keys';
import { Backup } from '#dist/services/backups/backup';
import { Restore } from '#dist/services/backups/restore';
import { clientOf, useServer } from '../support/server.js';
import { until } from './processes.js';
import { EVERYTHING, storeSamples } from './sample-data.js';

const [source, target] = [useServer({ jobs: 1 }), useServer()];
const restore = (bytes) => target.app.use(Restore).read(Readable.from([bytes]));
const LATE = '{ corpus(name: "late") { documents { nodes { key text } } } }';
let archive, expected, queued, key;

beforeAll(async () => {
  await storeSamples(source);
  await source.createCorpus('late', ['t0w0 t0w1', 't0w0 t0w1 t1w0', 't1w0 t1w1', 't1w0 t1w1']);
  await source.app.worker.close();
  queued = await source.fit({ corpus: 'late', algorithm: { lsa: { topics: 1 } } }, false);
  expected = { ...(await source.query(EVERYTHING)), late: await source.query(LATE) };
  key = await source.app.use(Keys).create({ name: 'writer', role: 'write' });

  // The corpus changes, and then goes, once the first bytes of the backup have come.
  const writer = clientOf(() => source.url, { authorization: `Bearer ${key}` });
  const chunks = [];
  let deleted;
  const meddle = async () => {
    await writer.add('late', [{ key: 'd0', text: 'changed' }, { text: 'added' }]);
    deleted = writer.query('mutation { deleteCorpus(name: "late") }');
    await until(() => writer.error(LATE));
  };
  const write = (chunk, _, done) => (chunks.push(chunk) === 1 ? meddle().then(done, done) : done());
  await source.app.use(Backup).write(new Writable({ write }));
  await deleted;
  archive = Buffer.concat(chunks);
});

const edited = (change) => gzipSync(change(gunzipSync(archive).toString()));

test.each([
  ['is cut short', () => archive.subarray(0, -5), 'BAD_FILE'],
  [
    'has a changed byte',
    () => archive.map((byte, i) => (i === archive.length >> 1 ? ~byte : byte)),
    'BAD_FILE',
  ],
  [
    'lacks its last line',
    () => edited((text) => text.slice(0, text.lastIndexOf('\n', text.length - 2) + 1)),
    'BAD_FILE',
  ],
  ['is something else', () => Buffer.from('hello'), 'BAD_FILE'],
  ['is empty', () => Buffer.alloc(0), 'BAD_FILE'],
  [
    'is of a later version',
    () => edited((text) => text.replace('"version":2', '"version":3')),
    'UNSUPPORTED_VERSION',
  ],
])('an archive that %s restores nothing', async (_, bytes, code) => {
  await expect(restore(bytes())).rejects.toMatchObject({ code });
  expect((await target.query('{ corpora { totalCount } }')).corpora.totalCount).toBe(0);
});

test('a restored server gives the answers of the moment the backup began, and runs what was queued', async () => {
  expect(await restore(archive)).toEqual({ corpora: 2, documents: 64, jobs: expected.jobs.nodes.length });
  expect((await target.error(LATE)).code).toBe('UNAUTHENTICATED');
  const restored = clientOf(() => target.url, { authorization: `Bearer ${key}` });
  const { corpus, jobs } = await restored.query(EVERYTHING);
  expect([corpus, jobs.nodes.slice(1)]).toEqual([expected.corpus, expected.jobs.nodes.slice(1)]);
  expect(await restored.query(LATE)).toEqual(expected.late);
  expect((await target.app.queue.finished(queued)).status).toBe('SUCCEEDED');

  await restored.createCorpus('new');
  const { corpora } = await restored.query('{ corpora { nodes { name } } }');
  expect(corpora.nodes.map(({ name }) => name)).toEqual(['notes', 'late', 'new']);
  await target.app.use(Keys).reset();
});

test('a database that holds data is never overwritten', async () => {
  await expect(restore(archive)).rejects.toMatchObject({ code: 'ALREADY_EXISTS' });
});

test('a damaged artifact gives a clear error, and harms no other model', async () => {
  await target.app.database.pool.query(`
    UPDATE artifact_chunks SET bytes = set_byte(bytes, 100, 0) FROM jobs WHERE jobs.id = job_id AND jobs.name = 'plsa'`);
  target.app.cache.forget('');
  const topicsOf = (name) =>
    target.error(`{ corpus(name: "notes") { model(name: "${name}") { topics { label } } } }`);
  expect(await topicsOf('plsa')).toEqual({
    code: 'DAMAGED_ARTIFACT',
    message: expect.stringContaining('checksum'),
  });
  expect(await topicsOf('lda')).toBeUndefined();
});
