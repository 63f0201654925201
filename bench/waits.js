// Where a user of the server waits: starting, a first fit, the first search, and a filter by a word.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { printTable, timed } from './support/measure.js';
import { serve } from './support/server-process.js';

/** Long enough for the server to have indexed in the background, as it has by the time a person asks. */
const PAUSE_MS = 5000;

const dataDir = mkdtempSync(`${tmpdir()}/latentql-bench-`);
const rows = [];
async function wait(name, work) {
  const { result, seconds } = await timed(work);
  rows.push({ wait: name, seconds });
  return result;
}

let server = await wait('The first start', () => serve(dataDir));
const fit = (corpus, plugin) => server.fit({ corpus, algorithm: { [plugin]: { topics: 100 } } });
const search = (query) =>
  server.query(
    `query ($query: String!) { corpus(name: "questions-en") { model(name: "lsa") {
      search(query: $query, first: 10) { score document { key } } } } }`,
    { query },
  );
const filter = (text) =>
  server.query(
    `query ($text: String!) { corpus(name: "20news") {
      documents(filter: { text: $text }, first: 20) { totalCount nodes { title } } } }`,
    { text },
  );

try {
  await wait('Importing questions-en', () => server.importDataSet('questions-en'));
  await wait('Its first LSA fit, 100 topics', () => fit('questions-en', 'lsa'));
  await setTimeout(PAUSE_MS);
  await wait('The first search, a little later', () => search('how long to boil an egg'));
  await wait('The second search', () => search('why do cells divide'));
  await wait('Importing 20 Newsgroups', () => server.importDataSet('20news'));
  await setTimeout(PAUSE_MS);
  await wait('Its documents with a word, and their number', () => filter('hockey'));
  await wait('The same for another word', () => filter('orbit'));

  await server.stop();
  server = await wait('A later start', () => serve(dataDir));
  await wait('The first search after it', () => search('tuning a motor controller'));
  await wait('An LSA fit of questions-en after it', () => fit('questions-en', 'lsa'));

  await server.stop();
  server = await serve(dataDir);
  await setTimeout(PAUSE_MS);
  await wait('The first search a little after a start', () => search('tuning a motor controller'));
} finally {
  await server.stop();
  rmSync(dataDir, { recursive: true });
}
printTable('Waits', rows);
