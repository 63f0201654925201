import { fit } from 'latentql';
import { nineTitles, plantedTexts, plantedTopicOf, pretokenized } from '../support/corpora.js';
import { useServer } from '../support/server.js';

const api = useServer({ plugins: ['examples/nmf-plugin.js'] });
const texts = plantedTexts();
const ask = async (corpus, name, fields) =>
  (await api.query(`{ corpus(name: "${corpus}") { model(name: "${name}") { ${fields} } } }`)).corpus.model;

beforeAll(async () => {
  await api.createCorpus('planted', texts);
  await api.createCorpus('titles', nineTitles);
});

const EXPLORE = `
  topics { index label strength terms(first: 5) { term weight } }
  similarTerms(term: "T2W0", first: 5) { term score }
  transform(texts: ["t1w0 t1w1 t1w2 zebra", "zebra"]) { vector unknownTerms topics(first: 1) { weight topic { index label } } }
  score(texts: ["t1w0 t1w1 t1w2 t1w3"]) { metric value }
  trace { stoppedBy steps { iteration logLikelihood improvement cost allowance } }`;

describe.each(['lsa', 'plsa', 'lda', 'nmf'])('%s', (name) => {
  beforeAll(() => api.fit({ corpus: 'planted', algorithm: { [name]: { topics: 4 } } }));

  test('answers terms, mixtures and its trace in one request', async () => {
    const { topics, similarTerms, transform, score, trace } = await ask('planted', name, EXPLORE);
    expect(topics.map(({ index }) => index)).toEqual([0, 1, 2, 3]);
    expect(similarTerms.map(({ term }) => plantedTopicOf(term))).toEqual([2, 2, 2, 2, 2]);
    expect(transform[0].unknownTerms).toEqual(['zebra']);
    expect(transform[0].topics[0].topic.label).toBe(topics[transform[0].topics[0].topic.index].label);
    expect(transform[1]).toEqual({ vector: [0, 0, 0, 0], unknownTerms: ['zebra'], topics: [] });
    expect(score[0].value).toBeGreaterThan(0);
    expect(trace.stoppedBy).toBe(name === 'lsa' ? 'CONVERGED' : 'RELATIVE_GAIN');
    expect(trace.steps[0].iteration).toBe(1);
  });

  test("finds a document's neighbours among those of its topic", async () => {
    const { corpus } = await api.query(
      `{ corpus(name: "planted") { document(key: "d6") { similarDocuments(model: "${name}", first: 8) { document { key } } } } }`,
    );
    const keys = corpus.document.similarDocuments.map(({ document }) => document.key);
    expect(keys.map((key) => key.slice(1) % 4)).toEqual(Array(8).fill(2));
    expect(keys).not.toContain('d6');
  });

  test("gives a document's mixture as transform gives it", async () => {
    const { corpus } = await api.query(
      `{ corpus(name: "planted") { documents(first: 3) { nodes { mixture(model: "${name}") { vector } } } } }`,
    );
    const { transform } = await ask(
      'planted',
      name,
      `transform(texts: ${JSON.stringify(texts.slice(0, 3))}) { vector }`,
    );
    expect(corpus.documents.nodes.map(({ mixture }) => mixture)).toEqual(transform);
  });
});

test('the server and the library fit the same model, and a restart changes no answer', async () => {
  const before = await ask('planted', 'lda', EXPLORE);
  const library = await fit(texts, { algorithm: { lda: { topics: 4 } } });
  expect(before.topics.map(({ terms }) => terms)).toEqual(
    library.topics.map(({ index }) => library.terms(index, 5)),
  );
  await api.restart();
  expect(await ask('planted', 'lda', EXPLORE)).toEqual(before);
});

test('correlates the terms of the nine titles as published', async () => {
  await api.fit({
    corpus: 'titles',
    name: 'space',
    algorithm: { lsa: { topics: 2 } },
    pipeline: pretokenized,
  });
  const { similarTerms } = await ask(
    'titles',
    'space',
    'similarTerms(term: "human", first: 11, measure: CORRELATION) { term score }',
  );
  expect(similarTerms.find(({ term }) => term === 'user').score).toBeCloseTo(0.9385, 3);
});

test('a refit takes over the name only when it succeeds, and the old model keeps its id', async () => {
  const refit = (topics) => api.fit({ corpus: 'titles', name: 'again', algorithm: { lsa: { topics } } });
  const first = await refit(2);
  expect(await refit(500)).toMatchObject({ status: 'FAILED', errorCode: 'TOO_MANY_TOPICS' });
  expect((await ask('titles', 'again', 'id')).id).toBe(first.id);
  const second = await refit(3);
  expect((await ask('titles', 'again', 'id')).id).toBe(second.id);
  expect(
    (await api.query(`{ node(id: "${first.id}") { ... on Model { topics { index } } } }`)).node.topics,
  ).toHaveLength(2);
  const { corpus } = await api.query('{ corpus(name: "titles") { models { nodes { id name } } } }');
  expect(corpus.models.nodes.filter(({ name }) => name === 'again')).toEqual([
    { id: second.id, name: 'again' },
  ]);
});

test('a model can be renamed, labelled and deleted', async () => {
  await api.fit({ corpus: 'titles', name: 'draft', algorithm: { plsa: { topics: 2 } } });
  const update = (name, input) =>
    `mutation { updateModel(corpus: "titles", name: "${name}", input: ${input}) { name topic(index: 1) { label } } }`;
  const automatic = (await ask('titles', 'draft', 'topic(index: 1) { label }')).topic;
  expect(
    (await api.query(update('draft', '{ name: "final", labels: [{ topic: 1, label: "Graphs" }] }')))
      .updateModel,
  ).toEqual({ name: 'final', topic: { label: 'Graphs' } });
  expect(
    (await api.query(update('final', '{ labels: [{ topic: 1, label: null }] }'))).updateModel.topic,
  ).toEqual(automatic);
  expect(await api.error(update('final', '{ name: "space" }'))).toMatchObject({ code: 'ALREADY_EXISTS' });
  await api.query('mutation { deleteModel(corpus: "titles", name: "final") }');
  expect(await api.error('{ corpus(name: "titles") { model(name: "final") { id } } }')).toMatchObject({
    code: 'NOT_FOUND',
  });
});

test('neighbours follow the corpus without a refit', async () => {
  await api.createCorpus('moving', texts);
  await api.fit({ corpus: 'moving', algorithm: { lsa: { topics: 4 } } });
  const nearest = async (text) => {
    const { stale, similarDocuments } = await ask(
      'moving',
      'lsa',
      `stale similarDocuments(text: "${text}", first: 1000) { document { key } }`,
    );
    return { stale, keys: similarDocuments.map(({ document }) => document.key) };
  };
  expect((await nearest('t0w0')).stale).toBe(false);
  for (let i = 0; i < 40; i++) {
    await api.add('moving', [{ key: `new${i}`, text: 't3w1 t3w2' }]);
    expect((await nearest('t3w1 t3w2')).keys).toHaveLength(201 + i);
  }
  await api.add('moving', [
    { key: 'd0', text: 't1w3 t2w3' },
    { key: 'blank', text: 'the' },
  ]);
  await api.query('mutation { deleteDocuments(corpus: "moving", keys: ["d1", "new3"]) { deleted } }');
  const { stale, keys } = await nearest('t1w3 t2w3');
  expect(stale).toBe(true);
  expect(keys[0]).toBe('d0');
  expect(new Set(keys).size).toBe(238);
  expect(keys).toHaveLength(238);
});
