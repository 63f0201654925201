import fc from 'fast-check';
import { fit, seededRandom } from 'latentql';
import { wardMerges } from '#dist/analytics/hierarchy';
import { TopicAnalytics } from '#dist/analytics/topic-analytics';
import { ColumnLeaders } from '#dist/math/column-leaders';
import nmf from '../../examples/nmf-plugin.js';
import { plantedTexts, plantedTopicOf, plantedWord } from '../support/corpora.js';
import { expectClose, grid, toRows } from '../support/plugins.js';

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const fitted = (plugin, texts, topics) =>
  fit(texts, { algorithm: { [plugin]: { topics } } }, { threads: 1, plugins: [nmf] });

test('column leaders are the head of a stable sort', () => {
  const rows = fc.array(fc.tuple(fc.integer({ min: -4, max: 4 }), fc.integer({ min: -99, max: 99 })), {
    minLength: 1,
    maxLength: 60,
    size: 'max',
  });
  const property = fc.property(rows, fc.integer({ min: 1, max: 20 }), (rows, count) => {
    const search = new ColumnLeaders(Int32Array.of(0, 1), Math.min(count, rows.length));
    rows.forEach((row, i) => search.offer(i, Float32Array.from(row), 0));
    search.finish().forEach((leaders, c) => {
      const sorted = [...rows.keys()].sort((a, b) => Math.abs(rows[b][c]) - Math.abs(rows[a][c]));
      expect(leaders.rows).toEqual(sorted.slice(0, count));
    });
  });
  fc.assert(property, { seed: 1 });
});

describe.each(['lda', 'plsa', 'lsa', 'nmf'])('the terms of %s', (plugin) => {
  const texts = plantedTexts({ words: 250, documents: 300, length: 60 }).map(
    (text) => `${text} common common`,
  );
  let analytics, shares, overall;
  beforeAll(async () => {
    const model = await fitted(plugin, texts, 4);
    analytics = await TopicAnalytics.of(model);
    const { terms, documents, strengths } = model.factors;
    const column = (matrix, k) => toRows(matrix).map((row) => (model.probabilistic ? row[k] : row[k] ** 2));
    const masses = [0, 1, 2, 3].map((k) =>
      model.probabilistic
        ? strengths[k]
        : strengths[k] ** 2 * total(column(terms, k)) * total(column(documents, k)),
    );
    shares = masses.map((_, k) => column(terms, k)).map((row) => row.map((value) => value / total(row)));
    overall = shares[0].map((_, w) => total(masses.map((mass, k) => mass * shares[k][w])) / total(masses));
  });

  const ecdf = (values) =>
    values.map((value) => values.filter((other) => other <= value).length / values.length);
  const frex = (weight) => (k) => {
    const frequency = ecdf(shares[k]);
    const exclusivity = ecdf(shares[k].map((share, w) => share / total(shares.map((row) => row[w]))));
    return frequency.map((f, w) => 1 / (weight / exclusivity[w] + (1 - weight) / f));
  };
  const relevance = (lambda) => (k) =>
    shares[k].map((p, w) => lambda * Math.log(p) + (1 - lambda) * Math.log(p / overall[w]));

  test.each([
    [{}, (k) => shares[k], 1e-5],
    [{ ranking: 'LIFT' }, (k) => shares[k].map((p, w) => p / overall[w]), 1e-4],
    [{ ranking: 'RELEVANCE' }, relevance(0.6), 1e-5],
    [{ ranking: 'RELEVANCE', lambda: 0.2, first: 40 }, relevance(0.2), 1e-5],
    // Rounding can part two terms that tie, which moves a quantile by one term.
    [{ ranking: 'FREX' }, frex(0.5), 5e-3],
    [{ ranking: 'FREX', exclusivity: 0.02 }, frex(0.02), 5e-3],
  ])('are ranked as the definition has it with %j', async (options, scoresOf, tolerance) => {
    const { words } = analytics.model.data.vocabulary;
    for (const topic of [0, 3]) {
      const scores = scoresOf(topic);
      const ranked = await analytics.terms(topic, options);
      const actual = ranked.map(({ score }) => score);
      const best = scores.filter(Number.isFinite).sort((a, b) => b - a);
      expectClose(actual, best.slice(0, options.first ?? 10), tolerance);
      expectClose(actual, ranked.map(({ term }) => scores[words.indexOf(term)]), tolerance); // prettier-ignore
    }
  });
});

