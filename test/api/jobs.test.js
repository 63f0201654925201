import { setTimeout } from 'node:timers/promises';
import { isIntrospectionType, isSpecifiedScalarType } from 'graphql';
import { createClient } from 'graphql-ws';
import WebSocket from 'ws';
import { createSchema } from 'latentql/server';
import { plantedTexts } from '../support/corpora.js';
import { useServer } from '../support/server.js';

const api = useServer({ plugins: ['test/support/unruly-plugin.js'], jobs: 1 });
const unruly = (vice, wait) => api.fit({ corpus: 'planted', algorithm: { unruly: { vice } } }, wait);
const sound = (wait) => api.fit({ corpus: 'planted', algorithm: { plsa: { topics: 4 } } }, wait);
const model = async (id, fields) =>
  (await api.query(`{ node(id: "${id}") { ... on Model { ${fields} } } }`)).node;

async function spinning() {
  const { id } = await unruly('SPIN', false);
  while ((await model(id, 'trace { steps { iteration } }')).trace.steps.length === 0) await setTimeout(20);
  return id;
}

beforeAll(async () => {
  await api.createCorpus('planted', plantedTexts());
  await api.createCorpus('empty');
  await api.createCorpus('hollow', ['the of', 'and']);
});

test('a subscription streams every step of the trace, and ends with the job', async () => {
  const client = createClient({ url: api.url.replace('http', 'ws'), webSocketImpl: WebSocket });
  const { id } = await api.fit(
    { corpus: 'planted', algorithm: { lda: { topics: 4 } }, stopping: { rule: 'FIXED', maxIterations: 900 } },
    false,
  );
  const updates = [];
  const query = `subscription { jobUpdates(id: "${id}") { job { status progress } steps { iteration logLikelihood } } }`;
  for await (const { data } of client.iterate({ query })) updates.push(data.jobUpdates);
  await client.dispose();

  const { trace } = await model(
    id,
    'trace { stoppedBy steps { iteration logLikelihood } earlierStops { rule } }',
  );
  expect(updates.flatMap(({ steps }) => steps)).toEqual(trace.steps);
  expect(updates.at(-1).job).toEqual({ status: 'SUCCEEDED', progress: 1 });
  expect(trace).toMatchObject({
    stoppedBy: 'FIXED',
    steps: { length: 900 },
    earlierStops: expect.arrayContaining([{ rule: 'RELATIVE_GAIN' }]),
  });
});

test('a fit that never yields blocks no request, and can be cancelled', async () => {
  const id = await spinning();
  const queued = await sound(false);
  expect(await api.add('planted', [{ text: 't0w0 t0w1' }])).toMatchObject({ added: 1 });
  expect(await api.error(`{ node(id: "${id}") { ... on Model { topics { index } } } }`)).toMatchObject({
    code: 'NOT_READY',
  });
  expect((await api.query(`mutation { cancel(id: "${id}") { status } }`)).cancel.status).toBe('CANCELLED');

  await api.app.queue.finished(queued);
  expect(await model(queued.id, 'status stale report { documentCount }')).toEqual({
    status: 'SUCCEEDED',
    stale: true,
    report: { documentCount: 200 },
  });
});

test('a job that was waiting when the server stopped is done after it starts', async () => {
  const id = await spinning();
  const queued = await sound(false);
  await api.restart();
  await api.query(`mutation { deleteJob(id: "${id}") }`);
  expect((await api.app.queue.finished(queued)).status).toBe('SUCCEEDED');
});

test.each([
  ['a plugin that throws', () => unruly('THROW'), 'PLUGIN_FAILED', /out of ideas/],
  ['a plugin that returns NaN', () => unruly('NAN'), 'PLUGIN_FAILED', /NaN/],
  ['a plugin that ends its thread', () => unruly('EXIT'), 'WORKER_LOST', /exited/],
  [
    'an empty corpus',
    () => api.fit({ corpus: 'empty', algorithm: { lda: {} } }),
    'EMPTY_CORPUS',
    /no documents/,
  ],
  [
    'only stop words',
    () => api.fit({ corpus: 'hollow', algorithm: { lda: {} } }),
    'EMPTY_VOCABULARY',
    /stop words/,
  ],
])('%s fails its own job and nothing else', async (_, run, errorCode, error) => {
  expect(await run()).toMatchObject({ status: 'FAILED', errorCode, error: expect.stringMatching(error) });
  expect(await sound()).toMatchObject({ status: 'SUCCEEDED' });
});

test.each([
  ['corpus: "nowhere", algorithm: { lda: {} }', 'NOT_FOUND', /nowhere/],
  ['corpus: "planted", algorithm: { lda: { topics: 0 } }', 'BAD_INPUT', /algorithm\.lda\.topics is 0/],
  ['corpus: "planted", algorithm: { lda: {}, lsa: {} }', 'GRAPHQL_VALIDATION_FAILED', /exactly one/],
  [
    'corpus: "planted", algorithm: { unruly: { vice: SULK } }',
    'GRAPHQL_VALIDATION_FAILED',
    /UnrulyOptionsVice/,
  ],
  [
    'corpus: "planted", algorithm: { lsa: {} }, pipeline: { weighting: "xyz" }',
    'BAD_INPUT',
    /weighting is "xyz"/,
  ],
])('a fit of %s is refused before it is queued', async (input, code, message) => {
  expect(await api.error(`mutation { fitModel(input: { ${input} }) { id } }`)).toEqual({
    code,
    message: expect.stringMatching(message),
  });
});

test('every type, field and argument has a description', async () => {
  const types = Object.values((await createSchema(api.app.registry)).getTypeMap());
  const parts = types
    .filter(
      (type) => !isIntrospectionType(type) && !isSpecifiedScalarType(type) && !type.name.startsWith('Unruly'),
    )
    .flatMap((type) => [
      [type.name, type],
      ...(type.getValues?.() ?? []).map((value) => [`${type}.${value.name}`, value]),
      ...Object.values(type.getFields?.() ?? {}).flatMap((field) =>
        [field, ...(field.args ?? [])].map((part) => [`${type}.${field.name} ${part.name}`, part]),
      ),
    ]);
  expect(parts.filter(([, { description }]) => !description).map(([name]) => name)).toEqual([]);
});
