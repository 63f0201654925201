import { Readable, Writable } from 'node:stream';
import { gunzipSync } from 'node:zlib';
import { App } from 'latentql/server';
import { Backup } from '#dist/services/backups/backup';
import { Restore } from '#dist/services/backups/restore';
import { Corpora } from '#dist/services/corpora/corpora';
import { Housekeeping } from '#dist/services/housekeeping';
import { readDerived, writeDerived } from '#dist/storage/derived';
import { documentPages } from '#dist/storage/document-reader';
import { encodedBy, writeVectors } from '#dist/storage/encoder-vectors';
import { sql } from '#dist/storage/sql';
import { emptyDatabase, useServer } from '../support/server.js';

const api = useServer({ jobs: 0 });
const run = async (text, ...values) => (await api.app.database.pool.query(text, values)).rows;
const sweep = () => api.app.use(Housekeeping).sweep();

/** Stores what a fit of ten days ago would have, and returns its id. */
async function fitted(
  corpus,
  {
    kind = 'model',
    settings = {},
    labels = {},
    status = 'SUCCEEDED',
    parent,
    name = 'daily',
    kept = false,
  } = {},
) {
  const [{ id }] = await run(
    `INSERT INTO jobs (id, kind, corpus_id, revision, name, settings, labels, status, parent_id, kept, waiting, finished_at)
     VALUES (gen_random_uuid(), $1, $2, 1, $3, $4, $5, $6, $7, $8, true, now() - interval '10 days') RETURNING id`,
    ...[kind, corpus.id, name, settings, labels, status, parent, kept],
  );
  return id;
}

const survivors = async (corpus) =>
  (await run('SELECT id FROM jobs WHERE corpus_id = $1 ORDER BY sequence', corpus.id)).map(({ id }) => id);

test('daily refits leave a week of models, and those made before there was a limit', async () => {
  const corpus = await api.createCorpus('daily');
  const ids = [await fitted(corpus, { kept: null })];
  for (let day = 0; day < 11; day++)
    ids.push(await fitted(corpus, { settings: { parent: ids.at(-1), warmStart: { id: ids.at(-1) } } }));
  await sweep();
  expect(await survivors(corpus)).toEqual([ids[0], ...ids.slice(-8)]);
});

test('pruning spares what is kept, evaluated, named or labelled, and the latest', async () => {
  const corpus = await api.createCorpus('pruned');
  const plain = await fitted(corpus, { labels: { 0: 'Carried' } });
  const kept = await fitted(corpus);
  await api.query(`mutation { keepJob(id: "${kept}") { kept } }`);
  await fitted(corpus, { kind: 'evaluation', name: null, parent: await fitted(corpus) });
  await fitted(corpus, {
    name: 'part',
    settings: { ofTopic: { model: { id: await fitted(corpus) } }, odd: '\0' },
  });
  await fitted(corpus, { labels: { 0: 'Lost in the refit' } });
  await fitted(corpus, { labels: { 3: 'Carried' } });
  const before = await survivors(corpus);
  const prune = async (more) =>
    (await api.query(`mutation { pruneModels(corpus: "pruned", ${more}) }`)).pruneModels;
  expect([await prune('preview: true'), await prune('keep: 9'), await survivors(corpus)]).toEqual([
    [plain],
    [],
    before,
  ]);
  expect([await prune('keep: 0'), await survivors(corpus)]).toEqual([[plain], before.slice(1)]);
  await api.query('mutation { a: deleteCorpus(name: "pruned") b: deleteCorpus(name: "daily") }');
});

test('derived data is replaced whole by a later revision, and counts as none if damaged', async () => {
  const { pool } = api.app.database;
  const place = { corpusId: (await api.createCorpus('derived')).id, key: 'index 1' };
  const large = Int32Array.from({ length: 300_000 }, (_, i) => i);
  expect(await readDerived(pool, place)).toBeUndefined();
  for (const revision of [1, 3, 2]) await writeDerived(pool, place, { revision, data: { large, revision } });
  const { revision, data } = await readDerived(pool, place);
  expect([revision, data.revision, data.large.at(-1)]).toEqual([3, 3, 299_999]);
  await run('DELETE FROM derived_chunks WHERE ordinal = 1');
  expect(await readDerived(pool, place)).toBeUndefined();
  await api.query('mutation { deleteCorpus(name: "derived") }');
  expect(await run('SELECT FROM derived_chunks')).toEqual([]);
});

test('reading what was stored before a checkpoint does not write it again', async () => {
  const own = await emptyDatabase({ embedded: true });
  const app = await App.open({ ...own.options, jobs: 0 });
  try {
    const { pool } = app.database;
    const place = { corpusId: (await app.use(Corpora).create({ name: 'notes' })).id, key: 'index 1' };
    await writeDerived(pool, place, { revision: 1, data: new Uint8Array(4e6) });
    await pool.query('CHECKPOINT');
    const logged = async () =>
      (await pool.query(`SELECT pg_current_wal_insert_lsn() - '0/0' AS bytes`)).rows[0].bytes;
    const before = await logged();
    expect((await readDerived(pool, place)).data).toHaveLength(4e6);
    expect((await logged()) - before).toBeLessThan(1e6);
  } finally {
    await app.close().then(own.remove);
  }
});

test('deleted text and its vectors are in no backup, and are purged', async () => {
  const { pool } = api.app.database;
  const { id } = await api.createCorpus('secrets', ['A secret to forget', 'A text to keep']);
  const read = async (revision, columns) => {
    for await (const page of documentPages(pool, { corpusId: id, revision }, columns)) return page;
  };
  const encoded = (await read(1, sql`hash`)).map((row) => ({
    ...row,
    bytes: Uint8Array.of(row.position, 255),
  }));
  await writeVectors(pool, { corpusId: id, encoder: 'small' }, encoded);
  await api.query('mutation { deleteDocuments(corpus: "secrets", keys: ["d0"]) { deleted } }');
  const chunks = [];
  await api.app.use(Backup).write(new Writable({ write: (chunk, _, done) => done(void chunks.push(chunk)) }));
  expect(gunzipSync(Buffer.concat(chunks)).toString()).not.toMatch(/A secret|x00ff/);

  await run(`UPDATE documents SET removed_at = removed_at - interval '2 hours'`);
  await sweep();
  expect(await run('SELECT position FROM encoder_vectors')).toEqual([{ position: 1 }]);

  await api.query('mutation { deleteCorpus(name: "secrets") }');
  await api.app.use(Restore).read(Readable.from(chunks));
  const [restored] = await read(2, sql`text, ${encodedBy('small')} AS bytes`);
  expect([restored.text, [...restored.bytes]]).toEqual(['A text to keep', [1, 255]]);
});
