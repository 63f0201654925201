import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { startServer } from 'latentql/server';
import { Corpora } from '#dist/services/corpora/corpora';
import { Models } from '#dist/services/models/models';
import { Search } from '#dist/services/search/search';
import { clientOf } from '../../test/support/server.js';
import { textOf } from './data.js';
import { generateQuestions } from './generated-questions.js';
import { median, printTable, quantile, timed } from './measure.js';
import { compareNeighbours } from './search-neighbours.js';

const SEARCH = `query ($query: String!, $method: SearchMethod) {
  corpus(name: "questions") { model(name: "lda") {
    search(query: $query, first: 10, method: $method) { score document { key } } } } }`;
const WARM_UP = 100;

/**
 * Fits LDA with 1,000 topics to the first `fitted` of `count` generated questions in a server, folds in the rest,
 * and searches them over HTTP. The client shares the server's thread, so its own time is counted too.
 */
export async function measureScale({ count, fitted, requests }) {
  const tags = count / 20;
  const dataDir = mkdtempSync(join(tmpdir(), 'latentql-bench-'));
  const { app, url, close } = await startServer({ port: 0, dataDir });
  try {
    const api = clientOf(() => url);
    const questions = generateQuestions({ count, tags });
    const upload = async (size) => {
      const lines = Array.from({ length: size }, () => JSON.stringify(questions.next().value));
      const target = new URL('/corpora/questions/documents?filename=questions.jsonl', url);
      const response = await fetch(target, { method: 'POST', body: lines.join('\n') });
      if (!response.ok) throw new Error(await response.text());
    };
    await upload(fitted);
    const stopping = { rule: 'FIXED', maxIterations: 30 };
    const { error } = await api.fit({ corpus: 'questions', algorithm: { lda: { topics: 1000 } }, stopping });
    if (error) throw new Error(error);
    for (let left = count - fitted; left > 0; left -= 50_000) await upload(Math.min(left, 50_000));

    const model = await app.use(Models).named('questions', 'lda');
    const { revision } = await app.use(Corpora).named('questions');
    const delays = monitorEventLoopDelay();
    delays.enable();
    const { result: index, seconds } = await timed(() => app.use(Search).index(model, revision));
    delays.disable();
    printTable('Building the search index, K = 1,000', [
      {
        documents: index.size,
        'folded in': count - fitted,
        seconds,
        MB: index.bytes / 2 ** 20,
        'longest pause, ms': delays.max / 1e6,
      },
    ]);

    const asked = [...generateQuestions({ count: WARM_UP + requests, tags, seed: 2 })];
    const kinds = {
      'blend, a title': ({ title }) => ({ query: title }),
      'blend, a whole question': (question) => ({ query: textOf(question) }),
      'model, a title': ({ title }) => ({ query: title, method: 'MODEL' }),
      'BM25, a title': ({ title }) => ({ query: title, method: 'BM25' }),
    };
    const rows = [];
    for (const [search, variablesOf] of Object.entries(kinds)) {
      const times = [];
      for (const question of asked)
        times.push(1000 * (await timed(() => api.query(SEARCH, variablesOf(question)))).seconds);
      times.splice(0, WARM_UP);
      rows.push({ search, 'median, ms': median(times), 'p99, ms': quantile(times, 0.99) });
    }
    printTable(`One search of ${count} documents over HTTP`, rows);

    await compareNeighbours(index.model, [...generateQuestions({ count: fitted, tags })], asked.slice(0, 50));
  } finally {
    await close();
    rmSync(dataDir, { recursive: true });
  }
}
