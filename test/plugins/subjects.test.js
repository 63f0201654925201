/** What a user who tunes nothing gets on short texts. */
import fc from 'fast-check';
import { fit, TopicModel } from 'latentql';
import { kMeans, toUnitRows } from '#dist/math/k-means';
import { dot, rowOf } from '#dist/math/matrix';
import { seededRandom } from '#dist/math/random';
import { plantedAnswers, plantedTopicOf, plantedWord } from '../support/corpora.js';

const one = { threads: 1 };
const shares = [0.5, 0.25, 0.13, 0.08, 0.04];
const { texts } = plantedAnswers({ shares });

async function prevalence(model, on) {
  const totals = Array(model.topicCount).fill(0);
  for (const { vector } of await model.transform(on, one))
    vector.forEach((weight, k) => (totals[k] += weight));
  return totals.map((total) => total / on.length);
}

const subjectOf = (model, topic) =>
  model
    .terms(topic, 10)
    .map(({ term }) => plantedTopicOf(term))
    .find((subject) => subject !== 99);

describe.each(['lda', 'clusters'])('%s', (plugin) => {
  test.each([1, 2])('finds subjects of 50% to 4%, each with its share, from the seed %i', async (seed) => {
    const model = await fit(texts, { algorithm: { [plugin]: { topics: 5, seed } } }, one);
    const found = await prevalence(model, texts);
    expect(found.map((_, k) => subjectOf(model, k)).sort()).toEqual([0, 1, 2, 3, 4]);
    found.forEach((share, k) => expect(Math.abs(share - shares[subjectOf(model, k)])).toBeLessThan(0.03));
  });

  test('gives texts that share no word with the others wholly to their own topic', async () => {
    const apart = plantedAnswers({ shares: [0.5, 0.5], documents: 200, words: 4, filler: 0 }).texts;
    const model = await fit(apart, { algorithm: { [plugin]: { topics: 2 } } }, one);
    expect(Math.max(...(await prevalence(model, apart.slice(0, 100))))).toBeGreaterThan(0.97);
  });

  test('keeps seeded topics of any size on their subjects, beside free ones', async () => {
    const seedTopics = [4, 0].map((subject) => ({
      words: [plantedWord(subject, 3)],
      label: `About ${subject}`,
    }));
    const model = await fit(texts, { algorithm: { [plugin]: {} }, seedTopics }, one);
    const [small, large] = await prevalence(model, texts);
    expect(model.topics.slice(0, 2).map(({ label }) => label)).toEqual(['About 4', 'About 0']);
    expect(model.topicCount).toBe(5);
    expect(Math.abs(small - 0.04)).toBeLessThan(0.02);
    expect(Math.abs(large - 0.5)).toBeLessThan(0.03);
  });
});

test('a seeded topic that has to take in other subjects loses its label, with a warning', async () => {
  const seedTopics = [3, 4].map((subject) => ({
    words: [plantedWord(subject, 0)],
    label: `About ${subject}`,
  }));
  const model = await fit(texts, { algorithm: { lda: { topics: 2 } }, seedTopics }, one);
  const drifted = model.report.warnings.filter(({ code }) => code === 'SEEDS_DRIFTED');
  expect(drifted).not.toEqual([]);
  for (const { topic } of drifted) expect(model.topics[topic].label).toBe(model.topics[topic].automaticLabel);
});

test.each([
  [3, 300],
  [3, 6000],
  [24, 2400],
])('the count is that of %i subjects in %i texts', async (subjects, documents) => {
  const planted = plantedAnswers({ shares: Array(subjects).fill(1 / subjects), documents });
  expect((await fit(planted.texts, { algorithm: { clusters: {} } }, one)).topicCount).toBe(subjects);
});

