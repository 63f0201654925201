import { fit } from 'latentql';
import { DocumentAnalytics } from '#dist/analytics/document-analytics';
import { ldavisJson } from '#dist/analytics/ldavis';
import { plantedTexts, plantedTopicOf } from '../support/corpora.js';
import { expectClose } from '../support/plugins.js';

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const mean = (values) => total(values) / values.length;
const texts = [...plantedTexts({ documents: 300 }), 'the of and'];
const fitted = (plugin) => fit(texts, { algorithm: { [plugin]: { topics: 4 } } }, { threads: 1 });

describe.each(['lda', 'plsa', 'lsa'])('documents under %s', (plugin) => {
  let model, analytics, shares;
  beforeAll(async () => {
    model = await fitted(plugin);
    analytics = await DocumentAnalytics.of(model, texts);
    shares = (await model.transform(texts.slice(0, -1))).map(({ vector }) => {
      const parts = [...vector].map((x, k) =>
        model.probabilistic ? x : (x * model.topics[k].strength) ** 2,
      );
      return parts.map((part) => part / total(parts));
    });
  });

  test('prevalence is the mean share, over the documents that have topics', async () => {
    const [some, none] = await analytics.prevalence([[3, 4, 9, 300], [300]]);
    expect(some.documents).toBe(3);
    const expected = model.topics.map(({ index }) => mean([3, 4, 9].map((row) => shares[row][index])));
    expectClose(some.shares, expected, 1e-5);
    expect([none.documents, total(none.shares)]).toEqual([0, 0]);
  });

  test("correlated topics are ordered by Pearson's r", async () => {
    const centred = (k) => shares.map((row) => row[k] - mean(shares.map((other) => other[k])));
    const r = (x, y) => total(x.map((value, i) => value * y[i])) / Math.hypot(...x) / Math.hypot(...y);
    const expected = [0, 2, 3].map((index) => ({ index, r: r(centred(1), centred(index)) }));
    expect(await analytics.correlated(1)).toEqual(
      expected.sort((a, b) => b.r - a.r).map(({ index, r }) => ({ index, similarity: expect.closeTo(r, 4) })),
    );
  });

  test('the map puts documents of one planted topic together, wherever the sample ends', async () => {
    const points = await analytics.map();
    expect(points.map(({ row }) => row)).toEqual([...shares.keys()]);
    for (const { row, x, y } of points) {
      const distances = points.map((p) => (p.row === row ? Infinity : Math.hypot(p.x - x, p.y - y)));
      expect(distances.indexOf(Math.min(...distances)) % 4).toBe(row % 4);
      expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThanOrEqual(1);
    }
    const few = await (await DocumentAnalytics.of(model, texts)).map(10, (row) => row % 2 === 0);
    expect(few.map(({ row }) => row % 2)).toEqual(Array(10).fill(0));
    expect(few).toEqual(few.map(({ row }) => points[row]));
  });
});

test.each([[[]], [['the']], [['t0w0']], [Array(5).fill('t0w0')], [Array(200).fill('t0w0')]])(
  'a map of few or equal documents is finite (%#)',
  async (few) => {
    const points = await (await DocumentAnalytics.of(await fitted('plsa'), few)).map();
    expect(points.filter(({ x, y }) => Number.isFinite(x + y))).toHaveLength(
      few.filter((t) => t !== 'the').length,
    );
  },
);

test('each token has its place in the text and the topic that it was planted in', async () => {
  const model = await fitted('lda');
  const text = '😀 The T0W1, t2w0 and zebra t2w3';
  const tokens = await model.tokens(text);
  expect(tokens.map(({ start, end }) => text.slice(start, end))).toEqual(tokens.map((token) => token.text));
  expect(tokens.map(({ term }) => term)).toEqual([null, 't0w1', 't2w0', null, null, 't2w3']);
  const planted = ({ topic }) => (topic === null ? null : plantedTopicOf(model.terms(topic, 1)[0].term));
  expect(tokens.map(planted)).toEqual([null, 0, 2, null, null, 2]);
  expect(tokens[1].probability).toBeGreaterThan(0.99);
});

test.each(['lda', 'plsa'])(
  'the pyLDAvis arrays of %s are distributions of the right shapes',
  async (plugin) => {
    const model = await fitted(plugin);
    const arrays = JSON.parse([...ldavisJson(model)].join(''));
    expect(arrays.doc_lengths).toEqual(Array(300).fill(40));
    expectClose(arrays.doc_topic_dists.map(total), Array(300).fill(1), 1e-5);
    expectClose(arrays.topic_term_dists.map(total), Array(4).fill(1), 1e-5);
    expect(total(arrays.term_frequency)).toBe(300 * 40);
    const [{ term, weight }] = model.terms(2, 1);
    expect(arrays.topic_term_dists[2][arrays.vocab.indexOf(term)]).toBeCloseTo(weight, 5);
  },
);

test('a model of many topics, whose index keeps only the heaviest, still has analytics', async () => {
  const input = { algorithm: { plsa: { topics: 130 } }, stopping: { rule: 'FIXED', maxIterations: 40 } };
  const many = plantedTexts({ documents: 150, words: 60, length: 20 });
  const model = await fit(many, input, { threads: 1 });
  const analytics = await DocumentAnalytics.of(model, many);
  const vectors = (await model.transform(many)).map(({ vector }) => vector);
  const [{ shares }] = await analytics.prevalenceBy(many.map(() => 'all'));
  expectClose(
    shares,
    model.topics.map(({ index }) => mean(vectors.map((vector) => vector[index]))),
    1e-3,
  );
  expect(analytics.ranked(129).documents[0].score).toBe(Math.max(...vectors.map((vector) => vector[129])));
  expect(await analytics.map()).toHaveLength(150);
});
