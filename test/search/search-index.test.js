import fc from 'fast-check';
import { fit } from 'latentql';
import { SearchIndex } from '#dist/search/search-index';
import nmf from '../../examples/nmf-plugin.js';
import { plantedTexts, plantedWord, pretokenized } from '../support/corpora.js';
import { themedDocuments, themeOf } from './texts.js';

const documents = [
  ...themedDocuments(),
  { key: 'rare', text: 'A loaf for the quokka.' },
  { key: 'empty', text: 'the' },
];
const keysOf = (hits) => hits.map(({ key }) => key);
const scored = (hits) => hits.map(({ key, score }) => [key, score]);

async function indexed(algorithm, list = documents, pipeline) {
  const texts = list.map(({ text }) => text);
  return SearchIndex.build(await fit(texts, { algorithm, pipeline }, { threads: 1, plugins: [nmf] }), list);
}

describe.each([
  ['lsa', { lsa: { topics: 5 } }],
  ['plsa', { plsa: { topics: 5 } }],
  ['lda', { lda: { topics: 5 } }],
  // With so many more topics than themes, learned priors would give each text a topic of its own.
  ['lda with sparse points', { lda: { topics: 40, start: 'RANDOM', optimizePriors: false } }],
  ["a stranger's plugin", { nmf: { topics: 5 } }],
])('with %s', (_, algorithm) => {
  let index;
  beforeAll(async () => (index = await indexed(algorithm)));

  test('a query finds documents that use only its synonyms', async () => {
    const themes = keysOf(await index.search('mobile phone', { first: 40 })).map(themeOf);
    expect(themes.slice(0, 10)).toEqual(Array(10).fill('mobile'));
    expect(themes.filter((theme) => theme === 'cellular').length).toBeGreaterThanOrEqual(16);
    expect(await index.search('mobile phone', { first: 40, method: 'BM25' })).toHaveLength(20);
  });

  test('a word that the vocabulary pruned is found, and outweighs the topics', async () => {
    expect(index.model.vectorizer.columnOf('quokka')).toBe(-1);
    expect((await index.search('quokka'))[0].key).toBe('rare');
    expect(keysOf(await index.search('quokka compost', { first: 3 }))).toContain('rare');
    expect((await index.search('quokka', { method: 'MODEL' }))[0].key).toBe('rare');
  });

  test('the model alone ranks by the cosine that it reports', async () => {
    const hits = await index.search('butter dough', { method: 'MODEL', first: 200 });
    expect(keysOf(hits)).not.toContain('empty');
    for (const hit of hits) expect(hit.score).toBeCloseTo(hit.topicScore, 3);
  });

  test('a query with no known word finds nothing', async () => {
    for (const query of ['', 'the of', 'zyzzyva']) expect(await index.search(query)).toEqual([]);
  });
});

test('LSA scores are the cosines of the mixtures, scaled by the strengths', async () => {
  const index = await indexed({ lsa: { topics: 6 } });
  const scaled = async (text) =>
    (await index.model.transform([text]))[0].vector.map((value, k) => value * index.model.topics[k].strength);
  const query = await scaled('android battery');
  for (const { key, score } of await index.search('android battery', { method: 'MODEL', first: 60 })) {
    const vector = await scaled(documents.find((document) => document.key === key).text);
    const product = vector.reduce((sum, value, k) => sum + value * query[k], 0);
    expect(score).toBeCloseTo(product / Math.hypot(...vector) / Math.hypot(...query), 3);
  }
});

test('pages join up, and a filter changes no score', async () => {
  const index = await indexed({ lsa: { topics: 5 } });
  const all = scored(await index.search('battery jb', { first: 200 }));
  const pages = [0, 50, 100].map((offset) => index.search('battery jb', { first: 50, offset }));
  expect(scored((await Promise.all(pages)).flat())).toEqual(all);
  const among = ['garden-3', 'nobody', 'mobile-1', 'mobile-1', 'empty'];
  expect(scored(await index.search('battery jb', { among }))).toEqual(
    all.filter(([key]) => among.includes(key)),
  );
});

test('a hit says why it matched', async () => {
  const index = await indexed({ lsa: { topics: 5 } });
  const [direct] = await index.search('Mobile phones');
  expect(direct.terms().map(({ term }) => term)).toEqual(['mobile', 'phones']);
  expect(direct.keywordScore).toBeCloseTo(
    (await index.search('Mobile phones', { method: 'BM25' }))[0].score,
    4,
  );

  const [indirect] = await index.search('mobile phone', { among: ['cellular-0'] });
  expect(indirect.terms()).toEqual([]);
  expect(indirect.relatedTerms(20).map(({ term }) => term)).toContain('cellular');
  expect(index.model.terms(indirect.topics()[0].index).map(({ term }) => term)).toContain('battery');

  const { text, highlights } = direct.snippet(
    `${'Lorem ipsum. '.repeat(40)}My <b>phone</b> is mobile. The end is far`,
    50,
  );
  expect(highlights.map(({ start, end }) => text.slice(start, end))).toEqual(['phone', 'mobile']);
});

