import { setTimeout as sleep } from 'node:timers/promises';
import { fit } from 'latentql';
import { sampleOf } from '#dist/math/random';
import { evaluate } from '#dist/evaluation/evaluate';
import { plantedTexts } from '../support/corpora.js';
import { useServer } from '../support/server.js';

// With one slot, a parent that kept it while waiting would never finish.
const api = useServer({ jobs: 1 });
const documents = plantedTexts({ topics: 4, documents: 120 }).map((text, i) => ({
  text,
  tags: [`tag${i % 4}`],
}));
const texts = documents.map(({ text }) => text);

beforeAll(async () => {
  await api.createCorpus('planted', documents);
  await api.fit({ corpus: 'planted', name: 'four', algorithm: { plsa: { topics: 4 } } });
});

describe('evaluate', () => {
  const EVALUATE = `mutation ($input: EvaluateInput!) { evaluate(input: $input, wait: true) {
    id status kind settings model { name } corpus { name }
    scores { metric value note } all: scores(perTopic: true) { metric value topic } } }`;
  const run = async (input) =>
    (await api.query(EVALUATE, { input: { corpus: 'planted', model: 'four', ...input } })).evaluate;

  test('gives one score for each metric, as the library does', async () => {
    const metrics = ['NPMI', 'PURITY', 'PERPLEXITY', 'EXPLAINED_VARIANCE'];
    const evaluation = await run({ metrics });
    expect(evaluation).toMatchObject({
      status: 'SUCCEEDED',
      kind: 'TOPICS',
      settings: { metrics, window: 10 },
      model: { name: 'four' },
      scores: [
        { metric: 'NPMI' },
        { value: 1 },
        { note: expect.stringContaining('12 held-out') },
        { value: null },
      ],
    });
    const model = await fit(texts, { algorithm: { plsa: { topics: 4 } } });
    const expected = await evaluate(model, documents, { metrics });
    expect(evaluation.all).toEqual(
      expected.map(({ metric, value, topic = null }) => ({ metric, value, topic })),
    );
  });

  test('is listed under its model and corpus, keeps its model through a refit, and can be deleted', async () => {
    const model = await api.fit({ corpus: 'planted', name: 'kept', algorithm: { lsa: { topics: 2 } } });
    const { id } = await run({ model: 'kept' });
    await api.fit({ corpus: 'planted', name: 'kept', algorithm: { lsa: { topics: 3 } } });
    const LISTS = `query ($model: ID!) { node(id: $model) { ... on Model { evaluations { nodes { id model { topicCount } } } } }
      corpus(name: "planted") { evaluations(kind: "TOPICS") { nodes { id } } model(name: "kept") { evaluations { totalCount } } } }`;
    const { node, corpus } = await api.query(LISTS, { model: model.id });
    expect(node.evaluations.nodes).toEqual([{ id, model: { topicCount: 2 } }]);
    expect(corpus.evaluations.nodes).toContainEqual({ id });
    expect(corpus.model.evaluations.totalCount).toBe(0);

    await api.query('mutation ($id: ID!) { deleteEvaluation(id: $id) }', { id });
    expect((await api.query(LISTS, { model: model.id })).node.evaluations.nodes).toEqual([]);
  });

  test('refuses a model that is missing or has failed', async () => {
    await api.fit({ corpus: 'planted', name: 'failed', algorithm: { lsa: { topics: 5000 } } });
    const codeOf = async (model) => (await api.error(EVALUATE, { input: { corpus: 'planted', model } })).code;
    expect([await codeOf('none'), await codeOf('failed')]).toEqual(['NOT_FOUND', 'NOT_READY']);
  });
});

