import { fit, refit, TopicModel } from 'latentql';
import { plantedTexts, plantedTopicOf } from '../support/corpora.js';

const one = { threads: 1 };
const texts = plantedTexts();
const subjectOf = (model, topic) => plantedTopicOf(model.terms(topic, 1)[0].term);
const named = (model) =>
  model.withLabels(
    Object.fromEntries(model.topics.map(({ index }) => [index, `Subject ${subjectOf(model, index)}`])),
  );

test.each(['lda', 'plsa', 'lsa', 'clusters'])(
  'the settings of %s, sent back as JSON, give the same bits',
  async (plugin) => {
    const model = await fit(texts, { algorithm: { [plugin]: {} }, pipeline: { stopWords: ['t0w1'] } }, one);
    const settings = JSON.parse(JSON.stringify(TopicModel.load(model.save()).settings));
    expect(settings).toMatchObject({
      algorithm: { [plugin]: { topics: model.topicCount, seed: 1 } },
      pipeline: { minDocuments: 2 },
      passageWords: 0,
      version: expect.any(String),
    });
    const again = await fit(texts, settings, one);
    expect(again.data.state).toEqual(model.data.state);
    expect(again.settings).toEqual(model.settings);
  },
);

test('a refit changes only what it names', async () => {
  const algorithm = { lda: { topics: 4, seed: 5, beta: 0.02 } };
  const older = await fit(texts, { algorithm, pipeline: { stopWords: ['t0w0'], maxTerms: 80 } }, one);
  const model = await refit(older, texts, { addStopWords: ['t1w0'], topics: 5 }, one);
  const whole = {
    algorithm: { lda: { ...algorithm.lda, topics: 5 } },
    pipeline: { stopWords: ['t0w0', 't1w0'], maxTerms: 80 },
  };
  expect(model.data.state).toEqual((await fit(texts, whole, one)).data.state);
  const other = await refit(older, texts, { algorithm: { lsa: {} } }, one);
  expect(other.settings).toMatchObject({
    algorithm: { lsa: { topics: 4 } },
    pipeline: { maxTerms: 80, weighting: 'ltc' },
  });
});

test('a refit carries each label to the topic that it finds again, and reports the others', async () => {
  const older = named(await fit(texts, { algorithm: { lda: { topics: 4 } } }, one));
  const model = await refit(
    older,
    texts.map((text) => text.replaceAll('t3w', 't7w')).reverse(),
    { seed: 8 },
    one,
  );
  const labels = Object.fromEntries(
    model.topics.map(({ index }) => [subjectOf(model, index), model.data.labels[index]]),
  );
  expect(labels).toEqual({ 0: 'Subject 0', 1: 'Subject 1', 2: 'Subject 2', 7: undefined });
  expect(model.report.warnings).toEqual([
    { code: 'LABELS_NOT_CARRIED', message: expect.stringMatching(/: "Subject 3"\.$/) },
  ]);
});

test('a warm start inherits the pipeline, unless it names a preset', async () => {
  const algorithm = { lda: { topics: 4 } };
  const warmStart = await fit(texts, { algorithm, pipeline: { stopWords: ['t0w0'] } }, one);
  const knows = async (pipeline) =>
    (await fit(texts, { algorithm, pipeline }, { ...one, warmStart })).data.vocabulary.words.includes('t0w0');
  expect([await knows(), await knows({ maxTerms: 90 }), await knows({ preset: 'STANDARD' })]).toEqual([
    false,
    false,
    true,
  ]);
});
