/** Coherence beside gensim's, and how often the planted number of topics is found. `--large` adds a grid on a server. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fit } from 'latentql';
import { leadingTerms, npmi, umass } from '#dist/evaluation/coherence';
import { tokensOf } from '#dist/model/token-stream';
import { evaluate } from '#dist/evaluation/evaluate';
import { leaderboard } from '#dist/evaluation/leaderboard';
import { readTokens, tokenStream } from '#dist/model/token-stream';
import { generatedTexts } from '../test/evaluation/generated-corpora.js';
import { readRecords, textOf } from './support/data.js';
import { isLarge, printTable, timed } from './support/measure.js';
import { hasPeers, runPeer } from './support/peers.js';

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

async function coherence(records) {
  const texts = records.map(textOf);
  const model = await fit(texts, { algorithm: { lda: { topics: 20 } } });
  const topics = leadingTerms(model, 10);
  const stream = await readTokens(texts, model.vectorizer.pipeline.analysis);
  const lists = texts.map((_, document) =>
    Array.from(tokensOf(stream, document), (term) => stream.terms[term]),
  );
  const peer = hasPeers ? runPeer('coherence', { topics, texts: lists }) : {};

  const rows = [];
  for (const [Metric, measure, theirs, timing = theirs] of [
    ['NPMI', npmi, peer.npmi],
    ['NPMI, gensimWindows', (...given) => npmi(...given, { window: 10, gensimWindows: true }), peer.npmi],
    ['NPMI, gensim recounting each window', npmi, peer.recounted, peer.npmi],
    ['UMass', umass, peer.umass],
  ]) {
    // Both sides start from lists of strings.
    const { result, seconds } = await timed(() => measure(topics, tokenStream(lists)));
    const beside = theirs && {
      gensim: mean(theirs.values),
      'Largest difference in a topic': Math.max(
        ...result.map((value, k) => Math.abs(value - theirs.values[k])),
      ).toExponential(1),
      'gensim seconds': timing.seconds,
      'Times as fast': timing.seconds / seconds,
    };
    rows.push({ Metric, Seconds: seconds, LatentQL: mean(result), ...beside });
  }
  printTable(`Coherence of 20 LDA topics on ${texts.length} newsgroup posts, one thread`, rows);
}

async function plantedCounts() {
  const criteria = ['SEPARATION', 'NPMI', 'MEAN_COSINE'];
  const corpora = [4, 6, 8, 12].flatMap((topics) =>
    [{}, { alpha: 0.3, length: 100 }, { background: 0.3 }].map((shape, i) => ({
      topics,
      texts: generatedTexts({ topics, documents: 50 * topics, seed: 10 * topics + i, ...shape }),
    })),
  );
  const rows = [];
  for (const plugin of ['lda', 'plsa', 'lsa']) {
    const found = Object.fromEntries([...criteria, '`topics` left out'].map((way) => [way, 0]));
    for (const { topics: planted, texts } of corpora) {
      const runs = [];
      for (const topics of new Set([2, planted / 2, planted, 2 * planted, 3 * planted])) {
        const model = await fit(texts, { algorithm: { [plugin]: { topics } } });
        runs.push({ candidate: topics, scores: await evaluate(model, texts, { metrics: criteria }) });
      }
      for (const criterion of criteria)
        found[criterion] += leaderboard(runs, criterion)[0].runs[0].candidate === planted;
      found['`topics` left out'] +=
        (await fit(texts, { algorithm: { [plugin]: {} } })).topicCount === planted;
    }
    rows.push({ Plugin: plugin, ...found });
  }
  printTable(`Planted topic counts found, of ${corpora.length}`, rows);
}

async function grid(records) {
  const { startServer } = await import('latentql/server');
  const { clientOf } = await import('../test/support/server.js');
  const dataDir = mkdtempSync(join(tmpdir(), 'latentql-bench-'));
  const server = await startServer({ port: 0, dataDir });
  try {
    const api = clientOf(() => server.url);
    await api.createCorpus('news');
    const documents = records.map(({ id, title, text, tags }) => ({ key: String(id), title, text, tags }));
    for (let from = 0; from < documents.length; from += 1000)
      await api.add('news', documents.slice(from, from + 1000));
    const { result, seconds } = await timed(() =>
      api.query(`mutation { runExperiment(wait: true, input: { corpus: "news", topics: [10, 20, 40, 70, 100],
        algorithms: [{ lsa: {} }, { plsa: {} }, { lda: {} }], metrics: [NPMI, DIVERSITY, NMI] }) {
        leaderboard { plugin topicCount scores { metric mean } } } }`),
    );
    const rows = result.runExperiment.leaderboard.map(({ plugin, topicCount, scores }) => ({
      Plugin: plugin,
      Topics: topicCount,
      ...Object.fromEntries(scores.map(({ metric, mean }) => [metric, mean])),
    }));
    printTable(
      `A grid of 3 plugins by 5 topic counts on 20 Newsgroups: ${seconds.toFixed(1)} s (target 180 s)`,
      rows,
    );
  } finally {
    await server.close();
    rmSync(dataDir, { recursive: true });
  }
}

const news = readRecords('20news');
await coherence(news.filter(({ split }) => split === 'train'));
await plantedCounts();
if (isLarge) await grid(news);
