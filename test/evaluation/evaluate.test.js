import fc from 'fast-check';
import { fit } from 'latentql';
import { agreement } from '#dist/evaluation/agreement';
import { evaluate } from '#dist/evaluation/evaluate';
import { splitDocuments } from '#dist/evaluation/held-out';
import { metric } from '#dist/evaluation/metrics';
import { readTokens, tokenStream } from '#dist/model/token-stream';
import { sampleOf } from '#dist/math/random';
import { nineTitles, plantedTexts, pretokenized } from '../support/corpora.js';

const one = { threads: 1 };
const texts = plantedTexts();
const tagged = texts.map((text, i) => ({ text, tags: [`tag${i % 4}`] }));
const whole = (scores) =>
  Object.fromEntries(
    scores.filter(({ topic }) => topic === undefined).map((score) => [score.method ?? score.metric, score]),
  );
const valueOf = async (model, documents, name, options) =>
  (await evaluate(model, documents, { metrics: [name], ...options }, one))[0].value;

test.each([
  ['lda', 'EXPLAINED_VARIANCE'],
  ['plsa', 'EXPLAINED_VARIANCE'],
  ['lsa', 'PERPLEXITY'],
])('%s gets every metric but %s, and is told why', async (plugin, missing) => {
  const model = await fit(texts, { algorithm: { [plugin]: { topics: 4 } } }, one);
  const scores = await evaluate(model, tagged, { metrics: metric.options }, one);
  const { [missing]: absent, ...others } = whole(scores);
  expect(absent).toMatchObject({ value: null, note: expect.stringContaining(`does not apply to ${plugin}`) });
  expect(Object.values(others).filter(({ value }) => Number.isFinite(value))).toHaveLength(11);
  const perTopic = scores.filter(({ metric, topic }) => metric === 'NPMI' && topic !== undefined);
  expect(perTopic.reduce((total, { value }) => total + value, 0) / 4).toBeCloseTo(others.NPMI.value, 12);
  expect(await evaluate(model, tagged, { metrics: metric.options }, { threads: 2 })).toEqual(scores);
});

test('a model that has found the planted topics scores near the top of each scale', async () => {
  const model = await fit(texts, { algorithm: { lda: { topics: 4 } } }, one);
  const scores = whole(await evaluate(model, tagged, { metrics: metric.options }, one));
  for (const name of ['DIVERSITY', 'EXCLUSIVITY', 'NMI', 'PURITY', 'STABILITY'])
    expect(scores[name].value).toBeGreaterThan(0.95);
  expect(scores.NPMI.value).toBeGreaterThan(0.2);
});

test('topics made of noise are less stable than planted ones', async () => {
  const model = await fit(texts, { algorithm: { plsa: { topics: 16, start: 'RANDOM' } } }, one);
  expect(await valueOf(model, texts, 'STABILITY')).toBeLessThan(0.9);
});

test("explained variance is the singular values' share of the sum of squares", async () => {
  const model = await fit(nineTitles, { algorithm: { lsa: { topics: 2 } }, pipeline: pretokenized }, one);
  expect(await valueOf(model, nineTitles, 'EXPLAINED_VARIANCE')).toBeCloseTo(
    (3.3409 ** 2 + 2.5417 ** 2) / 31,
    4,
  );
});

test('the baselines do not depend on the model', async () => {
  const baselines = async (algorithm) => {
    const model = await fit(nineTitles, { algorithm, pipeline: { preset: 'PRETOKENIZED' } }, one);
    return whole(await evaluate(model, nineTitles, { metrics: ['MEAN_COSINE'], baselines: true }, one));
  };
  const [lsa, plsa] = [await baselines({ lsa: { topics: 2 } }), await baselines({ plsa: { topics: 3 } })];
  expect(lsa.COUNTS).toEqual(plsa.COUNTS);
  expect(lsa.TF_IDF.value).toBeCloseTo(lsa.COUNTS.value, 6);
  expect(lsa.MEAN_COSINE.value).toBeGreaterThan(lsa.COUNTS.value);
});

test('a metric that cannot be taken says so, and bad options are refused', async () => {
  const same = ['apple pear', 'pear apple'];
  const model = await fit(same, { algorithm: { plsa: { topics: 1 } } }, one);
  const scores = whole(await evaluate(model, same, { metrics: metric.options }, one));
  expect(scores.NMI).toMatchObject({ value: null, note: 'No document has a tag.' });
  expect(scores.PERPLEXITY).toMatchObject({
    value: null,
    note: expect.stringContaining('none can be held out'),
  });
  expect(Object.values(scores).every(({ value }) => value === null || Number.isFinite(value))).toBe(true);
  await expect(evaluate(model, same, { metrics: ['C_V'] })).rejects.toMatchObject({ code: 'BAD_INPUT' });
  await expect(evaluate(model, [])).rejects.toMatchObject({ code: 'EMPTY_CORPUS' });
});

describe('held-out text', () => {
  test.each([{}, { features: 'COLLOCATIONS' }])(
    'is scored by a fit of the rest alone, with %j',
    async (pipeline) => {
      const marked = texts.map((text, i) => `${text} only${i}x only${i}x new york`);
      const input = { algorithm: { plsa: { topics: 4 } }, pipeline: { minDocuments: 1, ...pipeline } };
      const model = await fit(marked, input, one);
      const { training, heldOut } = splitDocuments(
        await readTokens(marked, model.data.pipeline.analysis),
        0.1,
        1,
      );
      const standIn = await fit(
        training.map((i) => marked[i]),
        input,
        one,
      );
      const [{ value }] = await standIn.score(
        heldOut.map((i) => marked[i]),
        one,
      );
      expect(heldOut).toHaveLength(20);
      expect(await valueOf(model, marked, 'PERPLEXITY')).toBe(value);
    },
  );

  test('never has a copy among the training documents', () => {
    const documents = fc.array(fc.array(fc.constantFrom(...'abc'), { maxLength: 3 }), {
      minLength: 1,
      maxLength: 40,
    });
    const apart = (all, seed) => {
      const { training, heldOut } = splitDocuments(tokenStream(all), 0.3, seed);
      const bag = (i) => all[i].toSorted().join();
      expect(heldOut.map(bag).filter((each) => training.map(bag).includes(each))).toEqual([]);
      expect(training.length).toBeGreaterThan(0);
      expect(training.length + heldOut.length).toBe(all.length);
    };
    fc.assert(fc.property(documents, fc.integer(), apart), { seed: 1 });
  });
});

test('a sample holds every smaller one', () => {
  const sample = sampleOf(texts.length, 12, 3);
  expect(sampleOf(texts.length, 30, 3)).toEqual(expect.arrayContaining(sample));
});

test("NMI is scikit-learn's, and purity is met by any of a document's tags", () => {
  const tags = [...'aabbbcca'].map((tag) => [tag]);
  expect(agreement([0, 0, 0, 1, 1, 1, 2, 2], tags)).toEqual({
    nmi: expect.closeTo(0.3987478202, 9),
    purity: 5 / 8,
    documents: 8,
  });
  expect(agreement([0, 0, -1, 1], [['a', 'b'], ['b'], ['c'], []])).toMatchObject({ purity: 1, documents: 2 });
});
