import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { fit, leadingTopics, lsa, plsa, TopicModel } from 'latentql';
import { encodeArtifact } from '#dist/artifact';
import { nineTitles, plantedTexts, plantedTopicOf, pretokenized } from '../support/corpora.js';

const digest = (data) =>
  createHash('sha256')
    .update(Buffer.concat(encodeArtifact(data)))
    .digest('hex');
const texts = plantedTexts();

describe('the same corpus, options and seed give the same bits on any number of threads', () => {
  // Large enough that the kernels start their threads, and that LDA runs on tiles.
  const large = plantedTexts({ topics: 20, documents: 4000, length: 80, words: 200 });
  test.each([
    { lsa: { topics: 100 } },
    { plsa: { topics: 30, tempering: 0.95 } },
    { lda: { topics: 20 } },
    { clusters: { topics: 60 } },
    { lda: { topics: 200, optimizePriors: true, annealing: 0 } },
  ])('%j', async (algorithm) => {
    const run = async (threads) => {
      const model = await fit(large, { algorithm, stopping: { maxIterations: 16 } }, { threads });
      return digest([
        model.data.state,
        model.data.company,
        await model.transform(large.slice(0, 1500), { threads }),
        model.trace.steps.map((step) => step.logLikelihood),
      ]);
    };
    expect(await run(3)).toBe(await run(1));
  });
});

describe.each(['lsa', 'plsa', 'lda', 'clusters'])('%s', (name) => {
  const fitted = (input, options = {}) => fit(input, { algorithm: { [name]: { topics: 4, ...options } } });
  let model;
  beforeAll(async () => (model = await fitted([...texts, '', 'the of and'])));

  test('transforms a text alike alone, in any batch, and after saving', () => {
    const loaded = TopicModel.load(model.save());
    const property = fc.asyncProperty(
      fc.shuffledSubarray(texts, { minLength: 1, maxLength: 12 }),
      async (batch) => {
        const alone = await Promise.all(batch.map(async (text) => (await model.transform([text]))[0].vector));
        expect(digest((await loaded.transform(batch)).map(({ vector }) => vector))).toBe(digest(alone));
      },
    );
    return fc.assert(property, { seed: 1, numRuns: 10 });
  });

  test('keeps and counts empty documents', () => {
    expect(model.data.report).toMatchObject({ documents: 202, emptyDocuments: 2, tokens: 8000 });
  });

  test('lists unknown words, and gives no topics to a text of them', async () => {
    const [{ vector, unknownTerms }] = await model.transform(['Zebras and giraffes']);
    expect([leadingTopics(vector, 4), unknownTerms]).toEqual([[], ['zebras', 'giraffes']]);
    await expect(model.similarTerms('zebra')).rejects.toMatchObject({ code: 'UNKNOWN_TERM' });
    expect(await model.score(['zebra'])).toMatchObject([{ value: null }]);
  });

  test('shows words rather than stems, and finds a term by any of its forms', async () => {
    const small = await fitted(
      [
        'Universities running studies',
        'universities run a study',
        'running university studies',
        'running rivers',
      ],
      { topics: 2 },
    );
    expect(
      small
        .terms(0)
        .map(({ term }) => term)
        .sort(),
    ).toEqual(['rivers', 'running', 'studies', 'universities']);
    expect(await small.similarTerms('UNIVERSITY')).toEqual(await small.similarTerms('universities'));
  });

  test('fits nine titles, and mixed Chinese and English, on default settings', async () => {
    expect((await fit(nineTitles, { algorithm: { [name]: {} } })).data.report.terms).toBe(12);
    const mixed = await fitted(
      ['我们用C++开发数据库系统', '数据库系统运行在 .NET 平台', '足球比赛今天开始'],
      { topics: 2 },
    );
    expect(mixed.data.vocabulary.words).toEqual(expect.arrayContaining(['c++', '.net', '开发', '平台']));
  });

  test('takes more than 65,535 terms and documents', async () => {
    const many = Array.from(
      { length: 70_000 },
      (_, i) => `w${i} ${i % 2 ? 'odd uneven' : 'even level'} ${i % 6 ? '' : 'even'}`,
    );
    const wide = await fit(many, {
      algorithm: { [name]: { topics: 2 } },
      pipeline: pretokenized,
      stopping: { maxIterations: 30 },
    });
    const [last, odd] = await wide.transform(['w69999', 'odd']);
    expect(wide.data.report).toMatchObject({ documents: 70_000, terms: 70_004 });
    expect(leadingTopics(last.vector, 1)[0].index).toBe(leadingTopics(odd.vector, 1)[0].index);
  });

  test.each([
    ['EMPTY_CORPUS', [], {}],
    ['EMPTY_VOCABULARY', ['the of', 'and 123 !'], {}],
    ['TOO_MANY_TOPICS', nineTitles, { topics: 13 }],
    ['BAD_INPUT', nineTitles, { topics: 0 }],
    ['BAD_INPUT', nineTitles, { topicz: 2 }],
    ['BAD_INPUT', [1, 2], {}],
  ])('answers bad input with %s', (code, input, options) =>
    expect(fitted(input, options)).rejects.toMatchObject({ code }),
  );
});

