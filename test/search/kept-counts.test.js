import { sql } from '#dist/storage/sql';
import { until } from '../ops/processes.js';
import { plantedTexts } from '../support/corpora.js';
import { useServer } from '../support/server.js';

const api = useServer();
const stored = () =>
  api.app.database.query(sql`SELECT id, used_at FROM derived WHERE key LIKE 'counts%' AND size IS NOT NULL`);

async function fitted() {
  await api.fit({ corpus: 'notes', algorithm: { lsa: { topics: 4 } } });
  return api.query(
    '{ corpus(name: "notes") { model(name: "lsa") { topics { strength terms(first: 50) { term weight } } } } }',
  );
}

test('a fit after a restart takes the stored counts, and gives the same model', async () => {
  await api.createCorpus('notes', plantedTexts({ documents: 1000, length: 6 }));
  const first = await fitted();
  while ((await stored()).length === 0);
  const [before] = await stored();
  await api.restart();
  expect(await fitted()).toEqual(first);
  const [after, ...others] = await stored();
  expect([after.id, others]).toEqual([before.id, []]);
  expect(after.used_at).not.toEqual(before.used_at);

  await api.add('notes', [{ key: 'new', text: 't0w0 t1w0 t2w0' }]);
  expect(await fitted()).not.toEqual(first);
});

test('the copies that a fit has found are kept for the query that lists them', async () => {
  const texts = plantedTexts({ documents: 1000, length: 30 });
  await api.createCorpus('copied', [...texts, texts[7]]);
  await api.fit({ corpus: 'copied', algorithm: { lsa: { topics: 2 } } });
  const kept = () =>
    api.app.database.query(sql`SELECT derived.id, used_at FROM derived JOIN corpora ON corpora.id = corpus_id
      WHERE name = 'copied' AND key LIKE 'repetition%' AND size IS NOT NULL`);
  const before = await until(async () => (await kept())[0]);
  const { corpus } = await api.query('{ corpus(name: "copied") { copies { totalCount } } }');
  expect(corpus.copies.totalCount).toBe(1);
  const [after, ...others] = await kept();
  expect([after.id, others]).toEqual([before.id, []]);
  expect(after.used_at).not.toEqual(before.used_at);
});
