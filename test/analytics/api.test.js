import { plantedTexts, plantedTopicOf, plantedWord } from '../support/corpora.js';
import { expectClose } from '../support/plugins.js';
import { useServer } from '../support/server.js';

const api = useServer();
const documents = plantedTexts({ documents: 120 }).map((text, i) => ({
  key: `d${i}`,
  text,
  tags: [`planted${i % 4}`, ...(i < 10 ? ['early'] : [])],
  date: `${2020 + (i % 4)}-0${1 + (i % 3)}-15`,
  metadata: { half: i % 2 },
}));
const extras = [
  { key: 'empty', text: 'the of', tags: ['early'] },
  { key: 'short', text: plantedWord(0, 0) },
];

const ask = async (fields, model = 'plsa', corpus = 'c') =>
  (await api.query(`{ corpus(name: "${corpus}") { model(name: "${model}") { ${fields} } } }`)).corpus.model;
const refusal = (fields) => api.error(`{ corpus(name: "c") { model(name: "plsa") { ${fields} } } }`);
const plantedIn = async (...where) =>
  (await ask('topics { terms(first: 1) { term } }', ...where)).topics.map(({ terms }) =>
    plantedTopicOf(terms[0].term),
  );
const vectorsOf = async (some, ...where) =>
  (
    await ask(`transform(texts: ${JSON.stringify(some.map(({ text }) => text))}) { vector }`, ...where)
  ).transform.map(({ vector }) => vector);
const meanOf = (vectors) =>
  vectors[0].map((_, k) => vectors.reduce((sum, vector) => sum + vector[k], 0) / vectors.length);

let zero;
beforeAll(async () => {
  await api.createCorpus('c', [...documents, ...extras]);
  for (const plugin of ['plsa', 'lda', 'lsa'])
    await api.fit({ corpus: 'c', algorithm: { [plugin]: { topics: 4 } } });
  zero = (await plantedIn()).indexOf(0);
});

test.each(['plsa', 'lda', 'lsa'])('a dashboard of %s is one query', async (model) => {
  const answer = await ask(
    `topics {
      label share position { x y }
      terms(first: 3, ranking: FREX) { term weight score share overallShare }
      related(first: 2) { similarity topic { label } } together: related(by: DOCUMENTS) { similarity }
      representativeDocuments(first: 2) { score document { key } }
      prevalenceOverTime(interval: YEAR) { group start documentCount share }
      prevalenceByTag { group share } prevalenceByMetadata(field: "half") { group share }
    }
    hierarchy { index parent children topics distance share label }
    prevalenceOverTime(interval: YEAR) { shares topics(first: 1) { share topic { index } } }
    documentMap { x y share topic { index } documentId document { id } }`,
    model,
  );
  expect(answer.topics.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(1);
  expect(answer.hierarchy.slice(0, 4).map(({ label }) => label)).toEqual(
    answer.topics.map(({ label }) => label),
  );
  expect(answer.topics[1].prevalenceOverTime.map(({ share }) => share)).toEqual(
    answer.prevalenceOverTime.map(({ shares }) => shares[1]),
  );
  expect(answer.topics[1].prevalenceOverTime[0]).toMatchObject({
    group: '2020',
    start: '2020-01-01T00:00:00.000Z',
    documentCount: 30,
  });
  expect(answer.documentMap).toHaveLength(121);
  for (const { documentId, document } of answer.documentMap) expect(documentId).toBe(document.id);
});

test('prevalence is the mean mixture of each group', async () => {
  const fields = '{ group documentCount shares }';
  const answer = await ask(`
    prevalence(filter: { tag: "early" }) ${fields}
    prevalenceByTag ${fields}
    prevalenceByMetadata(field: "half", filter: { from: "2022-01-01" }) ${fields}
    prevalenceOverTime ${fields}`);
  const check = async ({ documentCount, shares }, belongs) => {
    expect(documentCount).toBe(documents.filter(belongs).length);
    expectClose(shares, meanOf(await vectorsOf(documents.filter(belongs))), 1e-5);
  };
  expect(answer.prevalenceByTag.map(({ group }) => group)).toEqual([
    'planted0',
    'planted1',
    'planted2',
    'planted3',
    'early',
  ]);
  expect([answer.prevalenceByMetadata.length, answer.prevalenceOverTime.length]).toEqual([2, 12]);
  await check(answer.prevalence, ({ tags }) => tags.includes('early'));
  for (const group of answer.prevalenceByTag) await check(group, ({ tags }) => tags.includes(group.group));
  for (const group of answer.prevalenceOverTime)
    await check(group, ({ date }) => date.startsWith(group.group));
  for (const group of answer.prevalenceByMetadata)
    await check(group, ({ date, metadata }) => date > '2022' && `${metadata.half}` === group.group);
});

test.each([false, true])('documents page in order of weight, with ascending: %s', async (ascending) => {
  const weights = (await vectorsOf(documents)).map((vector) => vector[zero]);
  const expected = documents
    .map(({ key }, i) => ({ score: weights[i], document: { key } }))
    .filter(({ score }, i) => i % 2 === 0 && score <= 0.99)
    .sort((a, b) => (ascending ? a.score - b.score : b.score - a.score));
  const found = [];
  for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage;) {
    const { topic } = await ask(`topic(index: ${zero}) {
      documents(first: 7, after: ${JSON.stringify(page.endCursor)}, ascending: ${ascending}, maxWeight: 0.99, filter: { metadata: { half: 0 } }) {
        totalCount nodes { score document { key } } pageInfo { hasNextPage endCursor } } }`);
    expect(topic.documents.totalCount).toBe(expected.length);
    found.push(...topic.documents.nodes);
    page = topic.documents.pageInfo;
  }
  expect(found).toEqual(expected);
});

