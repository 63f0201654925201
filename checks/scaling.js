// One grid on one worker, and then on two. The size is the number of documents. Only --full judges the times.
import assert from 'node:assert/strict';
import { printTable, timed } from '../bench/support/measure.js';
import { start } from '../test/ops/processes.js';
import { plantedTexts } from '../test/support/corpora.js';
import { drill, full, sizeOf } from './support/drill.js';

const DOCUMENTS = sizeOf(300, 10_000);

await drill(async (newDatabase) => {
  const { flags } = await newDatabase('PostgreSQL');
  const [server, ...workers] = await Promise.all([
    start('serve', [...flags, '--jobs', '0']),
    start('worker', flags),
  ]);
  await server.createCorpus(
    'planted',
    plantedTexts({ documents: DOCUMENTS, topics: 20, words: 200, length: 100 }),
  );

  const runGrid = (topics) =>
    timed(async () => {
      const input = {
        corpus: 'planted',
        algorithms: [{ lda: {} }],
        topics,
        stopping: { rule: 'FIXED', maxIterations: 100 },
      };
      const { runExperiment } = await server.query(
        'mutation ($input: ExperimentInput!) { runExperiment(input: $input, wait: true) { status runs { scores { metric value } } } }',
        { input },
      );
      assert.equal(runExperiment.status, 'SUCCEEDED');
      return runExperiment.runs.map(({ scores }) => scores.filter(({ metric }) => !/SECONDS/.test(metric)));
    });
  const grid = Array.from({ length: 12 }, (_, i) => 26 - i);
  const one = await runGrid(grid);
  workers.push(await start('worker', flags));
  const two = await runGrid(grid);

  assert.deepEqual(two.result, one.result);
  assert.match(workers[1].log, /"outcome":"succeeded"/);
  const speedUp = one.seconds / two.seconds;
  printTable(`A grid of ${grid.length} fits on ${DOCUMENTS} documents`, [
    { 'one worker, s': one.seconds, 'two workers, s': two.seconds, 'speed-up': speedUp },
  ]);
  if (full) assert.ok(speedUp >= 1.7);
});