describe('runExperiment', () => {
  const FIELDS = `id status error errorCode progress best { id model { name topicCount } }
    runs { status errorCode model { name status topicCount report { documentCount } } scores { metric value } }
    leaderboard { rank value plugin topicCount sampleSize scores { metric mean deviation count } runs { id } }`;
  const RUN = `mutation ($input: ExperimentInput!, $wait: Boolean) { runExperiment(input: $input, wait: $wait) { ${FIELDS} } }`;
  const run = async (input, wait = true) =>
    (await api.query(RUN, { input: { corpus: 'planted', ...input }, wait })).runExperiment;
  const until = async (id, condition) => {
    for (;;) {
      const { node } = await api.query(
        `query ($id: ID!) { node(id: $id) { ... on Experiment { ${FIELDS} } } }`,
        { id },
      );
      if (condition(node)) return node;
      await sleep(20);
    }
  };
  const modelNames = async () =>
    (
      await api.query('{ corpus(name: "planted") { models(first: 1000) { nodes { name } } } }')
    ).corpus.models.nodes.map(({ name }) => name);

  test('finds the planted number of topics, with means and spreads over seeds', async () => {
    const { status, best, runs, leaderboard } = await run({
      name: 'how-many',
      algorithms: [{ lda: {} }],
      topics: [2, 4, 8],
      seeds: [1, 2],
    });
    expect([status, best.model.topicCount]).toEqual(['SUCCEEDED', 4]);
    expect(runs.map(({ model }) => model.topicCount)).toEqual([2, 2, 4, 4, 8, 8]);
    expect(runs[0].scores.map(({ metric }) => metric)).toEqual(['SEPARATION', 'NPMI', 'DIVERSITY']);
    const [a, b] = runs.slice(2, 4).map(({ scores }) => scores[0].value);
    expect(leaderboard[0]).toMatchObject({ rank: 1, plugin: 'lda', topicCount: 4, value: (a + b) / 2 });
    expect(leaderboard[0].scores[0].deviation).toBeCloseTo(Math.abs(a - b) / Math.SQRT2, 12);

    const { corpus } = await api.query(`{ corpus(name: "planted") { experiment(name: "how-many") { criterion }
      model(name: "${best.model.name}") { evaluations { nodes { id } } } } }`);
    expect(corpus).toEqual({
      experiment: { criterion: 'SEPARATION' },
      model: { evaluations: { nodes: [{ id: best.id }] } },
    });
  });

  test('fits and scores a sample as if it were the corpus', async () => {
    const { runs } = await run({
      algorithms: [{ plsa: { topics: 3 } }],
      sampleSizes: [30],
      seeds: [5],
      metrics: ['MEAN_COSINE'],
    });
    const sample = sampleOf(texts.length, 30, 5).map((i) => texts[i]);
    const model = await fit(sample, { algorithm: { plsa: { topics: 3, seed: 5 } } });
    const expected = await evaluate(model, sample, { metrics: ['SEPARATION', 'MEAN_COSINE'] });
    expect(runs[0].model.report.documentCount).toBe(30);
    expect(runs[0].scores).toEqual(expected.filter(({ topic }) => topic === undefined));
  });

  test('outlives a failed run, and fails only if all do', async () => {
    const grid = { algorithms: [{ lsa: {} }, { lda: {} }], topics: [4], pipelines: [{ weighting: 'ltc' }] };
    expect(await run(grid)).toMatchObject({
      status: 'SUCCEEDED',
      runs: [{ status: 'SUCCEEDED' }, { status: 'FAILED', errorCode: 'UNSUITABLE_WEIGHTS', scores: [] }],
      leaderboard: [{ rank: 1 }, { rank: null }],
    });
    expect(await run({ ...grid, algorithms: [{ lda: {} }] })).toMatchObject({
      status: 'FAILED',
      errorCode: 'UNSUITABLE_WEIGHTS',
      best: null,
    });
  });

  test('refuses an oversized grid or sample before anything starts', async () => {
    const count = async () => (await api.query('{ jobs { totalCount } }')).jobs.totalCount;
    const before = await count();
    const refusal = (grid) =>
      api.error(RUN, { input: { corpus: 'planted', algorithms: [{ lda: {} }], ...grid } });
    const many = Array.from({ length: 30 }, (_, i) => i + 1);
    expect(await refusal({ topics: many, seeds: many })).toEqual({
      code: 'LIMIT_EXCEEDED',
      message: expect.stringMatching(/900 runs.* 500/),
    });
    expect(await refusal({ sampleSizes: [121] })).toEqual({
      code: 'BAD_INPUT',
      message: expect.stringMatching(/121.* 120/),
    });
    expect(await count()).toBe(before);
  });

  test.each([0, 300])('is cancelled with all its runs, after %i ms', async (delay) => {
    const stopping = { rule: 'FIXED', maxIterations: 100_000 };
    const { id } = await run(
      { name: 'endless', algorithms: [{ plsa: {} }], topics: [80, 90], stopping },
      false,
    );
    await sleep(delay);
    expect(
      (await api.query('mutation ($id: ID!) { cancel(id: $id) { status } }', { id })).cancel.status,
    ).toBe('CANCELLED');
    // The one worker is free again only if nothing of the experiment goes on.
    await api.fit({ corpus: 'planted', algorithm: { lsa: { topics: 2 } } });
    const { runs } = await until(id, () => true);
    expect(
      runs.filter(({ status, model }) => status !== 'CANCELLED' || (model && model.status !== 'CANCELLED')),
    ).toEqual([]);
  });

  test('reports progress, and goes on after a restart with no run twice', async () => {
    const grid = {
      algorithms: [{ lda: {} }],
      topics: [3, 4, 5],
      stopping: { rule: 'FIXED', maxIterations: 300 },
    };
    const { id } = await run({ name: 'interrupted', ...grid }, false);
    expect((await until(id, ({ progress }) => progress > 0)).progress).toBeLessThan(1);
    await api.restart();
    const { runs } = await until(id, ({ status }) => status === 'SUCCEEDED');
    expect(runs.map(({ status, model }) => `${status} ${model.name}`)).toEqual(
      [1, 2, 3].map((n) => `SUCCEEDED interrupted-run-${n}`),
    );
  });

  test('lets a later fit go ahead of its waiting runs', async () => {
    const seeds = Array.from({ length: 100 }, (_, seed) => seed);
    const { id } = await run({ name: 'long', algorithms: [{ lda: { topics: 4 } }], seeds }, false);
    await until(id, ({ best }) => best);
    await api.fit({ corpus: 'planted', algorithm: { lsa: { topics: 2 } } });
    expect((await until(id, () => true)).runs.at(-1).status).toBe('QUEUED');
    await api.query('mutation ($id: ID!) { deleteJob(id: $id) }', { id });
  });

  test("keeps a run's model when only its scores are deleted", async () => {
    const { best } = await run({ name: 'scored', algorithms: [{ lsa: { topics: 2 } }] });
    await api.query('mutation ($id: ID!) { deleteEvaluation(id: $id) }', { id: best.id });
    expect(await modelNames()).toContain('scored-run-1');
  });

  test('is deleted with its models, but for one that has been renamed', async () => {
    await run({ name: 'gone', algorithms: [{ lsa: {} }], topics: [2, 4] });
    await api.query(`mutation { updateModel(corpus: "planted", name: "gone-run-2", input: { name: "gone-but-kept" }) { id }
      deleteExperiment(corpus: "planted", name: "gone") }`);
    expect((await modelNames()).filter((name) => name.startsWith('gone'))).toEqual(['gone-but-kept']);
  });
});

