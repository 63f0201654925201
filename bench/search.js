// The quality of search on public collections, and the speed of reranking.
//   node bench/search.js [--all] [quality] [rerank] [senses]
// --all measures quality with two more models.
import { parseArgs } from 'node:util';
import { averagePrecision } from '#dist/evaluation/search';
import { rerank } from '#dist/search/rerank';
import { findSenses } from '#dist/search/senses';
import { readRecords } from './support/data.js';
import { median, printTable, timed } from './support/measure.js';
import { judgedCollections, labelledCollections } from './support/search-collections.js';
import { indexTexts, meanAveragePrecision } from './support/search-quality.js';

const { values, positionals } = parseArgs({
  options: { all: { type: 'boolean' } },
  allowPositionals: true,
  strict: false,
});
const classics = ['med', 'cisi', 'cranfield'];
const lsa100 = { lsa: { topics: 100 } };
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

async function quality() {
  const models = { 'LSA 100': lsa100, LSA: { lsa: {} }, PLSA: { plsa: {} }, LDA: { lda: {} } };
  if (values.all)
    Object.assign(models, { 'LDA 100': { lda: { topics: 100 } }, NMF: { nmf: { topics: 10 } } });
  const rows = [];
  for (const collection of [...classics.flatMap(judgedCollections), ...labelledCollections()]) {
    const row = { collection: collection.name };
    for (const [name, algorithm] of Object.entries(models)) {
      const index = await indexTexts(collection.texts, algorithm);
      row.BM25 ??= await meanAveragePrecision(index, collection, 'BM25');
      row['LSA 100 alone'] ??= await meanAveragePrecision(index, collection, 'MODEL');
      row[`blend, ${name}`] = await meanAveragePrecision(index, collection, 'BLEND');
    }
    rows.push(row);
  }
  printTable('Search: mean average precision', rows);
}

async function reranking() {
  const rows = [];
  for (const [{ name, texts, queries }] of classics.map(judgedCollections)) {
    const index = await indexTexts(texts, { lsa: { topics: 2 } });
    const [before, after, times] = [[], [], []];
    for (const { text, relevant } of queries.slice(0, 30)) {
      const keys = (await index.search(text, { method: 'BM25', first: 350 })).map(({ key }) => key);
      const snippets = keys.map((key) => ({ text: texts[key].slice(0, 300) }));
      const scoreOf = (ranked) =>
        averagePrecision(
          ranked.map(({ position }) => keys[position]),
          relevant,
        );
      const { result, seconds } = await timed(() => rerank(text, snippets));
      before.push(
        scoreOf(await rerank(text, snippets, { method: 'BM25', algorithm: { lsa: { topics: 1 } } })),
      );
      after.push(scoreOf(result));
      times.push(1000 * seconds);
    }
    const speed = { 'median ms': median(times), 'slowest ms': Math.max(...times) };
    rows.push({ collection: name, 'MAP by BM25': mean(before), 'MAP by rerank': mean(after), ...speed });
  }
  printTable('Reranking up to 350 snippets of 300 characters', rows);
}

/** Senses are found without labels. Each is then named by its commonest label, and test sentences are matched. */
async function senses() {
  const records = readRecords('senses-en');
  const [train, test] = ['train', 'test'].map((name) => records.filter(({ split }) => split === name));
  const index = await indexTexts(
    train.map(({ text }) => text),
    lsa100,
  );
  const commonest = (list) => {
    const counts = new Map();
    for (const { sense } of list) counts.set(sense, (counts.get(sense) ?? 0) + 1);
    return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0];
  };
  const rows = [];
  for (const word of new Set(records.map(({ word }) => word))) {
    const ofWord = (list) => list.filter((record) => record.word === word);
    const { senses, match } = await findSenses(index, word);
    const labels = senses.map(({ examples }) => commonest(ofWord(examples.map((key) => train[key]))));
    const usual = commonest(ofWord(train));
    const right = [];
    for (const { text, sense } of ofWord(test))
      right.push(sense === (labels[(await match(text))[0]?.sense.index] ?? usual));
    const baseline = mean(ofWord(test).map(({ sense }) => sense === usual));
    rows.push({ word, senses: senses.length, accuracy: mean(right), 'most frequent sense': baseline });
  }
  printTable('Word senses, found without labels', rows);
}

const parts = { quality, rerank: reranking, senses };
for (const name of positionals.length > 0 ? positionals : Object.keys(parts)) await parts[name]();
