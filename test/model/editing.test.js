import { editTopics, fit, leadingTopics, TopicModel } from 'latentql';
import { sum } from '#dist/math/matrix';
import { openModelFile } from '#dist/model/model-file';
import { PluginRegistry } from '#dist/plugins/registry';
import { plantedTexts, plantedTopicOf } from '../support/corpora.js';

const one = { threads: 1 };
const texts = plantedTexts({ topics: 6, documents: 300, purity: 0.9 });
const subjectsOf = (model, topic) =>
  [...new Set(model.terms(topic).map(({ term }) => plantedTopicOf(term)))].sort();
const weights = (model, topic) =>
  model.terms(topic, 1000).map(({ term, weight }) => [term, expect.closeTo(weight, 6)]);
const exactly = (model, topic) => model.terms(topic, 1000).map(({ term, weight }) => [term, weight]);

describe.each(['lda', 'plsa', 'clusters'])('%s', (plugin) => {
  let older;
  beforeAll(async () => {
    const fitted = await fit(texts, { algorithm: { [plugin]: { topics: 6 } } }, one);
    older = fitted.withLabels({ 0: 'Zero', 2: 'Two', 3: 'Three', 5: 'Five' });
  });

  test('merges and drops, and the other topics keep their terms and labels', async () => {
    const model = TopicModel.load((await editTopics(older, { merge: [[3, 0]], drop: [5] })).save());
    expect(model.topics.map(({ label }) => label)).toEqual([
      'Zero + Three',
      older.topics[1].label,
      'Two',
      older.topics[4].label,
    ]);
    [1, 2, 4].forEach((source, i) =>
      expect(exactly(model, i + 1).slice(0, 20)).toEqual(weights(older, source).slice(0, 20)),
    );
    expect(subjectsOf(model, 0)).toEqual([...subjectsOf(older, 0), ...subjectsOf(older, 3)].sort());
    const { strengths } = older.factors;
    expect(model.topics[0].strength).toBeCloseTo((strengths[0] + strengths[3]) / (1 - strengths[5]), 3);
    const [{ vector }] = await model.transform([texts[subjectsOf(older, 3)[0]]], one);
    expect([leadingTopics(vector, 1)[0].index, sum(vector)]).toEqual([0, expect.closeTo(1, 4)]);
  });

  test('splits a topic into the subjects that it held, and the result is a model file', async () => {
    const merged = await editTopics(older, { merge: [[0, 3]] });
    const split = await editTopics(merged, { split: [{ topic: 0 }] }, texts, one);
    expect([subjectsOf(split, 0), subjectsOf(split, 1)].sort()).toEqual(
      [subjectsOf(older, 0), subjectsOf(older, 3)].sort(),
    );
    expect(split.topics[1].label).toBe(`Zero + Three: ${split.topics[1].automaticLabel}`);
    expect(split.topics[0].strength + split.topics[1].strength).toBeCloseTo(merged.topics[0].strength, 3);
    expect((await openModelFile(split.save(), new PluginRegistry())).topics).toEqual(split.topics);
  });
});

test('reduces along the hierarchy, so that topics with common words become one', async () => {
  const sharing = texts.map((text, i) => `${text} ${`shared${(i % 6) >> 1} `.repeat(15)}`);
  const model = await editTopics(await fit(sharing, { algorithm: { lda: { topics: 6 } } }, one), {
    reduceTo: 3,
  });
  const planted = (topic) => model.terms(topic, 12).filter(({ term }) => term.startsWith('t'));
  const groups = model.topics.map(({ index }) =>
    [...new Set(planted(index).map(({ term }) => plantedTopicOf(term)))].sort(),
  );
  expect(groups.sort()).toEqual([
    [0, 1],
    [2, 3],
    [4, 5],
  ]);
});

test('refuses what it cannot do, and says why', async () => {
  const model = await fit(texts, { algorithm: { lda: { topics: 3 } } }, one);
  const refusals = [
    [{}, /nothing to edit/],
    [{ merge: [[0, 1]], drop: [1] }, /Topic 1 is named twice/],
    [{ merge: [[0]] }, /at least two/],
    [{ drop: [0, 1, 2] }, /every topic/],
    [{ drop: [3] }, /no topic 3/],
    [{ reduceTo: 3 }, /fewer than/],
    [{ reduceTo: 2, drop: [0] }, /no other edit/],
    [{ split: [{ topic: 0 }] }, /needs documents/],
  ];
  for (const [edits, message] of refusals) await expect(editTopics(model, edits)).rejects.toThrow(message);
  await expect(editTopics(model, { split: [{ topic: 0 }] }, ['nothing known'], one)).rejects.toMatchObject({
    code: 'TOO_MANY_TOPICS',
  });
  const signed = await fit(texts, { algorithm: { lsa: { topics: 3 } } }, one);
  await expect(editTopics(signed, { drop: [0] })).rejects.toMatchObject({ code: 'NOT_APPLICABLE' });
});
