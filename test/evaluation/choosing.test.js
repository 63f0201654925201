import { fit, lda } from 'latentql';
import { evaluate } from '#dist/evaluation/evaluate';
import { gridOptions, planRuns } from '#dist/evaluation/grid';
import { bestRun, leaderboard } from '#dist/evaluation/leaderboard';
import { chooseTopicCount } from '#dist/model/topic-count';
import { PluginRegistry } from '#dist/plugins/registry';
import { countTerms } from '#dist/text/counter';
import { resolvePipeline } from '#dist/text/pipeline';
import { Vectorizer } from '#dist/text/vectorizer';
import { nineTitles, plantedTexts } from '../support/corpora.js';
import { generatedTexts } from './generated-corpora.js';

const one = { threads: 1 };
const corpora = [
  ['separate words', 6, plantedTexts({ topics: 6, documents: 240 })],
  ['shared words', 8, generatedTexts({ topics: 8, documents: 300, length: 50 })],
  ['background words', 4, generatedTexts({ topics: 4, documents: 200, background: 0.4 })],
];

describe.each(corpora)('on topics with %s', (_, planted, texts) => {
  test.each(['lda', 'plsa', 'lsa'])('SEPARATION finds their number with %s', async (plugin) => {
    const runs = [];
    for (const topics of [planted / 2, planted, planted * 2]) {
      const model = await fit(texts, { algorithm: { [plugin]: { topics } } }, one);
      runs.push({
        candidate: topics,
        scores: await evaluate(model, texts, { metrics: ['SEPARATION'] }, one),
      });
    }
    expect(leaderboard(runs, 'SEPARATION')[0].runs[0].candidate).toBe(planted);
  });

  test('a fit that names no count is given theirs', async () => expect(await countFor(texts)).toBe(planted));
});

test('SEPARATION is not won by a topic for each document', async () => {
  const texts = plantedTexts({ topics: 2, documents: 40, length: 30 }).map((text, document) =>
    text.replace(/ /g, (_, place) => ` own${document}x${place % 7} `),
  );
  const separationAt = async (topics) => {
    const model = await fit(texts, { algorithm: { plsa: { topics } } }, one);
    return (await evaluate(model, texts, { metrics: ['SEPARATION'] }, one))[0].value;
  };
  expect(await separationAt(2)).toBeGreaterThan(await separationAt(40));
});

async function countFor(texts) {
  const pipeline = resolvePipeline();
  const { counts } = Vectorizer.learn(await countTerms(texts, pipeline.analysis), pipeline);
  return chooseTopicCount(counts, lda, undefined, one);
}

test('a corpus with hardly any text gets the fewest topics', async () => {
  expect(await countFor(nineTitles)).toBe(2);
  expect(await countFor(['apple'])).toBe(1);
});

describe('a grid', () => {
  const plan = (grid) => planRuns(gridOptions.parse(grid), new PluginRegistry());

  test('crosses its axes, leaves an algorithm its own count, and has no run twice', () => {
    const runs = plan({
      algorithms: [{ lda: {} }, { lsa: { topics: 50 } }],
      topics: [4, 8, 4],
      seeds: [7, 9],
    });
    expect(
      runs.map(
        ({ settings: { plugin, options }, candidate }) =>
          `${candidate} ${plugin} ${options.topics} ${options.seed}`,
      ),
    ).toEqual(['0 lda 4 7', '0 lda 4 9', '1 lda 8 7', '1 lda 8 9', '2 lsa 50 7', '2 lsa 50 9']);
  });

  test('is refused by its size before it is laid out', () => {
    const many = Array.from({ length: 1000 }, (_, i) => i + 1);
    const grid = { algorithms: [{ lda: {} }], topics: many, seeds: many, sampleSizes: many };
    expect(() => plan(grid)).toThrow('The grid has 1000000000 runs, and an experiment may have 500.');
  });
});

test('a leaderboard ranks by the mean over seeds, in the direction of the criterion', () => {
  const runs = [
    [0, 1],
    [0, 9],
    [1, 4],
    [1, 3],
    [1, 5],
    [2, null],
  ].map(([candidate, value]) => ({
    candidate,
    scores: ['NPMI', 'PERPLEXITY'].map((metric) => ({ metric, value })),
  }));
  const summary = (criterion) =>
    leaderboard(runs, criterion).map(({ rank, value, runs }) => [rank, value, runs[0].scores[0].value]);
  expect(summary('NPMI')).toEqual([
    [1, 5, 9],
    [2, 4, 5],
    [null, null, null],
  ]);
  expect(summary('PERPLEXITY')).toEqual([
    [1, 4, 3],
    [2, 5, 1],
    [null, null, null],
  ]);
  expect(leaderboard(runs, 'NPMI')[1].scores[0]).toEqual({
    metric: 'NPMI',
    mean: 4,
    deviation: 1,
    min: 3,
    max: 5,
    count: 3,
  });
});

test('runs that cannot be compared are ranked apart, and none of them is called the best', () => {
  const standings = (criterion, runs) =>
    leaderboard(
      runs.map(({ value, ...run }, candidate) => ({
        ...run,
        candidate,
        scores: [{ metric: criterion, value }],
      })),
      criterion,
    ).map((standing) => ({ ...standing, sampleSize: standing.runs[0].sampleSize }));
  const sizes = standings('NPMI', [
    { sampleSize: 100, value: 9 },
    { sampleSize: 900, value: 1 },
    { sampleSize: 900, value: 2 },
  ]);
  expect(sizes.map(({ rank, value }) => [rank, value])).toEqual([
    [1, 2],
    [2, 1],
    [1, 9],
  ]);
  expect(bestRun(sizes, 'NPMI').candidate).toBe(2);

  const pipelines = [
    { pipeline: { maxTerms: 10 }, value: 8 },
    { pipeline: {}, value: 500 },
  ];
  expect(bestRun(standings('NPMI', pipelines), 'NPMI').candidate).toBe(1);
  expect(() => bestRun(standings('PERPLEXITY', pipelines), 'PERPLEXITY')).toThrow('across pipelines');
});