describe('topics planted in pairs that share words', () => {
  const random = seededRandom(3);
  const texts = plantedTexts({ topics: 6, documents: 360, purity: 1 }).map((text, i) => {
    const shared = grid(1, 15, () => plantedWord(10 + ((i % 6) >> 1), Math.floor(20 * random())))[0];
    return `${text} ${shared.join(' ')}`;
  });
  let analytics, siblingOf;
  beforeAll(async () => {
    const model = await fitted('lda', texts, 6);
    analytics = await TopicAnalytics.of(model);
    const planted = model.topics.map(({ index }) => plantedTopicOf(model.terms(index, 1)[0].term));
    siblingOf = planted.map((topic) => planted.indexOf(topic ^ 1));
  });

  test('are each other’s most related, by the Bhattacharyya coefficient', async () => {
    const rows = toRows(analytics.model.factors.terms);
    for (const [topic, sibling] of siblingOf.entries()) {
      const [{ index, similarity }] = await analytics.related(topic);
      expect(index).toBe(sibling);
      expect(similarity).toBeCloseTo(total(rows.map((row) => Math.sqrt(row[topic] * row[sibling]))), 4);
    }
  });

  test('merge first in the hierarchy, whose root holds everything', async () => {
    const nodes = await analytics.hierarchy();
    expect(nodes).toHaveLength(11);
    for (const { children } of nodes.slice(6, 9)) expect(siblingOf[children[0]]).toBe(children[1]);
    for (const { index, children } of nodes)
      for (const child of children) expect(nodes[child].parent).toBe(index);
    expect(nodes[10]).toMatchObject({ parent: null, share: expect.closeTo(1) });
    expect(nodes[10].topics.toSorted()).toEqual([0, 1, 2, 3, 4, 5]);
  });

  test('are neighbours on the map', async () => {
    const points = await analytics.map();
    points.forEach(({ x, y }, topic) => {
      const distances = points.map((p, other) => (other === topic ? Infinity : Math.hypot(p.x - x, p.y - y)));
      expect(distances.indexOf(Math.min(...distances))).toBe(siblingOf[topic]);
      expect(Math.max(Math.abs(x), Math.abs(y))).toBeLessThanOrEqual(1);
    });
  });

  test('refuse a topic or a setting out of range', async () => {
    await expect(analytics.terms(6)).rejects.toThrow('There is no topic 6');
    await expect(analytics.terms(0, { lambda: 2 })).rejects.toThrow('terms.lambda is 2');
  });
});

test.each([1, 2, 3])('a model of %i topics has a hierarchy and a map', async (topics) => {
  const analytics = await TopicAnalytics.of(await fitted('plsa', plantedTexts(), topics));
  expect(await analytics.hierarchy()).toHaveLength(2 * topics - 1);
  expect(await analytics.related(0)).toHaveLength(topics - 1);
  const points = await analytics.map();
  expect(new Set(points.filter(({ x, y }) => Number.isFinite(x + y)).map(JSON.stringify)).size).toBe(topics);
});

test("Ward's merges are those that add least to the squared error", async () => {
  const random = seededRandom(5);
  const points = grid(25, 6, random).map((row) => row.map((value) => value / Math.hypot(...row)));
  const cosines = grid(25, 25, (a, b) => total(points[a].map((value, i) => value * points[b][i])));
  const merges = await wardMerges({ rows: 25, columns: 25, values: Float32Array.from(cosines.flat()) });

  const error = (rows) =>
    total(rows.flatMap((row) => row.map((v, i) => (v - total(rows.map((r) => r[i])) / rows.length) ** 2)));
  const clusters = new Map(points.map((point, i) => [i, [point]]));
  merges.forEach(({ children, distance }, step) => {
    const pairs = [...clusters].flatMap(([a, x]) =>
      [...clusters].flatMap(([b, y]) =>
        a < b ? { a, b, cost: error([...x, ...y]) - error(x) - error(y) } : [],
      ),
    );
    const [{ a, b, cost }] = pairs.sort((x, y) => x.cost - y.cost);
    expect([children, distance]).toEqual([[a, b], expect.closeTo(Math.sqrt(cost), 4)]);
    clusters.set(25 + step, [...clusters.get(a), ...clusters.get(b)]);
    for (const child of children) clusters.delete(child);
  });
});
