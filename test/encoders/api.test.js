import { useServer } from '../support/server.js';
import { TICKETS, useService, vectorOf } from './support.js';

const service = useService();
const options = {};
beforeAll(() => {
  options.encoders = [`small@${service.url}`];
});
const api = useServer(options);

const documents = TICKETS.map(({ text, subject }, i) => ({ key: `d${i}`, text, tags: [subject] }));
const themes = (corpus, more) => ({
  corpus,
  name: 'themes',
  algorithm: { clusters: { topics: 3 } },
  encoder: 'small',
  ...more,
});
const ofModel = async (corpus, fields) =>
  (await api.query(`{ corpus(name: "${corpus}") { model(name: "themes") { ${fields} } } }`)).corpus.model;
const search = async (corpus, query) =>
  (await ofModel(corpus, `search(query: "${query}", first: 3) { document { key text } }`)).search.map(
    ({ document }) => document,
  );
const storedCount = async ({ id }) =>
  (await api.app.database.pool.query('SELECT FROM encoder_vectors WHERE corpus_id = $1', [id])).rowCount;

test('a text is encoded once, whatever is fitted or asked', async () => {
  await api.createCorpus('tickets', documents);
  const fits = await Promise.all([
    api.fit(themes('tickets')),
    api.fit(themes('tickets', { name: 'lda', algorithm: { lda: { topics: 3 } } })),
  ]);
  expect(fits).toMatchObject([{ status: 'SUCCEEDED' }, { status: 'SUCCEEDED' }]);
  const { corpus, encoders } = await api.query(`{
    encoders { name revision }
    corpus(name: "tickets") {
      model(name: "themes") { encoder { name } settings }
      document(key: "d0") { mixture(model: "themes") { vector } similarDocuments(model: "themes", first: 34) { document { tags } } } } }`);
  expect(encoders).toEqual([{ name: 'small', revision: '1' }]);
  expect(corpus.model).toMatchObject({ encoder: { name: 'small' }, settings: { encoder: 'small' } });
  expect(corpus.document.similarDocuments.map(({ document }) => document.tags[0])).toEqual(
    Array(34).fill('money'),
  );
  await api.query(
    'mutation { editTopics(input: { corpus: "tickets", model: "themes", name: "split", split: [{ topic: 0, into: 2 }] }, wait: true) { id } }',
  );
  expect(service.texts().sort()).toEqual(documents.map(({ text }) => text).sort());
  const { transform } = await ofModel('tickets', `transform(texts: ["${documents[0].text}"]) { vector }`);
  expect(transform).toEqual([corpus.document.mixture]);
});

test('search follows edits and deletions, and only a changed text is encoded again', async () => {
  expect((await search('tickets', 'passphrase')).map(({ key }) => TICKETS[key.slice(1)].subject)).toEqual(
    Array(3).fill('access'),
  );
  await api.add('tickets', [
    { key: 'd0', text: 'consignment' },
    { ...documents[1], tags: ['other'] },
  ]);
  expect((await search('tickets', 'consignment!'))[0]).toEqual({ key: 'd0', text: 'consignment' });
  await api.query('mutation { deleteDocuments(corpus: "tickets", keys: ["d0"]) { __typename } }');
  expect((await search('tickets', 'consignment!')).map(({ key }) => key)).not.toContain('d0');
  expect(service.texts()).toEqual(['passphrase', 'consignment', 'consignment!', 'consignment!']);
});

test('a tagger uses the stored vectors, in its fit and in its evaluation', async () => {
  const { fitTagger, evaluateTagger } = await api.query(`mutation {
    fitTagger(input: { corpus: "tickets", encoder: "small" }, wait: true) { suggest(text: "consignment", first: 1) { tag } }
    evaluateTagger(input: { corpus: "tickets", tagger: "tags" }, wait: true) { status } }`);
  expect([fitTagger.suggest, evaluateTagger.status]).toEqual([[{ tag: 'post' }], 'SUCCEEDED']);
  expect(service.texts().filter((text) => text.includes(' '))).toEqual([]);
});

test('a faulty answer fails the fit and stores nothing of its batch, and the next fit goes on from what is stored', async () => {
  const texts = Array.from({ length: 2300 }, (_, i) => `${TICKETS[i % TICKETS.length].text} ${i}`);
  const corpus = await api.createCorpus('many', texts);
  service.interfere = (input, data) =>
    input.includes(texts[2100]) && { body: { data: data.map((entry) => ({ ...entry, embedding: [1, 2] })) } };
  expect(await api.fit(themes('many'))).toMatchObject({
    errorCode: 'ENCODER_FAILED',
    error: expect.stringMatching(/has 2 numbers/),
  });
  expect(await storedCount(corpus)).toBe(2000);
  Object.assign(service, { requests: [], interfere: undefined });
  expect(await api.fit(themes('many'))).toMatchObject({ status: 'SUCCEEDED' });
  expect(service.texts().sort()).toEqual(texts.slice(2000).sort());
});

test('an encoding that a restart interrupts reports its progress, and goes on', async () => {
  const texts = Array.from({ length: 2100 }, (_, i) => `${TICKETS[i % TICKETS.length].text} ${i}`);
  await api.createCorpus('slow', texts);
  const stalled = new Promise((resolve) => {
    service.interfere = (input) => input.includes(texts[2050]) && new Promise(resolve);
  });
  const job = await api.fit(themes('slow'), false);
  await stalled;
  const { jobs } = await api.query(
    '{ jobs(unfinished: true) { nodes { progress ... on Encoding { encoder documentCount } } } }',
  );
  expect(jobs.nodes).toEqual([
    { progress: 0, encoder: 'small', documentCount: 100 },
    { progress: expect.closeTo(0.48, 1) },
  ]);
  Object.assign(service, { requests: [], interfere: undefined });
  await api.restart();
  expect(await api.app.queue.finished(job)).toMatchObject({ status: 'SUCCEEDED' });
  expect(service.texts()).toEqual(texts.slice(2000));
});

test('a request can name no address or download, but it can name vectors that it brought', async () => {
  const mutation = 'mutation ($input: FitModelInput!) { fitModel(input: $input) { id } }';
  for (const encoder of [`small@${service.url}`, 'Xenova/all-MiniLM-L6-v2'])
    expect(await api.error(mutation, { input: themes('tickets', { encoder }) })).toMatchObject({
      code: 'NOT_FOUND',
    });
  await api.createCorpus(
    'brought',
    documents.map((document) => ({ ...document, metadata: { v: vectorOf(document.text) } })),
  );
  expect(await api.fit(themes('brought', { encoder: 'metadata:v' }))).toMatchObject({ status: 'SUCCEEDED' });
  expect((await search('brought', 'parcel'))[0].text).toMatch(/parcel/);
  expect(service.requests).toEqual([]);
});

test('a model refuses another revision of its encoder, and keyword search goes on', async () => {
  options.encoders = [`small@${service.url}#2`];
  await api.restart();
  const query = '{ corpus(name: "tickets") { model(name: "themes") { search(query: "parcel") { score } } } }';
  expect(await api.error(query)).toMatchObject({ code: 'UNSUPPORTED_VERSION' });
  expect((await ofModel('tickets', 'search(query: "parcel", method: BM25) { score }')).search).toHaveLength(
    7,
  );
});
