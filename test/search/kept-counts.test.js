import { sql } from '#dist/storage/sql';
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
