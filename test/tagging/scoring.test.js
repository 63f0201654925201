import { rankingScores } from '#dist/evaluation/ranking-metrics';
import { holdOut, scoreTagger } from '#dist/evaluation/tagging';
import { fitTagger } from '#dist/tagging/fit';
import { generated, kitchen } from './questions.js';

test('a ranked list is scored on its first k places', () => {
  const gains = new Map(Object.entries({ a: 3, b: 1, c: 2 }));
  expect(rankingScores(['b', 'x', 'a', 'y', 'c'], gains, 4)).toEqual({
    precision: 2 / 4,
    recall: 2 / 3,
    f1: expect.closeTo(2 / (4 / 2 + 3 / 2), 12),
    ndcg: expect.closeTo((1 + 3 / 2) / (3 + 2 / Math.log2(3) + 1 / 2), 12),
  });
  expect(rankingScores([], gains, 4)).toEqual({ precision: 0, recall: 0, f1: 0, ndcg: 0 });
});

test('a tagger is scored overall and by a field', async () => {
  const tagger = await fitTagger(kitchen);
  const documents = [
    { text: 'coffee', tags: ['coffee', 'cake'], metadata: { site: 'b' } },
    { text: 'bread', tags: ['bread'], metadata: { site: ['a', 'b'] } },
    { text: 'quokka', tags: ['bread'] },
    { text: 'cake', metadata: { site: 'c' } },
  ];
  const scores = await scoreTagger(tagger, documents, {
    cutoffs: [1],
    methods: ['KEYWORDS'],
    groupBy: 'site',
  });
  const values = (name) =>
    scores.filter(({ metric }) => metric === name).map(({ group, value }) => [group, value]);
  expect(values('DOCUMENTS')).toEqual([
    [undefined, 3],
    ['a', 1],
    ['b', 2],
  ]);
  expect(values('RECALL_AT_1')).toEqual([
    [undefined, 0.5],
    ['a', 1],
    ['b', 0.75],
  ]);
  await expect(scoreTagger(tagger, documents, { groupBy: 'sight' })).rejects.toMatchObject({
    code: 'BAD_INPUT',
  });
  await expect(scoreTagger(tagger, documents.slice(3))).rejects.toMatchObject({ code: 'NO_TAGS' });
});

test('holding out takes the share that was asked for, by the seed', async () => {
  const documents = generated(200, 1);
  const held = async (options) =>
    documents.filter(await holdOut([documents, documents], { share: 0.1, most: 50, seed: 1, ...options }));
  expect(await held()).toHaveLength(20);
  expect(await held({ most: 5 })).toHaveLength(5);
  expect(await held({ share: 0.0001 })).toHaveLength(1);
  expect(await held({ seed: 2 })).not.toEqual(await held());
});
