import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { Models } from '#dist/services/models/models';
import { until } from '../ops/processes.js';
import { plantedTexts } from '../support/corpora.js';
import { useServer } from '../support/server.js';
import probe from './probe-task.js';

const api = useServer({ maxBodyMegabytes: 1, jobs: 1 });
const aliases = (count, field) => Array.from({ length: count }, (_, i) => `a${i}: ${field}`).join(' ');
const counter = () => new Int32Array(new SharedArrayBuffer(4));
let model;

beforeAll(async () => {
  await api.createCorpus('planted', plantedTexts());
  await api.createCorpus('long', ['word '.repeat(20_000)]);
  const stopping = { rule: 'FIXED', maxIterations: 12 };
  model = await api.fit({ corpus: 'planted', algorithm: { plsa: { topics: 4 } }, stopping });
});

afterEach(() => jest.restoreAllMocks());

test('an answer past the limit on bytes is one coded error', async () => {
  const texts = (count) => `{ corpus(name: "long") { document(key: "d0") { ${aliases(count, 'text')} } } }`;
  expect(await api.execute(texts(400))).toEqual({
    data: null,
    errors: [
      { message: expect.stringMatching(/answer is 1048576 bytes/), extensions: { code: 'LIMIT_EXCEEDED' } },
    ],
  });
  expect(await api.error(texts(10))).toBeUndefined();
});

test('long aliases count towards the limit, even of fields that graphql-js answers itself', async () => {
  const query = `{ corpus(name: "planted") { documents(first: 200) { nodes { ${'a'.repeat(9000)}: __typename } } } }`;
  expect((await api.error(query)).code).toBe('LIMIT_EXCEEDED');
});

test('a list that is longer than a page comes whole and in order, also within other lists', async () => {
  await api.fit({ corpus: 'long', algorithm: { lsa: { topics: 1 } }, pipeline: { weighting: 'nnn' } });
  const { corpus } = await api.query(`{ corpus(name: "long") {
    documents { nodes { mixture(model: "lsa") { tokens { start topic { index } } } } } } }`);
  const expected = Array.from({ length: 20_000 }, (_, i) => ({ start: 5 * i, topic: { index: 0 } }));
  expect(corpus.documents.nodes).toEqual([{ mixture: { tokens: expected } }]);
});

test('when its client hangs up, a request starts no more fields', async () => {
  const client = new AbortController();
  const transform = jest.spyOn(Models.prototype, 'transform').mockImplementation(async () => {
    client.abort();
    Atomics.wait(counter(), 0, 0, 5);
    return [];
  });
  const fields = aliases(500, 'transform(texts: ["a"]) { vector }');
  const body = JSON.stringify({ query: `{ corpus(name: "planted") { model(name: "plsa") { ${fields} } } }` });
  const headers = { 'content-type': 'application/json' };
  await expect(fetch(api.url, { method: 'POST', headers, body, signal: client.signal })).rejects.toThrow();
  await until(async () => {
    const before = transform.mock.calls.length;
    await api.query('{ jobs { totalCount } }');
    return transform.mock.calls.length === before;
  });
  expect(transform.mock.calls.length).toBeLessThan(250);
});

test('a request holds one thread, jobs keep theirs, and what was queued is dropped with the request', async () => {
  const { threads } = api.app;
  const started = counter();
  const greedy = [new AbortController(), new AbortController()];
  const flood = ({ signal }) =>
    Promise.allSettled(
      Array.from({ length: 50 }, () => threads.run(probe, { started, endless: true }, { signal })),
    );
  const small = (options) => threads.run(probe, { started: counter() }, options);

  const floods = [flood(greedy[0])];
  expect(await small({ signal: new AbortController().signal })).toBe('done');
  floods.push(flood(greedy[1]));
  await until(() => Atomics.load(started, 0) === 2);
  expect(await small({ forJob: true })).toBe('done');
  for (const request of greedy) request.abort();
  await Promise.all(floods);
  expect(started[0]).toBe(2);
});

test('a subscription that is resumed sends only the later steps', async () => {
  const client = createClient({ url: api.url.replace('http', 'ws'), webSocketImpl: WebSocket });
  const query = `subscription { jobUpdates(id: "${model.id}", after: 9) { steps { iteration } } }`;
  const steps = [];
  for await (const { data } of client.iterate({ query })) steps.push(...data.jobUpdates.steps);
  await client.dispose();
  expect(steps.map(({ iteration }) => iteration)).toEqual([10, 11, 12]);
});

test('deleting an experiment by its id spares the models that were renamed or labelled', async () => {
  const { runExperiment } = await api.query(`mutation { runExperiment(wait: true,
    input: { corpus: "planted", name: "grid", algorithms: [{ lsa: {} }], topics: [2, 3, 4] }) { id } }`);
  await api.query(`mutation {
    a: updateModel(corpus: "planted", name: "grid-run-1", input: { name: "chosen" }) { id }
    b: updateModel(corpus: "planted", name: "grid-run-2", input: { labels: [{ topic: 0, label: "Mine" }] }) { id }
    deleteJob(id: "${runExperiment.id}") }`);
  const { corpus, jobs } = await api.query(
    '{ corpus(name: "planted") { models { nodes { name } } } jobs(unfinished: true) { totalCount } }',
  );
  expect(corpus.models.nodes.map(({ name }) => name).sort()).toEqual(['chosen', 'grid-run-2', 'plsa']);
  expect(jobs.totalCount).toBe(0);
});

test('a request that outlasts a shutdown is stopped, and told why', async () => {
  const { threads } = api.app;
  const started = counter();
  const run = threads.run.bind(threads);
  jest
    .spyOn(threads, 'run')
    .mockImplementation((_task, _input, options) => run(probe, { started, endless: true }, options));
  const answer = api.error(`{ corpus(name: "planted") { ${aliases(500, 'vocabulary { termCount }')} } }`);
  await until(() => Atomics.load(started, 0) > 0);
  await api.close();
  expect(await answer).toEqual({ code: 'UNAVAILABLE', message: expect.stringMatching(/shutting down/) });
  expect(started[0]).toBe(1);
});
