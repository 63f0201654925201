import { fit } from 'latentql';
import { evaluate } from '#dist/evaluation/evaluate';
import { plantedTexts } from '../support/corpora.js';
import { useServer } from '../support/server.js';

const api = useServer();
const documents = plantedTexts({ topics: 4, documents: 120 }).map((text, i) => ({ text, tags: [`tag${i % 4}`] }));
const texts = documents.map(({ text }) => text);

beforeAll(async () => {
  await api.createCorpus('planted', documents);
  await api.fit({ corpus: 'planted', name: 'four', algorithm: { plsa: { topics: 4 } } });
});

describe('evaluate', () => {
  const EVALUATE = `mutation ($input: EvaluateInput!) { evaluate(input: $input, wait: true) {
    id status kind settings model { name } corpus { name }
    scores { metric value note } all: scores(perTopic: true) { metric value topic } } }`;
  const run = async (input) => (await api.query(EVALUATE, { input: { corpus: 'planted', model: 'four', ...input } })).evaluate;

  test('gives one score for each metric, as the library does', async () => {
    const metrics = ['NPMI', 'PURITY', 'PERPLEXITY', 'EXPLAINED_VARIANCE'];
    const evaluation = await run({ metrics });
    expect(evaluation).toMatchObject({
      status: 'SUCCEEDED',
      kind: 'TOPICS',
      settings: { metrics, window: 10 },
      model: { name: 'four' },
      scores: [{ metric: 'NPMI' }, { value: 1 }, { note: expect.stringContaining('12 held-out') }, { value: null }],
    });
    const model = await fit(texts, { algorithm: { plsa: { topics: 4 } } });
    const expected = await evaluate(model, documents, { metrics });
    expect(evaluation.all).toEqual(expected.map(({ metric, value, topic = null }) => ({ metric, value, topic })));
  });

  test('is listed under its model and corpus, keeps its model through a refit, and can be deleted', async () => {
    const model = await api.fit({ corpus: 'planted', name: 'kept', algorithm: { lsa: { topics: 2 } } });
    const { id } = await run({ model: 'kept' });
    await api.fit({ corpus: 'planted', name: 'kept', algorithm: { lsa: { topics: 3 } } });
    const LISTS = `query ($model: ID!) { node(id: $model) { ... on Model { evaluations { nodes { id model { topicCount } } } } }
      corpus(name: "planted") { evaluations(kind: "TOPICS") { nodes { id } } model(name: "kept") { evaluations { totalCount } } } }`;
    const { node, corpus } = await api.query(LISTS, { model: model.id });
    expect(node.evaluations.nodes).toEqual([{ id, model: { topicCount: 2 } }]);
    expect(corpus.evaluations.nodes).toContainEqual({ id });
    expect(corpus.model.evaluations.totalCount).toBe(0);

    await api.query('mutation ($id: ID!) { deleteEvaluation(id: $id) }', { id });
    expect((await api.query(LISTS, { model: model.id })).node.evaluations.nodes).toEqual([]);
  });

  test('refuses a model that is missing or has failed', async () => {
    await api.fit({ corpus: 'planted', name: 'failed', algorithm: { lsa: { topics: 5000 } } });
    const codeOf = async (model) => (await api.error(EVALUATE, { input: { corpus: 'planted', model } })).code;
    expect([await codeOf('none'), await codeOf('failed')]).toEqual(['NOT_FOUND', 'NOT_READY']);
  });
});
