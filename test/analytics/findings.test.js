import { DocumentAnalytics, fit, htmlReport, reconstructedTerms } from 'latentql';
import nmf from '../../examples/nmf-plugin.js';
import { nineTitles, plantedTexts, plantedTopicOf, pretokenized } from '../support/corpora.js';
import { expectClose } from '../support/plugins.js';

const fitted = (texts, plugin, topics, more) =>
  fit(texts, { algorithm: { [plugin]: { topics } }, ...more }, { threads: 1 });
const topicOf = (model, planted) =>
  model.topics.find(({ index }) => plantedTopicOf(model.terms(index, 1)[0].term) === planted).index;

test("the nine titles are rebuilt at rank 2 as in Deerwester et al.'s example", async () => {
  const model = await fitted(nineTitles, 'lsa', 2, { pipeline: pretokenized });
  const rebuilt = [];
  for (const { vector } of await model.transform(nineTitles))
    rebuilt.push(
      (await reconstructedTerms(model, vector, { terms: ['human', 'trees'] })).map(({ weight }) => weight),
    );
  expectClose(
    rebuilt.map(([human]) => human),
    [0.1621, 0.4005, 0.379, 0.4676, 0.176, -0.0527, -0.1151, -0.1591, -0.0918],
    1e-3,
  );
  expect(rebuilt[8][1]).toBeCloseTo(0.6637, 3);
});

test('amounts that are not probabilities become shares by scaling, not by squaring', async () => {
  const plugin = { ...nmf, capabilities: { probabilistic: false, nonNegative: true } };
  const texts = plantedTexts({ topics: 2, documents: 60, purity: 1 });
  const input = { algorithm: { nmf: { topics: 2 } }, pipeline: pretokenized };
  const model = await fit(texts, input, { plugins: [plugin], threads: 1 });
  const mixed = [0, 2, 4, 6, 8, 10, 1, 3].map((row) => texts[row]).join(' ');
  const { shares } = await (await DocumentAnalytics.of(model, [mixed])).overall();
  expect(shares[topicOf(model, 0)]).toBeCloseTo(0.75, 1);
});

