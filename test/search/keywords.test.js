import fc from 'fast-check';
import { fit, rerank, SearchIndex } from 'latentql';
import { themedDocuments } from './texts.js';

const notes = {
  release: 'Rust 1.75.0 is out, with async functions in traits.',
  older: 'Rust 1.74.1 mends the compiler. Its battery of tests passed.',
  advisory: 'Security advisory CVE-2024-24576: batch files on Windows.',
  other: 'Security advisory CVE-2022-24713 of 2024, security advisory CVE-2024-1234, build 24576.',
  three: 'GPT-3 writes 4 essays',
  four: 'GPT-4 writes 3 essays',
  letter: 'Plots in R, see example.com for error 404',
  bank: 'She works at the Bank of America.',
  river: 'A bank in America, and the America of banks.',
  hamlet: 'To be or not to be',
  chinese: '我们喜欢机器学习的课程',
  scattered: '学习使用这台机器',
};
const documents = [...themedDocuments(), ...Object.entries(notes).map(([key, text]) => ({ key, text }))];
const keysOf = (hits) => hits.map(({ key }) => key);

async function indexed(list, input = {}) {
  const texts = list.map(({ text }) => text);
  const model = await fit(texts, { algorithm: { lsa: { topics: 5 } }, ...input }, { threads: 1 });
  return SearchIndex.build(model, list);
}

let index;
beforeAll(async () => (index = await indexed(documents)));

test.each([
  ['1.75.0', 'release'],
  ['CVE-2024-24576', 'advisory'],
  ['gpt-4', 'four'],
  ['GPT-3', 'three'],
  ['R', 'letter'],
  ['404', 'letter'],
  ['example.com', 'letter'],
])('%s, which topics do not keep, finds its document first', async (query, key) => {
  for (const method of ['BLEND', 'BM25']) expect((await index.search(query, { method }))[0].key).toBe(key);
});

test.each([
  ['"bank of America"', ['bank']],
  ['“Banks in America”', ['river']],
  ['"to be or not to be"', ['hamlet']],
  ['「机器学习」', ['chinese']],
  ['"security advisory" "batch file"', ['advisory']],
  ['"America bank"', []],
  ['"zyzzyva bank"', []],
])('%s finds only the documents with that phrase', async (query, keys) => {
  for (const method of ['BLEND', 'BM25']) {
    expect(keysOf(await index.search(query, { method }))).toEqual(keys);
    expect((await index.summarize(query, { method })).matchCount).toBe(keys.length);
  }
});

test('inches and the quotations of a pasted text are no phrases', async () => {
  expect((await index.search('27" battery or 24" signal')).length).toBe(10);
  const pasted = `${'mobile phone '.repeat(16)} and "zyzzyva signal"`;
  expect((await index.search(pasted)).length).toBe(10);
  expect((await index.summarize(pasted)).ignored).toContainEqual({
    text: '"zyzzyva signal"',
    reason: 'QUOTES_IN_LONG_QUERY',
  });
});

test('after any changes, a phrase finds the texts that contain it', async () => {
  const words = (least, most) =>
    fc
      .array(fc.constantFrom('red', 'wine', 'of', 'the', '7'), { minLength: least, maxLength: most })
      .map((list) => list.join(' '));
  const puts = fc.array(fc.array(fc.record({ key: fc.nat(9), text: words(0, 8) }), { maxLength: 6 }), {
    maxLength: 4,
  });
  const property = fc.asyncProperty(puts, words(1, 3), async (puts, phrase) => {
    const changing = await SearchIndex.build(index.model, []);
    for (const added of puts) await changing.put(added);
    const texts = new Map(puts.flat().map(({ key, text }) => [key, text]));
    const expected = [...texts.keys()].filter((key) => ` ${texts.get(key)} `.includes(` ${phrase} `));
    expect(keysOf(await changing.search(`"${phrase}"`)).sort()).toEqual(expected.sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test('a summary counts the matches, and names what was ignored', async () => {
  const query = 'The Zyzzyva battery 404';
  const matching = documents.filter(({ text }) => /battery|404/i.test(text));
  const ignored = [
    { text: 'The', reason: 'STOP_WORD' },
    { text: 'Zyzzyva', reason: 'NOT_IN_CORPUS' },
  ];
  const { length } = matching;
  expect(await index.summarize(query, { method: 'BM25' })).toEqual({
    matchCount: length,
    rankedCount: length,
    ignored,
  });
  expect(await index.summarize(query)).toEqual({
    matchCount: length,
    rankedCount: (await index.search(query, { first: 999 })).length,
    ignored,
  });
  expect((await index.summarize(query, { method: 'MODEL' })).ignored).toEqual([
    ...ignored,
    { text: '404', reason: 'NOT_IN_MODEL' },
  ]);
  expect((await index.summarize(query, { among: ['letter', 'bank'] })).matchCount).toBe(1);
});

test('the marks of a list or an abbreviation are no keywords', async () => {
  const { terms } = await index.read('Plots, e.g. in R: 1) bars, (b) python 3');
  expect(terms.map(({ word }) => word)).toEqual(['plots', 'r', 'bars', 'python', '3']);
});

test('a word that came after the fit is found, and not called absent', async () => {
  const growing = await indexed(themedDocuments());
  await growing.put([{ key: 'new', text: 'A quokka' }]);
  expect(await growing.summarize('quokka')).toMatchObject({ matchCount: 1, ignored: [] });
});

test('a snippet shows the match far into a long text, and a phrase before its scattered words', async () => {
  const [hit] = await index.search('"bank of America"');
  const filler = 'Nothing of note happened that day. '.repeat(4000);
  const text = `${filler}America has one bank. ${filler}The Bank of America failed. ${filler}`;
  const snippet = hit.snippet(text, 60);
  expect(snippet.text).toContain('Bank of America failed');
  expect(text.startsWith(snippet.text, snippet.start)).toBe(true);
  expect(await hit.pacedSnippet(text, 60)).toEqual(snippet);
});

test("a snippet tells the query's words from related ones", async () => {
  const [hit] = await index.search('mobile phone', { among: ['cellular-0'] });
  const [{ term }] = hit.relatedTerms(1);
  const { highlights } = hit.snippet(`A phone, a ${term}`);
  expect(highlights.map(({ related }) => related)).toEqual([false, true]);
});

test('character n-grams still match a misspelling', async () => {
  const grams = await indexed(documents, { pipeline: { features: 'CHARACTER_NGRAMS' } });
  expect((await grams.search('compilor', { method: 'BM25' }))[0].key).toBe('older');
});

test.each(['BLEND', 'MODEL', 'BM25'])(
  "with the blog paper's phrases, %s finds a part of a phrase",
  async (method) => {
    const results = [
      { text: 'Knead the dough and bake the bread' },
      { text: 'Best mobile phone deals' },
      { text: 'Cheap mobile phone repairs in town' },
    ];
    const ranked = await rerank('mobile phone', results, { method, pipeline: { preset: 'BLOG_PHRASES' } });
    expect(ranked.at(-1).position).toBe(0);
    for (const { score } of ranked.slice(0, 2)) expect(score).toBeGreaterThan(0);
  },
);
