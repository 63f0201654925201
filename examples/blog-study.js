/**
 * Reruns the study of Chen, Chen, Yeh and Wu (2015), "Using the Semantic Models to Analyze the Online Blog Posts",
 * on a corpus of a running server, and prints its figures 5 and 6 and its table 15 as Markdown.
 *
 *   node examples/blog-study.js CORPUS [--url http://127.0.0.1:4000/graphql] [--seeds 1] [--phrases] [--keep]
 *
 * `--phrases` counts the phrases between stop words, as the paper does on its short snippets, in place of words.
 * `--keep` leaves the experiments and their models on the server. LATENTQL_KEY gives its API key, if it needs one.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    url: { type: 'string', default: 'http://127.0.0.1:4000/graphql' },
    seeds: { type: 'string', default: '1' },
    phrases: { type: 'boolean', default: false },
    keep: { type: 'boolean', default: false },
  },
});
const [corpus] = positionals;

const TOPICS = [2, 10, 20, 30, 40, 50];
const SIZES = [10, 20, 40, 80, 160, 240, 350];
const METRICS = { MEAN_COSINE: 'Mean cosine', MEAN_CORRELATION: 'Mean absolute correlation' };
const MODELS = {
  'LSA, counts': ['lsa', 'nnn'],
  'LSA, TF-IDF': ['lsa', 'ntn'],
  'PLSA, counts': ['plsa', 'nnn'],
  'PLSA, TF-IDF': ['plsa', 'ntn'],
  'PLSA, probabilities': ['plsa', 'nns'],
};

async function request(query, variables) {
  const key = process.env.LATENTQL_KEY;
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const response = await fetch(flags.url, {
    method: 'POST',
    headers,
    body: JSON.stringify({ query, variables }),
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(errors[0].message);
  return data;
}

/** Waits for a job, and returns the given fields of it. */
async function outcome(label, { id }, fields) {
  for (;;) {
    const { node } = await request(
      'query ($id: ID!) { node(id: $id) { ... on Job { status progress error } } }',
      { id },
    );
    if (process.stderr.isTTY) process.stderr.write(`\r${label}: ${Math.floor(100 * node.progress)}%\x1b[K`);
    if (node.status === 'SUCCEEDED') break;
    if (!['QUEUED', 'RUNNING'].includes(node.status))
      throw new Error(`${label}: ${node.error ?? node.status}`);
    await sleep(250);
  }
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  const { node } = await request(`query ($id: ID!) { node(id: $id) { ${fields} } }`, { id });
  if (!flags.keep) await request('mutation ($id: ID!) { deleteJob(id: $id) }', { id });
  return node;
}

/** One model at every K and size. LSA cannot have more topics than documents, so no model is scored there. */
async function study(label, sampleSizes, baselines) {
  const [plugin, weighting] = MODELS[label];
  const features = flags.phrases ? 'STOP_WORD_PHRASES' : 'WORDS';
  const input = {
    corpus,
    name: `blog-study-${plugin}-${weighting}`,
    algorithms: [{ [plugin]: plugin === 'plsa' ? { start: 'RANDOM' } : {} }],
    topics: TOPICS,
    sampleSizes,
    seeds: Array.from({ length: Number(flags.seeds) }, (_, i) => i + 1),
    // The paper stems by Porter, prunes nothing, and stops EM by its own rule.
    pipelines: [{ stemmer: 'PORTER', minDocuments: 1, maxDocumentShare: 1, weighting, features }],
    stopping: { rule: 'COST_PERFORMANCE' },
    criterion: 'MEAN_COSINE',
    metrics: Object.keys(METRICS),
    baselines,
  };
  const { runExperiment } = await request(
    'mutation ($input: ExperimentInput!) { runExperiment(input: $input) { id } }',
    { input },
  );
  const fields = '... on Experiment { leaderboard { topicCount sampleSize scores { metric method mean } } }';
  const { leaderboard } = await outcome(label, runExperiment, fields);
  const names = { COUNTS: 'Counts, no model', TF_IDF: 'TF-IDF, no model' };
  return leaderboard
    .filter(({ topicCount, sampleSize }) => topicCount <= sampleSize)
    .flatMap(({ scores, ...cell }) =>
      scores.map((score) => ({ ...cell, ...score, model: names[score.method] ?? label })),
    );
}

function printTable(title, header, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell?.toFixed?.(3) ?? cell ?? '').join(' | ')} |`;
  console.log(`\n### ${title}\n\n${[header, header.map(() => '---'), ...rows].map(line).join('\n')}`);
}

function printMeans(title, figures, axis, values) {
  const mean = (some) =>
    some.length > 0 ? some.reduce((sum, { mean }) => sum + mean, 0) / some.length : null;
  const rows = [...new Set(figures.map(({ model }) => model))].sort().map((model) => {
    const own = figures.filter((figure) => figure.model === model);
    return [model, ...values.map((value) => mean(own.filter((figure) => figure[axis] === value))), mean(own)];
  });
  printTable(title, ['Model', ...values.map(String), 'All'], rows);
}

async function main() {
  if (!corpus)
    throw new Error('Usage: node examples/blog-study.js CORPUS [--url URL] [--seeds N] [--phrases] [--keep]');
  const found = await request('query ($corpus: String!) { corpus(name: $corpus) { documentCount } }', {
    corpus,
  });
  const sizes = SIZES.filter((size) => size <= found.corpus?.documentCount);
  if (sizes.length === 0)
    throw new Error(`The study needs a corpus named "${corpus}" of at least ${SIZES[0]} documents.`);

  const figures = [];
  for (const label of Object.keys(MODELS)) figures.push(...(await study(label, sizes, figures.length === 0)));
  for (const [metric, title] of Object.entries(METRICS)) {
    const own = figures.filter((figure) => figure.metric === metric);
    printMeans(
      `${title} by number of topics`,
      own.filter(({ method }) => !method),
      'topicCount',
      TOPICS,
    );
    printMeans(`${title} by number of documents`, own, 'sampleSize', sizes);
  }

  const { studyStopping } = await request('mutation { studyStopping(input: {}) { id } }');
  const fields =
    '... on StoppingStudy { results { rule iterations performanceRate costRate costPerformanceRatio } }';
  const { results } = await outcome('Stopping rules', studyStopping, fields);
  printTable(
    'Stopping rules on 1,000 random matrices',
    ['Rule', 'Iterations', 'PR', 'CR', 'CPR'],
    results.map(({ rule, iterations, ...rates }) => [rule, iterations.toFixed(0), ...Object.values(rates)]),
  );
}

await main().catch(({ message, cause }) => {
  console.error(
    cause ? `Cannot reach ${flags.url}. Start a server with \`latentql serve\`, or give --url.` : message,
  );
  process.exitCode = 1;
});
