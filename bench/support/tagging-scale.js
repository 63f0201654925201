import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startServer } from 'latentql/server';
import { Client } from '#dist/cli/client';
import { clientOf } from '../../test/support/server.js';
import { generateQuestions } from './generated-questions.js';
import { median, quantile, timed } from './measure.js';

const FIT = `mutation ($topics: Int) {
  fitTagger(input: { corpus: "questions", algorithm: { lda: { topics: $topics } } }, wait: true) { error report { tags topics } } }`;
const SUGGEST = `query ($title: String, $text: String!) { corpus(name: "questions") { tagger(name: "tags") {
  suggest(title: $title, text: $text, first: 5) { tag score evidence { key } } } } }`;
const [WARM_UP, REQUESTS] = [200, 1000];

/** Stores generated questions in a server, fits a tagger, and asks it over HTTP. Memory is the whole process's. */
export async function measureScale({ count, tags, topics }) {
  const dataDir = mkdtempSync(join(tmpdir(), 'latentql-bench-'));
  const server = await startServer({ port: 0, dataDir });
  try {
    const api = clientOf(() => server.url);
    await api.createCorpus('questions');
    const batch = [];
    for (const { id, ...question } of generateQuestions({ count, tags }))
      if (batch.push({ key: id, ...question }) === 1000) await api.add('questions', batch.splice(0));
    await api.add('questions', batch);

    // `fetch` gives up on an answer after five minutes, and the fit may take longer.
    const fit = await timed(() => new Client(server.url).query(FIT, { topics }));
    const { error, report } = fit.result.fitTagger;
    if (error) throw new Error(error);
    const gigabytes = process.resourceUsage().maxRSS / 2 ** 20;

    const times = [];
    let recall = 0;
    for (const { title, text, tags: truth } of generateQuestions({
      count: WARM_UP + REQUESTS,
      tags,
      seed: 2,
    })) {
      const { result, seconds } = await timed(() => api.query(SUGGEST, { title, text }));
      times.push(1000 * seconds);
      recall += result.corpus.tagger.suggest.filter(({ tag }) => truth.includes(tag)).length / truth.length;
    }
    return {
      Questions: count,
      Tags: report.tags,
      K: report.topics,
      'Fit, s': fit.seconds,
      'Peak memory, GB': gigabytes,
      'First answer, ms': times[0],
      'Median, ms': median(times.slice(WARM_UP)),
      'p99, ms': quantile(times.slice(WARM_UP), 0.99),
      'Recall at 5': recall / times.length,
    };
  } finally {
    await server.close();
    rmSync(dataDir, { recursive: true });
  }
}