test('a prior that is given is kept, and others are learned', async () => {
  const alphaOf = async (options) =>
    (await fit(texts.slice(600), { algorithm: { lda: { topics: 5, ...options } } }, one)).data.state.alpha;
  expect([...(await alphaOf({ alpha: 0.3 }))]).toEqual(Array(5).fill(0.3));
  expect([...(await alphaOf({ optimizePriors: false }))]).toEqual(Array(5).fill(1));
  expect(new Set(await alphaOf({})).size).toBe(5);
});

test('clusters give a text about two subjects to both', async () => {
  const even = plantedAnswers({ shares: [0.25, 0.25, 0.25, 0.25] }).texts;
  const model = await fit(even, { algorithm: { clusters: { topics: 4 } } }, one);
  const [{ vector }] = await model.transform([`${plantedWord(1, 0)} ${plantedWord(2, 0)}`], one);
  const subjects = model.topics
    .filter(({ index }) => vector[index] > 0.15)
    .map(({ index }) => subjectOf(model, index));
  expect(subjects.sort()).toEqual([1, 2]);
});

test('any few texts give every guided plugin a model whose mixtures sum to 1', async () => {
  const text = fc.array(fc.integer({ min: 0, max: 7 }), { minLength: 1, maxLength: 5 });
  const corpus = fc.array(
    text.map((ranks) => ranks.map((rank) => plantedWord(0, rank)).join(' ')),
    { minLength: 1, maxLength: 20 },
  );
  const property = fc.asyncProperty(
    corpus,
    fc.constantFrom('lda', 'plsa', 'clusters'),
    fc.nat(8),
    async (few, plugin, wanted) => {
      const topics = Math.min(wanted, new Set(few.join(' ').split(' ')).size) || undefined;
      const model = await fit(few, { algorithm: { [plugin]: { topics } } }, one);
      for (const { vector } of await model.transform(few, one))
        expect(vector.reduce((a, b) => a + b)).toBeCloseTo(1, 3);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('k-means ends with every point at its nearest centre, and leaves out points of zeros', async () => {
  const random = seededRandom(3);
  const values = Float32Array.from({ length: 200 * 7 }, (_, i) => (i < 7 ? 0 : random() - 0.5));
  const points = toUnitRows({ rows: 200, columns: 7, values });
  const { labels, sums } = await kMeans(points, 6, { rounds: 100 });
  const centres = toUnitRows(sums);
  const nearest = Array.from({ length: 200 }, (_, row) => {
    const cosines = Array.from({ length: 6 }, (_, k) => dot(rowOf(points, row), rowOf(centres, k)));
    return row === 0 ? -1 : cosines.indexOf(Math.max(...cosines));
  });
  expect([...labels]).toEqual(nearest);
});

describe.each(['lsa', 'plsa', 'lda', 'clusters'])('similar terms under %s', (plugin) => {
  // Within one subject, "tea" always comes with "kettle", and "coffee" with "grinder".
  const pairs = ['tea kettle', 'coffee grinder'];
  const paired = texts.map((text, i) => (i < 750 && i % 10 < 2 ? `${text} ${pairs[i % 10]}` : text));
  let model;
  beforeAll(async () => (model = await fit(paired, { algorithm: { [plugin]: { topics: 5 } } }, one)));

  test('lead with the term that keeps its company, by the NPMI that the corpus gives', async () => {
    const [first, ...others] = await TopicModel.load(model.save()).similarTerms('tea', 5);
    const [{ score: cosine }] = (await model.similarTerms('tea', 500, 'COSINE')).filter(
      ({ term }) => term === 'kettle',
    );
    const trust = 75 / (75 + 8);
    expect(first.term).toBe('kettle');
    expect(first.score).toBeCloseTo(0.9 * trust + 0.1 * trust * cosine, 4);
    expect(others.map(({ term }) => term)).not.toContain('grinder');
  });

  test('are not given for the known part of a query', async () => {
    await expect(model.similarTerms('tea zorgs')).rejects.toMatchObject({
      code: 'UNKNOWN_TERM',
      message: expect.stringContaining('only "tea"'),
    });
  });
});
