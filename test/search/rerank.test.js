import fc from 'fast-check';
import { rerank } from '#dist/search/rerank';
import { themedDocuments, themeOf } from './texts.js';

test.each([undefined, { plsa: { topics: 5 } }])(
  'synonyms rise above the unrelated, with %j',
  async (algorithm) => {
    const ranked = await rerank('mobile phone', themedDocuments().reverse(), { algorithm });
    const themes = ranked.map(({ key }) => themeOf(key));
    expect(themes.slice(0, 40)).toEqual([...Array(20).fill('mobile'), ...Array(20).fill('cellular')]);
  },
);

test('every result comes back once, however few, empty or alike they are', async () => {
  const text = fc
    .array(fc.constantFrom('phone', 'bread', 'the', '手机'), { maxLength: 3 })
    .map((words) => words.join(' '));
  const property = fc.asyncProperty(text, fc.array(fc.record({ text })), async (query, results) => {
    const ranked = await rerank(query, results);
    expect(ranked.map(({ position }) => position).sort((a, b) => a - b)).toEqual([...results.keys()]);
    for (const { position, text, score } of ranked) {
      expect(text).toBe(results[position].text);
      expect(score === null || Number.isFinite(score)).toBe(true);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('titles count, and a query that matches nothing leaves the order as it was', async () => {
  const results = [{ text: 'bread and butter' }, { title: 'Phones', text: 'a review' }];
  expect((await rerank('phone', results))[0].position).toBe(1);
  expect(await rerank('zyzzyva', results)).toMatchObject(
    [0, 1].map((position) => ({ position, score: null })),
  );
});

test('too many results are refused', async () => {
  await expect(rerank('a', Array(2001).fill({ text: 'a' }))).rejects.toThrow(
    'at most 2000 results, but got 2001',
  );
});
