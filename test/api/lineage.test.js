import apollo from '@apollo/client/core/core.cjs';
import { parse } from 'graphql';
import { plantedTexts, plantedTopicOf } from '../support/corpora.js';
import { useServer } from '../support/server.js';

const api = useServer();
const texts = plantedTexts();
const lda = { lda: { topics: 4 } };
const FOOTER = 'Sent from my telephone, so please excuse any mistakes.';

const FIELDS = `id name status error settings parent { id }
  report { documentCount textCount warnings { code message } }
  topics { index label terms(first: 5) { term weight } }`;
const make = async (mutation, type, input) =>
  (
    await api.query(
      `mutation ($input: ${type}!) { made: ${mutation}(input: $input, wait: true) { ${FIELDS} } }`,
      {
        input: { corpus: 'posts', ...input },
      },
    )
  ).made;
const fit = (input) => make('fitModel', 'FitModelInput', input);
const refit = (input) => make('refitModel', 'RefitModelInput', input);
const subjectOf = ({ terms }) => plantedTopicOf(terms[0].term);
const labelsOf = ({ topics }) => Object.fromEntries(topics.map((topic) => [subjectOf(topic), topic.label]));

const LABEL = `mutation ($name: String!, $labels: [TopicLabelInput!]) {
  updateModel(corpus: "posts", name: $name, input: { labels: $labels }) { id topics { id label } } }`;
async function labelled(input) {
  const model = await fit(input);
  const labels = model.topics.map((topic) => ({ topic: topic.index, label: `Subject ${subjectOf(topic)}` }));
  await api.query(LABEL, { name: model.name, labels });
  return model;
}

beforeAll(() =>
  api.createCorpus('posts', [
    ...texts.map((text, i) => ({
      key: `d${i}`,
      text: i % 5 === 0 ? `${text}\n${FOOTER}` : text,
      tags: [i % 4 < 2 ? 'low' : 'high'],
      date: '2020-01-01',
    })),
    ...['copy1', 'copy2'].map((key) => ({ key, text: texts[1].toUpperCase() })),
  ]),
);

test('Apollo Client, with no set-up, keeps two views of a topic and sees it renamed', async () => {
  await fit({ name: 'cached', algorithm: lda });
  await fit({ name: 'failed', algorithm: { lsa: { topics: 5000 } } });
  let requests = 0;
  const link = new apollo.HttpLink({ uri: api.url, fetch: (...call) => (requests++, fetch(...call)) });
  const client = new apollo.ApolloClient({ link, cache: new apollo.InMemoryCache() });
  const view = (fields) => ({
    query: parse(`{ corpus(name: "posts") { id models { nodes { id status ${fields} } } } }`),
  });
  const labels = view('topics { id label } report { id termCount } vocabulary { termCount }');
  const terms = view('topics { id terms { term } } report { id documentCount }');
  for (const query of [labels, terms, labels, terms]) await client.query(query);
  expect(requests).toBe(2);

  await client.mutate({
    mutation: parse(LABEL),
    variables: { name: 'cached', labels: [{ topic: 2, label: 'Mine' }] },
  });
  const [cached, failed] = client.readQuery(labels).corpus.models.nodes;
  expect(cached.topics[2].label).toBe('Mine');
  expect(failed).toMatchObject({ status: 'FAILED', topics: null, vocabulary: null });
  const topic = await api.query(
    'query ($id: ID!) { node(id: $id) { ... on Topic { label } } }',
    cached.topics[2],
  );
  expect(topic.node.label).toBe('Mine');
});

