import { Reader } from '#dist/linguistics/reader';

test('a reader keeps only the lists that are asked for, and they are those of a full reading', async () => {
  const text = 'Microsoft acquired GitHub. Maria loves the deal. 服务非常好。';
  const full = await new Reader().annotate(text);
  expect(await new Reader().annotate(text, ['facts'])).toEqual({
    tokens: [],
    entities: [],
    facts: full.facts,
    keywords: [],
    senses: [],
    sentiment: { ...full.sentiment, words: [], sentences: [] },
  });
  expect(full.facts).toHaveLength(1);
});

test('lists past the limit are refused, while the sentiment of the same text is not', async () => {
  const reader = new Reader({ maxItems: 10 });
  const text = 'A good day. '.repeat(20);
  await expect(reader.annotate(text, ['tokens'])).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' });
  expect((await reader.annotate(text, [])).sentiment.score).toBe(60);
});

test('the largest set of patterns finds its one fact', async () => {
  const patterns = Array.from({ length: 200 }, (_, i) => {
    const verbs = Array.from({ length: 90 }, (_, j) => `zq${i}x${j}`);
    return { kind: 'EVENT', name: `p${i}`, pattern: `who:ENTITY ${verbs.join('|')}` };
  });
  const { facts } = await new Reader({ rules: { patterns } }).annotate('Then Google zq7x89 again.');
  expect(facts.map(({ name }) => name)).toEqual(['p7']);
});