test('a snippet is a passage of the text, of at most the length asked for', async () => {
  const [hit] = await (await indexed({ lsa: { topics: 5 } })).search('phone 手机');
  const piece = fc.constantFrom('phone', ' ', ' ', 'other', '手机', '。', '😀', '.'.repeat(30));
  const texts = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
  const property = fc.property(texts, fc.integer({ min: 1, max: 80 }), (whole, length) => {
    const { text, start, highlights } = hit.snippet(whole, length);
    expect(text).toBe(whole.slice(start, start + text.length));
    expect(text.length).toBeLessThanOrEqual(length);
    for (const mark of highlights) expect(text.slice(mark.start, mark.end)).toMatch(/^(phone|手机)$/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

function referenceBm25(corpus, query) {
  const lists = [...corpus].map(([key, text]) => [key, text.split(' ').filter(Boolean)]);
  const average = lists.reduce((sum, [, words]) => sum + words.length, 0) / lists.length;
  const part = (word, words) => {
    const spread = lists.filter(([, other]) => other.includes(word)).length;
    const count = words.filter((other) => other === word).length;
    const rarity = Math.log(1 + (lists.length - spread + 0.5) / (spread + 0.5));
    return (rarity * count * 2.2) / (count + 1.2 * (0.25 + (0.75 * words.length) / average));
  };
  const scores = lists.map(([key, words]) => [key, query.reduce((sum, word) => sum + part(word, words), 0)]);
  return new Map(scores.filter(([, score]) => score > 0));
}

test.each([4, 40])('after any changes, %i topics score as if all had come at once', async (topics) => {
  const start = plantedTexts({ documents: 12, length: 20 }).map((text, key) => ({ key, text }));
  const { model } = await indexed({ lda: { topics } }, start, pretokenized);
  const word = fc.constantFrom(plantedWord(0, 0), plantedWord(0, 1), plantedWord(1, 0), 'new', 'newer');
  const text = fc.array(word, { maxLength: 5 }).map((words) => words.join(' '));
  const change = fc.record({
    deleted: fc.array(fc.nat(19), { maxLength: 6 }),
    added: fc.array(fc.record({ key: fc.nat(19), text }), { maxLength: 4 }),
  });
  const query = [plantedWord(0, 0), 'new', 'new'];
  const property = fc.asyncProperty(fc.array(change, { maxLength: 8 }), async (changes) => {
    const [stepwise, atOnce] = [await SearchIndex.build(model, start), await SearchIndex.build(model, start)];
    const corpus = new Map(start.map(({ key, text }) => [key, text]));
    for (const { deleted, added } of changes) {
      await Promise.all([stepwise.delete(deleted), stepwise.put(added)]);
      for (const key of deleted) corpus.delete(key);
      for (const { key, text } of added) corpus.set(key, text);
    }
    await atOnce.delete(start.map(({ key }) => key));
    await atOnce.put([...corpus].map(([key, text]) => ({ key, text })));

    const expected = referenceBm25(corpus, query);
    const hits = await stepwise.search(query.join(' '), { method: 'BM25', first: 99 });
    expect([stepwise.size, hits.length]).toEqual([corpus.size, expected.size]);
    for (const { key, score } of hits) expect(score).toBeCloseTo(expected.get(key), 4);
    const blended = async (index) => scored(await index.search(query.join(' '), { first: 99 }));
    expect(await blended(stepwise)).toEqual(await blended(atOnce));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('threads change no score', async () => {
  const texts = plantedTexts({ documents: 132_000, length: 3 });
  const model = await fit(texts.slice(0, 500), { algorithm: { lsa: { topics: 4 } } }, { threads: 1 });
  const list = texts.map((text, key) => ({ key, text }));
  const index = await SearchIndex.build(model, list, { threads: 2 });
  const shared = scored(await index.search(texts.at(-1), { first: 50 }));
  index.close();
  expect(scored(await index.search(texts.at(-1), { first: 50 }))).toEqual(shared);
  expect(shared.map(([key]) => key)).toContain(texts.length - 1);
});

test('bad input is refused by name', async () => {
  const index = await indexed({ lsa: { topics: 5 } });
  await expect(index.search('phone', { first: -1 })).rejects.toThrow('options.first is -1');
  await expect(index.search(7)).rejects.toThrow('query is 7');
  await expect(index.search('x'.repeat(100_001))).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  await expect(index.put([{ key: 'a' }])).rejects.toThrow('documents[0].text');
  expect(index.size).toBe(documents.length);
});
