// Mixed requests from 50 clients during fits and imports, on each database. The size is the number of seconds.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { median, printTable, quantile, residentMegabytes, timed } from '../bench/support/measure.js';
import { start } from '../test/ops/processes.js';
import { plantedTexts, plantedWord } from '../test/support/corpora.js';
import { drill, full, sizeOf } from './support/drill.js';

const SECONDS = sizeOf(4, 300);
const CLIENTS = 50;
const texts = plantedTexts({ documents: 2000, topics: 10 });

const ofModel = (fields) => `{ corpus(name: "main") { model(name: "lda") { ${fields} } } }`;
const requests = [
  () => ofModel('topics { label terms { term weight } }'),
  (n) => ofModel(`similarTerms(term: "${plantedWord(n % 10, 0)}") { term score }`),
  (n) => ofModel(`transform(texts: ["${texts[n % 2000]}"]) { vector }`),
  (n) => ofModel(`search(query: "${plantedWord(n % 10, n % 7)}") { score document { key } }`),
  (n) =>
    `{ corpus(name: "main") { document(key: "d${n % 2000}") { similarDocuments(model: "lda") { score } } } }`,
  () => '{ corpus(name: "main") { documents(first: 20) { totalCount nodes { key text } } } }',
  () => '{ jobs(first: 5) { nodes { status progress } } }',
];

async function endure(kind, { flags }) {
  const server = await start('serve', flags);
  const fit = async (name, seed) =>
    assert.equal(
      (await server.fit({ corpus: 'main', name, algorithm: { lda: { topics: 10, seed } } })).status,
      'SUCCEEDED',
    );
  await server.createCorpus('main', texts);
  await fit('lda', 1);

  const [latencies, memory] = [[], []];
  const end = Date.now() + 1000 * SECONDS;
  const repeat = async (step, first = 0) => {
    let n = first;
    while (Date.now() < end) await step(n++);
    return n - first;
  };
  const ask = async (n) =>
    latencies.push((await timed(() => server.query(requests[n % requests.length](n)))).seconds);
  const [fits, imports] = await Promise.all([
    repeat((n) => fit('refit', n)),
    repeat(async (n) => {
      assert.equal(
        (
          await server.upload(
            'passing',
            texts.map((text, i) => ({ key: `${n}-${i}`, text })),
          )
        ).added,
        2000,
      );
      await server.add('main', [{ key: `extra${n % 20}`, text: texts[n % 2000] }]);
      if (n % 5 === 4) await server.query('mutation { deleteCorpus(name: "passing") }');
    }),
    repeat(() => setTimeout(20 * Math.sqrt(SECONDS), memory.push(residentMegabytes(server.pid)))),
    ...Array.from({ length: CLIENTS }, (_, client) => repeat(ask, 41 * client)),
  ]);
  assert.deepEqual([await server.stop(), server.log], [0, '']);

  // The first third fills caches and heaps.
  const [, middle, last] = [0, 1, 2].map((third) =>
    median(memory.slice((third * memory.length) / 3, ((third + 1) * memory.length) / 3)),
  );
  return {
    database: kind,
    requests: latencies.length,
    fits,
    imports,
    'median ms': 1000 * median(latencies),
    'p99 ms': 1000 * quantile(latencies, 0.99),
    'MB, middle third': Math.round(middle),
    'MB, last third': Math.round(last),
  };
}

await drill(async (newDatabase) => {
  const rows = await Promise.all(
    ['embedded', 'PostgreSQL'].map(async (kind) => endure(kind, await newDatabase(kind))),
  );
  printTable(
    `No error in ${SECONDS} s from ${CLIENTS} clients each, with both servers running at once`,
    rows,
  );
  for (const row of full ? rows : [])
    assert.ok(row['MB, last third'] < 1.15 * row['MB, middle third'], `memory grew on ${row.database}`);
});
