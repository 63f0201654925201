import { fitTagger, scoreTagger, Tagger } from 'latentql';
import { encodeArtifact } from '#dist/artifact';
import { tagMethod } from '#dist/tagging/options';
import { kitchen, tagsOf } from './questions.js';

const ovens = [
  { text: 'Baking a loaf in the oven', tags: ['BAKING'] },
  { text: 'Baking scones in a hot oven', tags: ['Baking', 'ｂａｋｉｎｇ'] },
  { text: 'Which oven for baking pies?', tags: ['Baking'] },
  { text: 'A whetstone for a cleaver', tags: ['knives'] },
];

test.each(tagMethod.options)('%s offers one tag for all its spellings, in the commonest', async (method) => {
  const tagger = await fitTagger(ovens);
  await tagger.learn([{ key: 'new', text: 'An oven for pizza', tags: ['baking', 'bAking'] }]);
  const suggestions = await tagger.suggest('baking in an oven', { method });
  expect(tagsOf(suggestions).filter((tag) => tag !== 'knives')).toEqual(['Baking']);
  expect(suggestions[0].score).toBeLessThanOrEqual(1);
});

test('so does a tagger that was stored with a tag for each spelling', async () => {
  const { data } = await fitTagger(ovens.map((document, i) => ({ ...document, tags: ['abbc'[i]] })));
  const examples = { ...data.examples, tagNames: ['BAKING', 'Baking', 'knives'] };
  const stored = await Tagger.load(Buffer.concat(encodeArtifact({ ...data, examples })));
  const suggestions = await stored.suggest('an oven', { method: 'TFIDF_NEIGHBOURS' });
  expect(suggestions).toMatchObject([{ tag: 'Baking', score: 1 }]);
  expect(suggestions[0].evidence).toHaveLength(3);
});

test('a test document may spell its tag otherwise', async () => {
  const scores = await scoreTagger(await fitTagger(ovens), [{ text: 'A cold oven', tags: ['baking'] }]);
  expect(scores.find(({ metric }) => metric === 'RECALL_AT_1').value).toBe(1);
});

describe('copies of what a tagger has learned from', () => {
  const copies = kitchen.map(({ title, text, tags }) => ({ title, text: ` ${text.toUpperCase()}!`, tags }));
  const unseen = { text: 'Which whetstones for my cleaver?', tags: ['coffee'] };
  const options = { cutoffs: [1], methods: ['LEARNED'] };
  const valuesOf = (scores) => Object.fromEntries(scores.map(({ metric, value }) => [metric, value]));
  let tagger;
  beforeAll(async () => (tagger = await fitTagger(kitchen)));

  test('are left out of its scores, which say so', async () => {
    const scores = await scoreTagger(tagger, [...copies, unseen], options);
    expect(valuesOf(scores)).toMatchObject({ DOCUMENTS: 1, COPIES: kitchen.length, PRECISION_AT_1: 0 });
    for (const { note } of scores) expect(note).toMatch(/copies.*left out/);
  });

  test('are refused as the whole test, unless they are asked for', async () => {
    await expect(scoreTagger(tagger, copies, options)).rejects.toThrow('set keepCopies');
    const scores = await scoreTagger(tagger, copies, { ...options, keepCopies: true });
    expect(valuesOf(scores).DOCUMENTS).toBe(kitchen.length);
    expect(scores[0].note).toMatch('too high');
  });
});