describe('planted topics', () => {
  const texts = plantedTexts({ documents: 240 });
  let model;
  beforeAll(async () => (model = await fitted(texts, 'plsa', 4)));

  test('the rebuilt terms of a text are a distribution that its topic leads', async () => {
    const [{ vector }] = await model.transform(['t2w5 t2w6']);
    const terms = await reconstructedTerms(model, vector, { first: 1000 });
    expect(terms[0].term).toBe('t2w0');
    expect(terms.reduce((total, { weight }) => total + weight, 0)).toBeCloseTo(1, 4);
  });

  test('examples repeat no text, however many copies and near-copies lead the ranking', async () => {
    const pure = Array.from({ length: 80 }, (_, i) => `t1w${(i * i + (i >> 3)) % 25}`).join(' ');
    const copies = Array.from({ length: 300 }, (_, i) =>
      i % 2 ? `${pure} t1w${i % 25}` : pure.toUpperCase(),
    );
    const analytics = await DocumentAnalytics.of(model, [...texts, ...copies]);
    const examples = await analytics.representative(topicOf(model, 1), 4);
    expect(examples.map(({ row }) => row >= texts.length)).toEqual([true, false, false, false]);
  });

  test("a long document's passage is the part that is about the topic", async () => {
    const part = (topic) => [0, 1, 2, 3].map((i) => texts[topic + 4 * i]).join(' ');
    const text = [0, 1, 2].map(part).join('.\n\n');
    const {
      start,
      end,
      text: passage,
    } = await (await DocumentAnalytics.of(model, [text])).passage(0, topicOf(model, 1));
    expect([passage, text.slice(start, end)]).toEqual([`${part(1)}.`, passage]);
  });

  test("a group's terms are those that many of its documents prefer, not one that a single text repeats", async () => {
    const documents = texts.map((text, row) => {
      const side = row % 8 < 4 ? 'left' : 'right';
      const own = text
        .replaceAll(side === 'left' ? /\bt0w3\b/g : /\bt0w4\b/g, '')
        .replaceAll(/\bt0w20\b/g, '');
      return { text: row === 0 ? own + ' t0w20'.repeat(200) : own, metadata: { side } };
    });
    const groups = await (
      await DocumentAnalytics.of(model, documents)
    ).termsByGroup(topicOf(model, 0), { by: 'side' });
    const clear = groups.map(({ group, terms }) => [
      group,
      terms.filter(({ score }) => score > 2).map(({ term }) => term),
    ]);
    expect(Object.fromEntries(clear)).toEqual({ left: ['t0w4'], right: ['t0w3'] });
  });

  test('topics that come late rise, and those that come early fall', async () => {
    const yearOf = (row) =>
      2000 + (row % 4 === 0 ? 10 + ((row >> 2) % 10) : row % 4 === 1 ? (row >> 2) % 10 : (row >> 2) % 20);
    const documents = texts.map((text, row) => ({ text, date: new Date(Date.UTC(yearOf(row), 0)) }));
    const { rising, falling } = await (await DocumentAnalytics.of(model, documents)).trends();
    expect([rising, falling].map((effects) => effects.map(({ topic }) => topic))).toEqual([
      [topicOf(model, 0)],
      [topicOf(model, 1)],
    ]);
    expect(await (await DocumentAnalytics.of(model, texts)).trends()).toEqual({ rising: [], falling: [] });
  });

  test("users' text stays text in a report, which loads and runs nothing", async () => {
    const attack = '</title></blockquote><script>alert(1)</script><img src=x>"';
    const documents = texts.map((text, row) => ({
      title: attack,
      text: `${text} ${attack}`,
      date: row * 1e9,
      metadata: { [attack]: attack + (row % 2) },
    }));
    const analytics = await DocumentAnalytics.of(model.withLabels({ 0: attack }), documents);
    const page = await htmlReport(analytics, { title: attack, effects: { of: attack } });
    expect(page).not.toMatch(/<script|<img|<link|https?:|NaN|undefined/);
    expect(page.match(/<section/g)).toHaveLength(4);
    for (const part of [
      '&lt;script&gt;alert(1)',
      'Effects of',
      'class="time"',
      model.settings.version,
      '&quot;seed&quot;',
    ])
      expect(page).toContain(part);
  });
});

describe.each([
  ['lda', 40],
  ['lsa', 40],
  ['plsa', 6],
])('emerging topics under %s, in texts of %i words', (plugin, length) => {
  const about = (topics, seed, documents) =>
    plantedTexts({ topics: 6, documents, length, seed, purity: 1, words: 60 }).filter((_, row) =>
      topics.includes(row % 6),
    );
  const older = about([0, 1, 2, 3], 1, 600);
  let emerging;
  beforeAll(async () => {
    const model = await fitted(older, plugin, 4);
    emerging = async (newer) =>
      (await DocumentAnalytics.of(model, [...older, ...newer])).emergingTopics(older.length);
  });

  test('more of the same is no news, nor is more of one topic, nor one text sent many times', async () => {
    expect(await emerging([])).toEqual([]);
    expect(await emerging(about([0, 1, 2, 3], 2, 300))).toEqual([]);
    expect(await emerging(about([2], 3, 900))).toEqual([]);
    expect(await emerging(Array(40).fill(about([5], 4, 6)[0]))).toEqual([]);
  });

  test('two new subjects among known ones are found apart', async () => {
    const found = await emerging(about([0, 1, 2, 3, 4, 5], 5, 360));
    expect(
      found
        .map(({ terms }) => [...new Set(terms.slice(0, 10).map(({ term }) => plantedTopicOf(term)))])
        .sort(),
    ).toEqual([[4], [5]]);
    for (const { documentCount } of found) expect(Math.abs(documentCount - 60)).toBeLessThanOrEqual(6);
  });
});
