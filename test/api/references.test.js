import { plantedTexts } from '../support/corpora.js';
import { useServer } from '../support/server.js';

const api = useServer();
const EVALUATE = `mutation ($corpus: String!, $id: String!) {
  evaluate(input: { corpus: $corpus, model: $id, metrics: [DIVERSITY] }) { model { id } }
}`;
let id;

beforeAll(async () => {
  await api.createCorpus('planted', plantedTexts());
  await api.createCorpus('other');
  ({ id } = await api.fit({ corpus: 'planted', algorithm: { lsa: { topics: 2 } } }));
  await api.fit({ corpus: 'planted', algorithm: { lsa: { topics: 3 } } });
});

test('a replaced model is labelled by its id, and keeps its name', async () => {
  const { updateModel } = await api.query(`mutation {
    updateModel(corpus: "planted", name: "${id}", input: { labels: [{ topic: 0, label: "Mine" }] }) {
      id name topic(index: 0) { label }
    }
  }`);
  expect(updateModel).toEqual({ id, name: 'lsa', topic: { label: 'Mine' } });
});

test('a replaced model is evaluated by its id, in its own corpus only', async () => {
  expect((await api.query(EVALUATE, { corpus: 'planted', id })).evaluate.model).toEqual({ id });
  expect(await api.error(EVALUATE, { corpus: 'other', id })).toMatchObject({ code: 'NOT_FOUND' });
});
