// A backup of a running server goes from the embedded database to PostgreSQL and back. The size is in documents.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { timed } from '../bench/support/measure.js';
import { latentql, start } from '../test/ops/processes.js';
import { EVERYTHING, storeSamples } from '../test/ops/sample-data.js';
import { plantedTexts } from '../test/support/corpora.js';
import { scratchFolder } from '../test/support/server.js';
import { drill, sizeOf } from './support/drill.js';

const DOCUMENTS = sizeOf(5000, 200_000);
const BULK =
  '{ corpus(name: "bulk") { documents(filter: {}, first: 5, orderBy: { field: KEY }) { totalCount nodes { key text } } } }';
const answersOf = (server) => Promise.all([EVERYTHING, BULK].map((query) => server.query(query)));

await drill(async (newDatabase) => {
  const folder = scratchFolder();
  const kinds = ['embedded', 'PostgreSQL', 'embedded'];
  const databases = await Promise.all(kinds.map(newDatabase));
  const servers = await Promise.all(databases.map(({ flags }) => start('serve', flags)));
  await storeSamples(servers[0]);
  await servers[0].upload(
    'bulk',
    plantedTexts({ documents: DOCUMENTS, length: 100 }).map((text) => ({ text })),
  );
  const expected = await answersOf(servers[0]);

  const run = async (command, i) => {
    const { result, seconds } = await timed(() =>
      latentql(command, `${folder}/archive`, ...databases[i].flags),
    );
    assert.equal(result.code, 0, result.stderr);
    console.log(`${kinds[i]}, ${seconds.toFixed(1)} s: ${result.stdout.trim().replace(folder, '.')}`);
  };
  for (const i of [1, 2]) {
    await run('backup', i - 1);
    await run('restore', i);
    assert.deepEqual(await answersOf(servers[i]), expected);
  }
  rmSync(folder, { recursive: true });
});