test('a refit under the same name keeps the labels, and reports those that find no topic', async () => {
  const older = await labelled({ name: 'themes', algorithm: lda });
  const again = await fit({ name: 'themes', algorithm: { plsa: { topics: 4, seed: 3 } } });
  expect(labelsOf(again)).toEqual({ 0: 'Subject 0', 1: 'Subject 1', 2: 'Subject 2', 3: 'Subject 3' });
  expect(again.parent.id).toBe(older.id);

  const addStopWords = Array.from({ length: 25 }, (_, rank) => `t3w${rank}`);
  const fewer = await refit({ model: 'themes', topics: 3, addStopWords });
  expect(labelsOf(fewer)).toEqual({ 0: 'Subject 0', 1: 'Subject 1', 2: 'Subject 2' });
  expect(fewer).toMatchObject({
    name: 'themes',
    parent: { id: again.id },
    settings: { algorithm: { plsa: { seed: 3 } } },
  });
  expect(fewer.report.warnings).toContainEqual({
    code: 'LABELS_NOT_CARRIED',
    message: expect.stringContaining('"Subject 3"'),
  });
  const warm = await fit({ name: 'warm', algorithm: { lda: {} }, warmStart: 'themes' });
  expect(warm.settings.pipeline.stopWords).toEqual(addStopWords);
});

test('a fit of a part speaks of the whole corpus, and its settings give it again', async () => {
  const filter = { tag: 'low', from: '2019-06-01' };
  const part = await fit({ name: 'part', algorithm: { lda: { topics: 2 } }, filter, sampleSize: 70 });
  expect([part.report.documentCount, part.topics.map(subjectOf).sort()]).toEqual([70, [0, 1]]);
  expect((await fit({ name: 'twin', ...part.settings })).topics).toEqual(part.topics);
  const { corpus } = await api.query(`{ corpus(name: "posts") { model(name: "part") {
    similarDocuments(text: "t0w0", first: 1000) { score } } } }`);
  expect(corpus.model.similarDocuments.length).toBeGreaterThan(100);
  expect(await fit({ algorithm: lda, filter: { keys: [] } })).toMatchObject({
    status: 'FAILED',
    error: expect.stringContaining('meets the filter'),
  });
});

test("a fit of one topic's documents has only those", async () => {
  const { topics } = await fit({ name: 'whole', algorithm: lda });
  const index = topics.findIndex((topic) => subjectOf(topic) === 2);
  const sub = await fit({
    name: 'sub',
    algorithm: { lda: { topics: 1 } },
    ofTopic: { model: 'whole', index },
  });
  expect([sub.report.documentCount, subjectOf(sub.topics[0])]).toEqual([50, 2]);
});

test('an edit is a new model with a parent, whose documents have mixtures', async () => {
  const older = await labelled({ name: 'raw', algorithm: lda });
  const edit = (input) => make('editTopics', 'EditTopicsInput', input);
  const merged = await edit({ model: 'raw', name: 'edited', merge: [[0, 2]], drop: [3] });
  const names = older.topics.map((topic) => `Subject ${subjectOf(topic)}`);
  expect(merged.topics.map(({ label }) => label)).toEqual([`${names[0]} + ${names[2]}`, names[1]]);
  expect(merged.parent.id).toBe(older.id);
  const split = await edit({ model: 'edited', split: [{ topic: 0 }] });
  expect(split.topics.map(subjectOf).sort()).toEqual(older.topics.slice(0, 3).map(subjectOf).sort());
  const { corpus } = await api.query(`{ corpus(name: "posts") { model(name: "edited") {
    topic(index: 1) { topDocuments(first: 1) { document { text } } } } } }`);
  expect(corpus.model.topic.topDocuments[0].document.text).toContain(`t${subjectOf(split.topics[1])}w`);
});

test('a corpus lists its copies and its boilerplate', async () => {
  const { corpus } = await api.query(`{ corpus(name: "posts") {
    copies { totalCount nodes { documentCount documents { key } } } boilerplate { text documentCount } } }`);
  expect(corpus).toEqual({
    copies: {
      totalCount: 1,
      nodes: [{ documentCount: 3, documents: [{ key: 'd1' }, { key: 'copy1' }, { key: 'copy2' }] }],
    },
    boilerplate: [{ text: FOOTER, documentCount: 40 }],
  });
});