test('a fit that names no count reports the one chosen', async () => {
  await api.createCorpus('seven', plantedTexts({ topics: 7, documents: 140 }));
  expect((await api.fit({ corpus: 'seven', algorithm: { plsa: {} } })).topicCount).toBe(7);
});

test.each([
  [{ trials: 10 }, 10],
  [{ corpus: 'planted', algorithm: { lda: { topics: 4 } }, maxIterations: 200 }, 3],
])('studyStopping compares the rules on %j', async (input, trials) => {
  const { studyStopping: study } = await api.query(
    `mutation ($input: StoppingStudyInput!) { studyStopping(input: $input, wait: true) {
      id status trials results { rule iterations performanceRate costRate costPerformanceRatio } } }`,
    { input: { ...input, iterations: [20, 40] } },
  );
  expect(study).toMatchObject({
    status: 'SUCCEEDED',
    trials,
    results: [
      { rule: 'FIXED', iterations: 20, costPerformanceRatio: null },
      { rule: 'FIXED', iterations: 40, costPerformanceRatio: expect.any(Number) },
      { rule: 'COST_PERFORMANCE' },
      { rule: 'RELATIVE_GAIN' },
      { rule: 'THRESHOLD', performanceRate: 1, costRate: 1 },
    ],
  });
  expect((await api.query('{ stoppingStudies { nodes { id } } }')).stoppingStudies.nodes).toContainEqual({
    id: study.id,
  });
});
