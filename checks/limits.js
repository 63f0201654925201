// One client sends the largest requests that the limits allow, for every costly field, to a server that has 1 GB.
// Another sends a small query every 20 ms, whether or not the last has been answered, and must not be kept waiting.
// The size is the milliseconds after which the first client hangs up.
// The waits are judged only when a size or --full is given, on a machine that does nothing else.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { buildClientSchema, getIntrospectionQuery } from 'graphql';
import { median, printTable, quantile, residentMegabytes } from '../bench/support/measure.js';
import { start } from '../test/ops/processes.js';
import { plantedTexts } from '../test/support/corpora.js';
import { drill, sizeOf } from './support/drill.js';
import { aliases, greedyQueries } from './support/greedy-queries.js';

const PATIENCE_MS = sizeOf(150, 5000);
const judged = process.argv.some((word) => /^--(full|size)/.test(word));
const PROBE_MS = 20;
const SMALL = '{ corpus(name: "main") { documentCount model(name: "lda") { topics { label } } } }';
const texts = plantedTexts({ documents: 10_000, topics: 10 });

const ofLong = (fields) => `{ corpus(name: "long") { ${fields} } }`;
const ofMain = (fields) => `{ corpus(name: "main") { ${fields} } }`;

/** What the schema alone does not suggest. Memory is their danger, so they get five times as long. */
const heavyRequests = Object.entries({
  'keys of long documents': ofLong(aliases('documents { nodes { key } }')),
  'texts of long documents': ofLong(aliases('documents { nodes { text } }', 25)),
  'one long text, aliased': ofLong(`document(key: "d0") { ${aliases('text')} }`),
  'sentiment of long documents': ofLong('documents { nodes { annotation { sentiment { score } } } }'),
  'a million values': ofMain(`documents(first: 10000) { nodes { ${aliases('key', 95)} } }`),
  'a million errors': ofMain(
    `documents(first: 10000) { nodes { ${aliases('mixture(model: "none") { vector }', 45)} } }`,
  ),
  'the schema, aliased': `{ ${aliases('__schema { types { fields { name description args { name } } } }')} }`,
}).map(([name, query]) => ({ name, query, patience: 5 * PATIENCE_MS }));

heavyRequests.push({
  name: 'a body of 60 MB',
  query: `query ($texts: [String!]!) ${ofMain('model(name: "lda") { transform(texts: $texts) { vector } }')}`,
  variables: { texts: texts.map((text) => text.padEnd(6000, ` ${text}`)) },
  patience: 5 * PATIENCE_MS,
});

async function prepare(server) {
  const documents = texts.map((text, i) => ({
    key: `d${i}`,
    text: `${text}. ${i % 3 ? 'Good' : 'Bad'} food.`,
    tags: i < 500 ? [`tag${i % 10}`] : [],
    date: new Date(Date.UTC(2020, 0, i % 1000)).toISOString(),
    metadata: { group: `g${i % 40}` },
  }));
  await server.upload('main', documents);
  const long = texts.join('. ').slice(0, 2e6);
  await server.upload(
    'long',
    Array.from({ length: 15 }, (_, i) => ({ key: `d${i}`, text: `${i} ${long}` })),
  );
  const stopping = { rule: 'FIXED', maxIterations: 20 };
  assert.equal(
    (await server.fit({ corpus: 'main', algorithm: { lda: { topics: 10 } }, stopping })).error,
    null,
  );
  const { fitTagger } = await server.query(
    'mutation { fitTagger(input: { corpus: "main", name: "tags" }, wait: true) { error } }',
  );
  assert.equal(fitTagger.error, null);
}

/** The outcome is "answered", "hung up" or an error's code. Parsing the answer would hold up the other client. */
async function send(url, body, patience) {
  const signal = AbortSignal.timeout(patience);
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
      signal,
    });
    let head = '';
    for await (const bytes of response.body) if (head.length < 2000) head += Buffer.from(bytes);
    return { head, outcome: head.startsWith('{"errors"') ? /"code":"(\w+)"/.exec(head)?.[1] : 'answered' };
  } catch (error) {
    if (signal.aborted) return { outcome: 'hung up' };
    throw error;
  }
}

/** The variables, with one that has been refused as too large cut down to the limit that the refusal names. */
function withinLimit(variables, refusal) {
  const [, name, limit] = /"message":"(\w+) is .*?(?:the limit is |<=)(\d+)/.exec(refusal) ?? [];
  const value = variables?.[name];
  if ((value?.length ?? value) > limit)
    return { ...variables, [name]: value.slice?.(0, limit) ?? Number(limit) };
}

async function endure(server, probe, request) {
  const { name, query, variables, patience = PATIENCE_MS } = request;
  const body = Buffer.from(JSON.stringify({ query, variables }));
  probe.postMessage('start');
  const { outcome, head } = await send(server.url, body, patience);
  await setTimeout(PROBE_MS);
  probe.postMessage('stop');
  const [waits] = await once(probe, 'message');
  const allowed = outcome === 'BAD_INPUT' && withinLimit(variables, head);
  if (allowed) return endure(server, probe, { ...request, variables: allowed });
  return { request: name, outcome, waits, 'peak MB': Math.round(residentMegabytes(server.pid, 'VmHWM')) };
}

await drill(async (newDatabase) => {
  // These are the heap and the cache that Node and LatentQL choose in a container of 1 GB.
  const flags = [...(await newDatabase('embedded')).flags, '--cache-megabytes', '256'];
  const server = await start('serve', flags, {
    NODE_OPTIONS: '--max-old-space-size=512 --max-semi-space-size=4',
  });
  await prepare(server);
  const schema = buildClientSchema(await server.query(getIntrospectionQuery()));
  const workerData = { url: server.url, query: SMALL, everyMs: PROBE_MS };
  const probe = new Worker(new URL('support/probe.js', import.meta.url), { workerData });
  await once(probe, 'message');
  const results = [];
  for (const request of [...greedyQueries(schema), ...heavyRequests])
    results.push(await endure(server, probe, request));
  await probe.terminate();

  const rows = results.map(({ waits, ...row }) => ({ ...row, 'longest wait, ms': Math.max(...waits) }));
  printTable(
    'The longest waits',
    rows.toSorted((a, b) => b['longest wait, ms'] - a['longest wait, ms']).slice(0, 10),
  );
  const waits = results.flatMap((result) => result.waits);
  const p99 = quantile(waits, 0.99);
  const peak = rows.at(-1)['peak MB'];
  printTable('In all', [
    {
      requests: rows.length,
      'small queries': waits.length,
      'median ms': median(waits),
      'p99 ms': p99,
      'peak MB': peak,
    },
  ]);

  assert.deepEqual([await server.stop(), server.log], [0, '']);
  const expected = /^(answered|hung up|LIMIT_EXCEEDED|NOT_APPLICABLE)$/;
  assert.deepEqual(
    rows.filter(({ outcome }) => !expected.test(outcome)),
    [],
  );
  assert.ok(peak < 1024, `the server took ${peak} MB`);
  if (judged) assert.ok(p99 < 100, `the small query took ${p99} ms at p99`);
});
