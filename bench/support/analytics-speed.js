import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from 'latentql/server';
import { clientOf } from '../../test/support/server.js';
import { readRecords } from './data.js';
import { median, printTable, timed } from './measure.js';

const terms = (ranking) => `topics { terms(first: 10, ${ranking}) { term score } }`;
const prevalence = '{ group documentCount shares }';
const queries = {
  'Labels and terms of all topics': 'topics { label share terms(first: 10) { term weight } }',
  'Terms by relevance': terms('ranking: RELEVANCE'),
  'Terms by lift': terms('ranking: LIFT'),
  'Terms by FREX': terms('ranking: FREX'),
  'Related topics, by terms': 'topics { related { similarity topic { index } } }',
  'Related topics, by documents': 'topics { related(by: DOCUMENTS) { similarity topic { index } } }',
  Hierarchy: 'hierarchy { index parent distance label }',
  'Topic map': 'topics { position { x y } }',
  'Document map, 1,000 points': 'documentMap { x y documentId topic { index } }',
  'Prevalence by month': `prevalenceOverTime(interval: MONTH) ${prevalence}`,
  'Prevalence by tag': `prevalenceByTag ${prevalence}`,
  'Prevalence by metadata': `prevalenceByMetadata(field: "split") ${prevalence}`,
  'Representative documents of all topics':
    'topics { representativeDocuments(first: 3) { score document { key title } } }',
  "A topic's documents, filtered":
    'topic(index: 7) { documents(first: 20, minWeight: 0.01, filter: { from: "1993-06-01" }) { totalCount nodes { score document { key title } } } }',
  'Comparison of two models': 'compare(model: "other") { matches { similarity other { index } } }',
};
queries['A dashboard'] = `
  topics { label share position { x y } terms(first: 10, ranking: RELEVANCE) { term weight } }
  prevalenceOverTime(interval: MONTH) ${prevalence} prevalenceByTag ${prevalence} ${queries.Hierarchy}`;

export async function querySpeed() {
  const dataDir = mkdtempSync(join(tmpdir(), 'latentql-bench-'));
  const server = await startServer({ port: 0, dataDir });
  try {
    const api = clientOf(() => server.url);
    await api.createCorpus('news');
    // The posts have no dates here, so they are spread over two years.
    const documents = readRecords('20news').map(({ id, title, text, tags, split }, i) => {
      const date = new Date(Date.UTC(1993, 0, 1, i)).toISOString();
      return { key: id, title, text, tags, date, metadata: { split } };
    });
    for (let from = 0; from < documents.length; from += 1000)
      await api.add('news', documents.slice(from, from + 1000));

    // The time of a query does not depend on how far the fit has converged.
    const stopping = { rule: 'FIXED', maxIterations: 30 };
    const ask = (model, fields) =>
      api.query(`{ corpus(name: "news") { model(name: "${model}") { ${fields} } } }`);
    const milliseconds = async (...question) => 1000 * (await timed(() => ask(...question))).seconds;
    const rows = Object.keys(queries).map((query) => ({ query }));
    const loads = { query: 'Loading the model and its mixtures' };
    for (const [seed, name] of ['other', 'lda'].entries()) {
      await api.fit({ corpus: 'news', name, algorithm: { lda: { topics: 100, seed } }, stopping });
      const column = name === 'other' ? 'first in the process' : 'first on a model';
      loads[column] = await milliseconds(name, 'topic(index: 0) { topDocuments { score } }');
      for (const row of rows) row[column] = await milliseconds(name, queries[row.query]);
    }
    for (const row of rows) {
      const times = [];
      while (times.length < 7) times.push(await milliseconds('lda', queries[row.query]));
      row.again = median(times);
    }
    printTable('Analytics on 20 Newsgroups with 100 topics, in ms over HTTP (target: under 100)', [
      loads,
      ...rows,
    ]);

    const files = [];
    for (const file of ['topics.csv', 'mixtures.csv', 'matrix.mtx', 'ldavis.json', 'model.latentql']) {
      const address = new URL(`corpora/news/models/lda/${file}`, server.url);
      const { result, seconds } = await timed(async () => (await fetch(address)).arrayBuffer());
      files.push({ file, MB: result.byteLength / 1e6, seconds });
    }
    printTable('Exports of that model', files);
  } finally {
    await server.close();
    rmSync(dataDir, { recursive: true });
  }
}
