import { fit } from 'latentql';
import { Preparation } from '#dist/services/preparation';
import { sql } from '#dist/storage/sql';
import { until } from '../ops/processes.js';
import { plantedTexts } from '../support/corpora.js';
import { useServer } from '../support/server.js';

const api = useServer();
const texts = plantedTexts({ documents: 1000, length: 6 });
const documents = (from, to) =>
  texts
    .slice(from, to)
    .map((text, i) => ({ key: `d${from + i}`, text: `${text} build ${from + i}`, tags: [`Tag${i % 4}`] }));
const ask = async (fields) =>
  (await api.query(`{ corpus(name: "notes") { model(name: "lsa") { ${fields} } } }`)).corpus.model;
const stored = () =>
  api.app.database.query(sql`SELECT split_part(key, ' ', 1) AS part, revision FROM derived ORDER BY key`);
const ANSWERS = `search(query: "t1w0 build 777", first: 20) { score document { key } }
  similarDocuments(text: "t2w0 t2w1", first: 20) { score document { key } }`;

beforeAll(async () => {
  await api.createCorpus('notes', documents(0, 700));
  await api.fit({ corpus: 'notes', algorithm: { lsa: { topics: 4 } } });
});

test('pages join up under a filter, with the counts and what was ignored', async () => {
  const search = 'query: "the t1w0 zyzzyva", method: BM25, filter: { tag: "tag1" }';
  const expected = documents(0, 700).filter(({ text, tags }) => tags[0] === 'Tag1' && /\bt1w0\b/.test(text));
  const keys = [];
  for (let after = null, more = true; more;) {
    const { searchPage: page } =
      await ask(`searchPage(${search}, first: 25, after: ${JSON.stringify(after)}) {
      matchCount totalCount ignored { text reason } pageInfo { hasNextPage endCursor } nodes { document { key } } }`);
    expect(page).toMatchObject({ matchCount: expected.length, totalCount: expected.length });
    expect(page.ignored).toEqual([
      { text: 'the', reason: 'STOP_WORD' },
      { text: 'zyzzyva', reason: 'NOT_IN_CORPUS' },
    ]);
    keys.push(...page.nodes.map(({ document }) => document.key));
    ({ endCursor: after, hasNextPage: more } = page.pageInfo);
  }
  expect(keys.length).toBeGreaterThan(25);
  expect(keys).toEqual(
    (await ask(`search(${search}, first: 999) { document { key } }`)).search.map(
      ({ document }) => document.key,
    ),
  );
  expect(keys.toSorted()).toEqual(expected.map(({ key }) => key).sort());
});

test('what is kept with a corpus follows it, and answers are the same without it', async () => {
  const [{ revision }] = await stored();
  await api.add('notes', documents(700, 1000));
  const { corpus } = await api.query('{ corpus(name: "notes") { id } }');
  await api.app.use(Preparation).prepare(corpus.id);
  expect(await stored()).toEqual(['keywords', 'mixtures'].map((part) => ({ part, revision: revision + 1 })));

  await api.add('notes', [{ key: 'd3', text: 't1w0 777 t2w0' }]);
  await api.query('mutation { deleteDocuments(corpus: "notes", keys: ["d5", "d777"]) { deleted } }');
  const followed = await ask(ANSWERS);
  expect(followed.search[0].document.key).toBe('d3');
  api.app.cache.clear();
  expect(await ask(ANSWERS)).toEqual(followed);
  await api.app.database.query(sql`DELETE FROM derived`);
  api.app.cache.clear();
  expect(await ask(ANSWERS)).toEqual(followed);
});

test('a large import is counted unasked, and a fit from those counts is the same', async () => {
  const counted = sql`SELECT FROM derived JOIN corpora ON corpora.id = corpus_id
    WHERE name = 'fresh' AND key LIKE 'counts %' AND size IS NOT NULL`;
  const texts = documents(0, 1000).map(({ text }) => text);
  await api.createCorpus('fresh', texts);
  await until(async () => (await api.app.database.query(counted)).length > 0);
  await api.restart();
  const algorithm = { lsa: { topics: 3 } };
  await api.fit({ corpus: 'fresh', algorithm });
  const { corpus } = await api.query(
    '{ corpus(name: "fresh") { model(name: "lsa") { topics { strength } } } }',
  );
  const { topics } = await fit(texts, { algorithm });
  expect(corpus.model.topics).toEqual(topics.map(({ strength }) => ({ strength })));
  expect(await api.app.database.query(counted)).toHaveLength(1);
});
