import { fit } from 'latentql';
import { SearchIndex } from '#dist/search/search-index';
import { findSenses } from '#dist/search/senses';
import { themedDocuments, themeOf } from './texts.js';

async function indexed(documents, input) {
  const texts = documents.map(({ text }) => text);
  return SearchIndex.build(await fit(texts, input, { threads: 1 }), documents);
}

describe.each(['lsa', 'plsa', 'lda'])('with %s', (plugin) => {
  let index;
  beforeAll(
    async () => (index = await indexed(themedDocuments(), { algorithm: { [plugin]: { topics: 8 } } })),
  );

  test('"jb" means jailbreaking or Jelly Bean, and a text is told which', async () => {
    const { senses, match } = await findSenses(index, 'JB');
    expect(senses.map(({ share }) => share)).toEqual([0.5, 0.5]);
    for (const [text, theme, word] of [
      ['my iphone has a jb and cydia', 'jailbreak', 'jailbreaking'],
      ['the jb upgrade for my nexus', 'jellybean', 'jelly'],
    ]) {
      const [{ sense }] = await match(text);
      expect(new Set(sense.examples.map(themeOf))).toEqual(new Set([theme]));
      expect(sense.terms.map(({ term }) => term)).toContain(word);
    }
    expect(await match('jb zyzzyva')).toEqual([]);
  });

  test('"mobile phone" has one sense', async () => {
    expect((await findSenses(index, 'mobile phone')).senses).toMatchObject([{ index: 0, share: 1 }]);
  });
});

test('the five documents of table 14 in the blog paper give "jb" its two senses', async () => {
  const terms = ['mobile_phone', 'jb', 'jailbreaking', 'cellular_phone', 'jelly_bean'];
  const table = { d1: '20300', d2: '23052', d3: '30320', d4: '22014', d5: '03230' };
  const documents = Object.entries(table).map(([key, counts]) => ({
    key,
    text: terms.map((term, i) => `${term} `.repeat(counts[i])).join(''),
  }));
  const pipeline = { preset: 'PRETOKENIZED' };
  const index = await indexed(documents, { algorithm: { lsa: { topics: 2 } }, pipeline });
  const { senses } = await findSenses(index, 'jb');
  expect(senses.map(({ examples }) => examples.toSorted())).toEqual([['d2', 'd4'], ['d5']]);
  expect(senses.map(({ terms }) => terms[0].term)).toEqual(['jelly_bean', 'jailbreaking']);
});

test('senses follow the documents, and can be counted out', async () => {
  const documents = themedDocuments();
  const index = await indexed(documents, { algorithm: { lsa: { topics: 8 } } });
  expect((await findSenses(index, 'jb', { count: 1 })).senses).toHaveLength(1);
  expect((await findSenses(index, 'jb', { count: 3 })).senses).toHaveLength(3);
  await index.delete(documents.map(({ key }) => key).filter((key) => themeOf(key) === 'jailbreak'));
  expect((await findSenses(index, 'jb')).senses).toHaveLength(1);
  await expect(findSenses(index, 'cydia')).rejects.toThrow('"cydia" has no senses: no document has it');
  await expect(findSenses(index, 'the')).rejects.toThrow('the pipeline drops it');
});
