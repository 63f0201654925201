// kill -9 at random moments of imports and fits, on each database. The size is the number of kills.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { seededRandom } from 'latentql';
import { printTable } from '../bench/support/measure.js';
import { start } from '../test/ops/processes.js';
import { plantedTexts } from '../test/support/corpora.js';
import { drill, sizeOf } from './support/drill.js';

const KILLS = sizeOf(2, 50);
/** More than the writer stores in one statement. */
const ROWS = 2100;
const texts = plantedTexts({ documents: ROWS, length: 12 });
const FIT = {
  corpus: 'fitted',
  algorithm: { plsa: { topics: 8 } },
  stopping: { rule: 'FIXED', maxIterations: 30 },
};

/** An import replaces the first half of the one before it, and adds as much. */
const edition = (number) =>
  texts.map((text, i) => ({
    key: i < ROWS / 2 ? `shared-${i}` : `${number}-${i}`,
    text,
    tags: [`e${number}`],
  }));

/** The latest edition is the last acknowledged or the one after it, and the corpus is exactly what that makes it. */
async function latestEdition(server, acknowledged) {
  const { corpus } = await server.query(
    `{ corpus(name: "imported") { documentCount document(key: "shared-0") { tags } } }`,
  );
  const latest = Number(corpus.document.tags[0].slice(1));
  assert.ok(
    latest === acknowledged || latest === acknowledged + 1,
    `edition ${latest} after ${acknowledged}`,
  );
  const count = (filter) => `documents(filter: ${filter}) { totalCount }`;
  const counts = await server.query(`{ corpus(name: "imported") {
    all: ${count('{}')} latest: ${count(`{ tag: "e${latest}" }`)} next: ${count(`{ tag: "e${latest + 1}" }`)} } }`);
  const expected = ROWS + (latest * ROWS) / 2;
  assert.deepEqual(
    [corpus.documentCount, ...Object.values(counts.corpus).map(({ totalCount }) => totalCount)],
    [expected, expected, ROWS, 0],
  );
  return latest;
}

async function survive(kind, { flags }) {
  const random = seededRandom(1);
  let server = await start('serve', flags);
  await server.createCorpus('fitted', texts);
  await server.upload('imported', edition(0));
  const reference = await server.weights((await server.fit(FIT)).id);
  const fits = [];
  let [acknowledged, notes] = [0, 0];
  await server.createCorpus('notes');

  const importNext = async () => {
    assert.equal((await server.upload('imported', edition(acknowledged + 1))).added, ROWS / 2);
    acknowledged++;
  };
  const noteNext = async () => {
    await server.add('notes', [{ key: `n${notes}`, text: 'a note' }]);
    notes++;
    await setTimeout(20);
  };
  const fitNext = async () => {
    fits.push((await server.fit(FIT, false)).id);
    await server.finished(fits.at(-1));
  };
  for (let kill = 0; kill < KILLS; kill++) {
    // A server's first import is its slowest, so without this few would get to their end.
    if (kill % 5 === 0) await importNext();
    let killed = false;
    const keep = async (step) => {
      while (!killed) await step().catch((error) => assert.ok(killed, error));
    };
    const working = Promise.all([keep(importNext), keep(noteNext), keep(fitNext)]);
    await Promise.race([setTimeout(1000 * random()), working]);
    killed = true;
    await server.stop('SIGKILL');
    await working;
    server = await start('serve', flags);
    acknowledged = await latestEdition(server, acknowledged);
    const { corpus } = await server.query(
      '{ corpus(name: "notes") { documents(filter: {}) { totalCount } } }',
    );
    assert.ok([notes, notes + 1].includes(corpus.documents.totalCount), `${notes} notes were acknowledged`);
  }

  let givenUp = 0;
  for (const id of fits) {
    const { status, errorCode } = await server.finished(id);
    // A job that was under three kills in a row cannot tell that it was not their cause.
    if (errorCode === 'WORKER_LOST') givenUp++;
    else assert.deepEqual([status, await server.weights(id)], ['SUCCEEDED', reference]);
  }
  for (const { id } of (await server.query('{ jobs(first: 1000) { nodes { id } } }')).jobs.nodes)
    await server.finished(id);
  assert.equal(await server.stop(), 0);
  return {
    database: kind,
    kills: KILLS,
    imports: acknowledged,
    'small writes': notes,
    'identical fits': fits.length - givenUp,
    'fits given up': givenUp,
  };
}

await drill(async (newDatabase) => {
  const rows = await Promise.all(
    ['embedded', 'PostgreSQL'].map(async (kind) => survive(kind, await newDatabase(kind))),
  );
  printTable('No acknowledged write lost, nothing half-done, no job stuck', rows);
});
