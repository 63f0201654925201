// Search and tag suggestion over HTTP, on 50,000 generated questions.
// --large is the paper's scale: 1,000,000 questions and 50,000 tags. Models have 1,000 topics.
import { setTimeout } from 'node:timers/promises';
import { Readable } from 'node:stream';
import { fit } from 'latentql';
import { textOf } from './support/data.js';
import { generateQuestions } from './support/generated-questions.js';
import { isLarge, median, printTable, quantile, timed } from './support/measure.js';
import { compareNeighbours } from './support/search-neighbours.js';
import { serve, withServer } from './support/server-process.js';

const [count, fitted] = isLarge ? [1_000_000, 50_000] : [50_000, 10_000];
const tags = count / 20;
const topicModel = { algorithm: { lda: { topics: 1000 } }, stopping: { rule: 'FIXED', maxIterations: 30 } };
const WARM_UP = 200;
const asked = [...generateQuestions({ count: WARM_UP + 1000, tags, seed: 2 })];

const SEARCH = `query ($query: String!, $method: SearchMethod) { corpus(name: "questions") { model(name: "lda") {
  search(query: $query, first: 10, method: $method) { score document { key } } } } }`;
const FIT_TAGGER = `mutation { fitTagger(input: { corpus: "questions", algorithm: { lda: { topics: 1000 } } }, wait: true) {
  error report { tagCount } } }`;
const SUGGEST = `query ($title: String, $text: String!) { corpus(name: "questions") { tagger(name: "tags") {
  suggest(title: $title, text: $text, first: 5) { tag score evidence { key } } } } }`;

/** Asks each question in turn. The first answer includes loading or building the index. */
async function latencies(ask) {
  const times = [];
  for (const question of asked) times.push(1000 * (await timed(() => ask(question))).seconds);
  const warm = times.slice(WARM_UP);
  return { 'first answer, s': times[0] / 1000, 'median, ms': median(warm), 'p99, ms': quantile(warm, 0.99) };
}

/** Fits a model to the first of the questions, and searches them all. */
async function searching(server) {
  const questions = generateQuestions({ count, tags });
  async function upload(size) {
    const lines = Array.from({ length: size }, () => `${JSON.stringify(questions.next().value)}\n`);
    const path = 'corpora/questions/documents?filename=questions.jsonl';
    await server.read(await server.send(path, Readable.from([lines.join('')])));
  }
  await upload(fitted);
  await server.fit({ corpus: 'questions', ...topicModel });
  for (let left = count - fitted; left > 0; left -= 50_000) await upload(Math.min(left, 50_000));

  let [indexed, longestWait] = [false, 0];
  const indexing = timed(() => server.query(SEARCH, { query: asked[0].title })).finally(
    () => (indexed = true),
  );
  for (; !indexed; await setTimeout(100))
    longestWait = Math.max(longestWait, (await timed(() => server.query('{ __typename }'))).seconds);
  printTable(`The first search, which folds in ${count - fitted} of ${count} questions`, [
    { seconds: (await indexing).seconds, "other requests' longest wait, ms": 1000 * longestWait },
  ]);

  const kinds = {
    'blend, a title': ({ title }) => ({ query: title }),
    'blend, a whole question': (question) => ({ query: textOf(question) }),
    'model, a title': ({ title }) => ({ query: title, method: 'MODEL' }),
    'BM25, a title': ({ title }) => ({ query: title, method: 'BM25' }),
  };
  const rows = [];
  for (const [search, variablesOf] of Object.entries(kinds))
    rows.push({ search, ...(await latencies((question) => server.post(SEARCH, variablesOf(question)))) });
  printTable('One search', rows);
}

async function tagging(server) {
  const { result, seconds } = await timed(() => server.query(FIT_TAGGER));
  if (result.fitTagger.error) throw new Error(result.fitTagger.error);
  const fitPeak = server.megabytes('VmHWM');
  let recall = 0;
  const answers = await latencies(async ({ title, text, tags: truth }) => {
    const { suggest } = JSON.parse(await server.post(SUGGEST, { title, text })).data.corpus.tagger;
    recall += suggest.filter(({ tag }) => truth.includes(tag)).length / truth.length / asked.length;
  });
  printTable('A tagger', [
    {
      tags: result.fitTagger.report.tagCount,
      'fit, s': seconds,
      "the server's peak by then, GB": fitPeak / 1024,
      'by the end, GB': server.megabytes('VmHWM') / 1024,
      ...answers,
      'recall at 5': recall,
    },
  ]);
}

await withServer(async (server) => {
  await searching(server);
  // A new process, so that its memory is the tagger's.
  await server.stop();
  const restarted = await serve(server.dataDir);
  await tagging(restarted).finally(restarted.stop);

  const { title, text } = asked[0];
  for (const [kind, query, variables] of [
    ['search', SEARCH, { query: title }],
    ['suggestion', SUGGEST, { title, text }],
  ]) {
    const again = await serve(server.dataDir);
    const { seconds } = await timed(() => again.query(query, variables)).finally(again.stop);
    printTable(`The first ${kind} after a restart`, [{ seconds }]);
  }
});

const sample = [...generateQuestions({ count: fitted, tags })];
await compareNeighbours(await fit(sample.map(textOf), topicModel), sample, asked.slice(0, 50));
