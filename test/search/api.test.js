import { useServer } from '../support/server.js';
import { themedDocuments, themeOf } from './texts.js';

const api = useServer();

const documents = themedDocuments(120).map(({ key, text }, i) => ({
  key,
  text,
  tags: [themeOf(key)],
  date: `${2000 + (i % 10)}-06-01`,
  metadata: { shelf: i % 3 },
}));

const onModel = async (corpus, fields) =>
  (await api.query(`{ corpus(name: "${corpus}") { model(name: "m") { answer: ${fields} } } }`)).corpus.model
    .answer;
const search = (corpus, options) => onModel(corpus, `search(${options}) { score document { key } }`);
const keysFor = async (corpus, options) =>
  (await search(corpus, options)).map(({ document }) => document.key);

async function fitted(corpus, list, algorithm) {
  await api.createCorpus(corpus, list);
  await api.fit({ corpus, name: 'm', algorithm });
}

beforeAll(() => fitted('posts', documents, { lsa: { topics: 5 } }));

test('search finds synonyms by default, and only the words themselves by BM25', async () => {
  const themes = async (method) =>
    new Set((await keysFor('posts', `query: "mobile phone", first: 240 ${method}`)).map(themeOf));
  expect(await themes('')).toEqual(new Set(['mobile', 'cellular']));
  expect(await themes('method: MODEL')).toEqual(new Set(['mobile', 'cellular']));
  expect(await themes('method: BM25')).toEqual(new Set(['mobile']));
});

test.each([
  ['{ tag: "cellular" }', ({ tags }) => tags[0] === 'cellular'],
  [
    '{ from: "2003-01-01", before: "2005-01-01", metadata: { shelf: 1 } }',
    ({ date, metadata }) => /^200[34]/.test(date) && metadata.shelf === 1,
  ],
  ['{ tag: "nobody" }', () => false],
])('the filter %s and paging select from the one ranking', async (filter, passes) => {
  const allowed = new Set(documents.filter(passes).map(({ key }) => key));
  const ranking = await search('posts', 'query: "mobile phone", first: 1000');
  const expected = ranking.filter(({ document }) => allowed.has(document.key));
  for (const offset of [0, 40]) {
    const page = await search(
      'posts',
      `query: "mobile phone", first: 7, offset: ${offset}, filter: ${filter}`,
    );
    expect(page).toEqual(expected.slice(offset, offset + 7));
  }
});

test('a result says why it matched', async () => {
  const fields = `{ keywordScore topicScore terms { term score } relatedTerms(first: 20) { term }
    topics(first: 1) { topic { terms(first: 14) { term } } } snippet(length: 30) { text highlights { start end } } }`;
  const [direct] = await onModel('posts', `search(query: "Phones") ${fields}`);
  expect(direct.terms).toEqual([{ term: 'phones', score: direct.keywordScore }]);
  expect(direct.snippet.highlights.map(({ start, end }) => direct.snippet.text.slice(start, end))).toContain(
    'phone',
  );

  const [indirect] = await onModel('posts', `search(query: "Phones", filter: { tag: "cellular" }) ${fields}`);
  expect(indirect).toMatchObject({ keywordScore: 0, terms: [] });
  expect(indirect.topicScore).toBeGreaterThan(0.5);
  expect(indirect.relatedTerms).toContainEqual({ term: 'handset' });
  expect(indirect.topics[0].topic.terms).toContainEqual({ term: 'battery' });
});

test('documents added, changed or deleted are found or gone at once, and alike after a restart', async () => {
  await fitted('live', themedDocuments(), { lda: { topics: 40 } });
  const byWord = (word) => keysFor('live', `query: "${word}", method: BM25, first: 200`);
  expect(await byWord('quokka')).toEqual([]);

  await api.add('live', [{ key: 'new', text: 'A quokka in the compost' }]);
  expect((await keysFor('live', 'query: "quokka"'))[0]).toBe('new');
  expect(await keysFor('live', 'query: "compost", method: MODEL, first: 30')).toContain('new');

  await api.add('live', [
    { key: 'new', text: 'A wombat' },
    { key: 'mobile-0', text: 'A wombat' },
  ]);
  expect([await byWord('quokka'), await byWord('wombat')]).toEqual([[], ['mobile-0', 'new']]);
  expect(await byWord('mobile')).toHaveLength(19);

  await api.add(
    'live',
    Array.from({ length: 150 }, (_, i) => `numbat flour ${'oven '.repeat(i % 4)}`),
  );
  await api.query(
    'mutation { deleteDocuments(corpus: "live", keys: ["new", "d7", "garden-1"]) { deleted } }',
  );
  expect(await byWord('numbat')).toHaveLength(149);
  const everything = () => search('live', 'query: "wombat oven soil", first: 1000');
  const before = await everything();
  expect(before.map(({ document }) => document.key)).not.toContain('garden-1');
  await api.restart();
  expect(await everything()).toEqual(before);
});