describe.each(['plsa', 'lda'])('%s', (name) => {
  const fitted = (topics, seed = 1) => fit(texts, { algorithm: { [name]: { topics, seed } } });

  test.each([1, 2, 3])('recovers planted topics with seed %i', async (seed) => {
    const model = await fitted(4, seed);
    const planted = model.topics.map(({ index }) => [
      ...new Set(model.terms(index, 15).map(({ term }) => plantedTopicOf(term))),
    ]);
    expect(planted.sort()).toEqual([[0], [1], [2], [3]]);
  });

  test('has a held-out perplexity that is the unigram one for one topic, and falls towards the true number', async () => {
    const unseen = plantedTexts({ seed: 2 });
    const [one, two, four] = await Promise.all(
      [1, 2, 4].map(async (topics) => (await (await fitted(topics)).score(unseen))[0].value),
    );
    const frequencies = texts
      .join(' ')
      .split(' ')
      .reduce((all, word) => all.set(word, (all.get(word) ?? 0) + 1 / 8000), new Map());
    const unigram = Math.exp(
      -unseen
        .join(' ')
        .split(' ')
        .reduce((sum, word) => sum + Math.log(frequencies.get(word)) / 8000, 0),
    );
    expect(one / unigram).toBeCloseTo(1, 1);
    expect(two).toBeLessThan(one);
    expect(four).toBeLessThan(two);
  });
});

describe('the host', () => {
  const fitWith = (changes) =>
    fit(texts, { algorithm: { odd: { topics: 2 } } }, { plugins: [{ ...plsa, name: 'odd', ...changes }] });

  test.each([
    ['throws', { fit: () => Promise.reject(new Error('out of ideas')) }, /odd failed: out of ideas/],
    ['reports NaN', { fit: (_, __, { report }) => report({ logLikelihood: NaN }) }, /NaN at iteration 1/],
    [
      'returns NaN',
      { factors: (state) => ({ ...state, strengths: Float64Array.of(NaN, 1) }) },
      /NaN among its strengths/,
    ],
    [
      'returns the wrong shape',
      { factors: (state) => ({ ...state, terms: state.documents }) },
      /term factors that are not/,
    ],
  ])('fails a fit whose plugin %s', async (_, changes, message) => {
    await expect(fitWith(changes)).rejects.toMatchObject({
      code: 'PLUGIN_FAILED',
      message: expect.stringMatching(message),
    });
  });

  test('refuses a fit that cannot have its memory, before it starts', async () => {
    const fitting = fitWith({ memory: () => 2 ** 40, fit: lsa.fit });
    await expect(fitting).rejects.toMatchObject({
      code: 'OUT_OF_MEMORY',
      message: expect.stringContaining('1024.0 GB'),
    });
  });
});