test('a one-word document is all one topic, and no example of it', async () => {
  const { topic } = await ask(`topic(index: ${zero}) {
    documents(first: 100, minWeight: 0.999) { nodes { document { key } } }
    representativeDocuments(first: 20) { document { key tags } } }`);
  expect(topic.documents.nodes).toContainEqual({ document: { key: 'short' } });
  expect(topic.representativeDocuments.map(({ document }) => document.tags[0])).toEqual(
    Array(20).fill('planted0'),
  );
});

test('tokens come with their topics', async () => {
  const { transform } = await ask(
    'transform(texts: ["The t0w1"]) { tokens { text start end term topic { index } } }',
  );
  expect(transform[0].tokens).toEqual([
    { text: 'The', start: 0, end: 3, term: null, topic: null },
    { text: 't0w1', start: 4, end: 8, term: 't0w1', topic: { index: zero } },
  ]);
});

test('a comparison pairs topics, and lists those left over', async () => {
  const { id } = await api.fit({ corpus: 'c', name: 'five', algorithm: { lda: { topics: 5 } } });
  const fields =
    '{ other { name } matches { topic { index } other { index } sharedTerms } unmatched { index } otherUnmatched { index } }';
  const { compare, byId } = await ask(
    `compare(model: "lda") ${fields} byId: compare(model: "${id}") ${fields}`,
  );
  const [ours, theirs] = [await plantedIn(), await plantedIn('lda')];
  expect(compare.matches.map(({ other }) => theirs[other.index])).toEqual(ours);
  expect(compare.matches[zero].sharedTerms).toContain('t0w0');
  expect([byId.other.name, byId.unmatched.length, byId.otherUnmatched.length]).toEqual(['five', 0, 1]);
});

test('analytics follow the corpus, and a warm refit keeps numbers and labels', async () => {
  await api.createCorpus('moving', documents);
  const seedTopics = [{ words: ['t3w5'], label: 'Seeded' }];
  await api.fit({ corpus: 'moving', name: 'm', algorithm: { lda: { topics: 4 } }, seedTopics });
  const where = ['m', 'moving'];
  const before = await plantedIn(...where);
  expect(before[0]).toBe(3);
  const counts = async () => {
    const answer = await ask(
      'prevalenceByTag { group documentCount } documentMap { x } topic(index: 0) { documents { totalCount } }',
      ...where,
    );
    const tagged = Object.fromEntries(
      answer.prevalenceByTag.map(({ group, documentCount }) => [group, documentCount]),
    );
    return [tagged.early, tagged.late, answer.documentMap.length, answer.topic.documents.totalCount];
  };
  expect(await counts()).toEqual([10, undefined, 120, 120]);
  await api.add('moving', [
    { ...documents[0], tags: ['late'] },
    { text: 't1w1 t1w2', tags: ['late'] },
  ]);
  await api.query(`mutation {
    deleteDocuments(corpus: "moving", keys: ["d1", "d2", "d3"]) { deleted }
    updateModel(corpus: "moving", name: "m", input: { labels: [{ topic: 2, label: "Mine" }] }) { id } }`);
  expect(await counts()).toEqual([6, 2, 118, 118]);

  const refit = await api.fit({
    corpus: 'moving',
    name: 'm',
    algorithm: { plsa: { seed: 4 } },
    warmStart: 'm',
  });
  expect(refit).toMatchObject({ status: 'SUCCEEDED', topicCount: 4 });
  expect(await plantedIn(...where)).toEqual(before);
  const { topics } = await ask('topics { label automaticLabel }', ...where);
  expect(topics.map(({ label }) => label)).toEqual([
    'Seeded',
    topics[1].automaticLabel,
    'Mine',
    topics[3].automaticLabel,
  ]);
});

test('bad requests are refused with the reason', async () => {
  expect(await refusal('topic(index: 0) { documents(after: "x") { totalCount } }')).toMatchObject({
    code: 'BAD_INPUT',
  });
  expect(await refusal('topics { terms(lambda: 2) { term } }')).toMatchObject({
    message: expect.stringContaining('lambda is 2'),
  });
  expect(await refusal('compare(model: "nobody") { similarity }')).toMatchObject({ code: 'NOT_FOUND' });
  await expect(api.fit({ corpus: 'c', algorithm: { lsa: {} }, warmStart: 'lda' })).rejects.toThrow(
    'NOT_APPLICABLE',
  );
  await expect(api.fit({ corpus: 'c', algorithm: { lda: { topics: 2 } }, warmStart: 'lda' })).rejects.toThrow(
    'at least 4',
  );
});