test('senses lists the meanings of a term, and disambiguate picks one for a text', async () => {
  const senses = await onModel(
    'posts',
    'senses(term: "jb") { index share terms(first: 12) { term } examples { key } }',
  );
  expect(senses.map(({ share }) => share)).toEqual([0.5, 0.5]);
  const [{ sense }] = await onModel(
    'posts',
    'disambiguate(term: "jb", text: "jb on my nexus") { sense { index } }',
  );
  expect(senses[sense.index].terms).toContainEqual({ term: 'jelly' });
  expect(senses[sense.index].examples.map(({ key }) => themeOf(key))).toEqual(Array(3).fill('jellybean'));
});

test('rerank needs no corpus, and takes any plugin', async () => {
  const query = `query ($results: [RerankCandidateInput!]!, $algorithm: AlgorithmInput) {
    rerank(query: "mobile phone", results: $results, algorithm: $algorithm) { key position score terms { term } snippet { text } } }`;
  const results = [{ key: 'blank', text: '' }, ...themedDocuments().reverse()];
  for (const algorithm of [null, { lda: { topics: 5 } }]) {
    const { rerank } = await api.query(query, { results, algorithm });
    expect(rerank.slice(0, 40).map(({ key }) => themeOf(key))).toEqual([
      ...Array(20).fill('mobile'),
      ...Array(20).fill('cellular'),
    ]);
    expect(rerank[0].snippet.text).toBe(results[rerank[0].position].text);
    expect(rerank.at(-1)).toEqual({ key: 'blank', position: 0, score: null, terms: [], snippet: null });
  }
});

test('an evaluation stores MAP, NDCG and precision beside those of BM25', async () => {
  await fitted('judged', ['red red', 'red green', 'red blue blue', 'green'], { lsa: { topics: 2 } });
  await api.add('judged', [{ key: 'late', text: 'violet' }]);
  const evaluate = async (queries) => {
    const mutation = `mutation ($queries: [JudgedQueryInput!]!) {
      evaluateSearch(input: { corpus: "judged", model: "m", queries: $queries, cutoffs: [2] }, wait: true) {
        errorCode scores { metric method value note } } }`;
    return (await api.query(mutation, { queries })).evaluateSearch;
  };
  // BM25 ranks d0, d1, d2 for the first query, and finds one of the second's two documents.
  const { scores } = await evaluate([
    { query: 'red', relevant: [{ key: 'd1', gain: 3 }, { key: 'd2' }] },
    { query: 'violet', relevant: [{ key: 'late' }, { key: 'absent' }] },
  ]);
  const bm25 = (name) => scores.find(({ metric, method }) => metric === name && method === 'BM25').value;
  const second = 1 / Math.log2(3);
  expect(bm25('MAP')).toBeCloseTo(((1 / 2 + 2 / 3) / 2 + 1 / 2) / 2, 9);
  expect(bm25('NDCG_AT_2')).toBeCloseTo(((3 * second) / (3 + second) + 1 / (1 + second)) / 2, 9);
  expect(bm25('PRECISION_AT_2')).toBe(0.5);
  expect(new Set(scores.map(({ method }) => method))).toEqual(new Set(['BLEND', 'MODEL', 'BM25']));
  expect(scores[0].note).toBe('1 of the 4 judged keys, such as "absent", are not in the corpus.');

  const { edges } = await onModel(
    'judged',
    'evaluations(kind: "SEARCH") { edges { node { scores { metric method value note } } } }',
  );
  expect(edges).toEqual([{ node: { scores } }]);
  expect((await evaluate([{ query: 'red', relevant: [{ key: 'absent' }] }])).errorCode).toBe('NOT_FOUND');
});

test('a model that was fitted to a sample finds the other documents too', async () => {
  const { runExperiment } = await api.query(`mutation { runExperiment(wait: true, input: {
    corpus: "posts", name: "sampled", algorithms: [{ lsa: {} }], topics: [5], sampleSizes: [100] }) { best { model {
      search(query: "dough", method: MODEL, first: 120) { document { key } }
      similarDocuments(text: "dough", first: 120) { document { key } } } } } }`);
  for (const found of Object.values(runExperiment.best.model))
    expect(found.map(({ document }) => themeOf(document.key))).toEqual(Array(120).fill('cooking'));
});

test('mistakes are refused with a code', async () => {
  const errorOf = async (corpus, fields) =>
    (await api.error(`{ corpus(name: "${corpus}") { model(name: "m") { ${fields} } } }`)).code;
  expect(await errorOf('posts', 'search(query: "a", offset: -1) { score }')).toBe('BAD_INPUT');
  expect(await errorOf('posts', 'senses(term: "zyzzyva") { share }')).toBe('UNKNOWN_TERM');
  await fitted('failed', ['the'], { lsa: {} });
  expect(await errorOf('failed', 'search(query: "a") { score }')).toBe('NOT_READY');
});
