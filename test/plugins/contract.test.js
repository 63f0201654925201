import { checkPlugin, fit, plsa, TopicModel } from 'latentql';
import { z } from 'latentql/plugin';
import { createSchema } from 'latentql/server';
import { PluginRegistry } from '#dist/plugins/registry';
import neighbours from '../../examples/neighbours-plugin.js';
import nmf from '../../examples/nmf-plugin.js';
import { plantedTexts, plantedTopicOf } from '../support/corpora.js';

const one = { threads: 1 };
const texts = plantedTexts();
const fitWith = (plugin, documents, options) =>
  fit(documents, { algorithm: { [plugin.name]: options } }, { ...one, plugins: [plugin] });

test('the example that needs token order conforms, and finds what only order shows', async () => {
  await checkPlugin(neighbours);
  const parts = plantedTexts({ purity: 1 });
  const even = Array.from({ length: 50 }, (_, i) => parts.slice(4 * i, 4 * i + 4).join(' '));
  const model = await fitWith(neighbours, even, { topics: 4 });
  const subjects = model.topics.map(({ index }) => [
    ...new Set(model.terms(index).map(({ term }) => plantedTopicOf(term))),
  ]);
  expect(subjects.sort()).toEqual([[0], [1], [2], [3]]);
});

test('fit, transform and score get the same tokens and metadata', async () => {
  const seen = [];
  const first = ({ tokens, metadata }) =>
    seen.push([[...tokens.columns.subarray(0, tokens.offsets[1])], metadata[0]]);
  const spy = {
    ...plsa,
    name: 'spy',
    needs: ['tokens', 'metadata'],
    fit: (matrix, ...rest) => first(matrix) && plsa.fit(matrix, ...rest),
    transform: (state, matrix, context) => first(matrix) && plsa.transform(state, matrix, context),
    score: (state, matrix, context) => first(matrix) && plsa.score(state, matrix, context),
  };
  const document = { title: 't1w0', text: 'the t0w0 unheard t1w0 t2w0', metadata: { party: 'Whig' } };
  const model = TopicModel.load((await fitWith(spy, [document, ...texts], { topics: 4 })).save(), [spy]);
  await model.transform([document], one);
  await model.score([document], one);
  const columns = ['t1w0', 't0w0', 't1w0', 't2w0'].map((word) => model.data.vocabulary.words.indexOf(word));
  expect(seen).toEqual(Array(3).fill([columns, { party: 'Whig' }]));
});

test('a plugin may choose its own number of topics', async () => {
  const stubborn = {
    ...plsa,
    name: 'stubborn',
    capabilities: { probabilistic: true, choosesTopics: true },
    fit: (matrix, options, context) => plsa.fit(matrix, { ...options, topics: 4 }, context),
  };
  await checkPlugin(stubborn);
  const model = await fitWith(stubborn, texts, { topics: 9 });
  expect([model.topics.length, (await model.transform(texts, one))[0].vector.length]).toEqual([4, 4]);
  await expect(
    fitWith({ ...stubborn, capabilities: { probabilistic: true } }, texts, { topics: 9 }),
  ).rejects.toMatchObject({ code: 'PLUGIN_FAILED' });
});

test('non-negative factors are amounts, and are held to it', async () => {
  const amounts = { ...nmf, capabilities: { probabilistic: false, nonNegative: true } };
  expect((await fitWith(amounts, texts, { topics: 4 })).signed).toBe(false);
  const negative = {
    ...amounts,
    factors: (state) => ({ ...nmf.factors(state), strengths: Float64Array.of(1, -1) }),
  };
  await expect(fitWith(negative, texts, { topics: 2 })).rejects.toThrow(/gave -1 among its strengths/);
});

test('what is no plugin is refused by the member that it lacks', async () => {
  await expect(checkPlugin({ ...nmf, capabilities: undefined })).rejects.toMatchObject({
    code: 'BAD_INPUT',
    message: expect.stringContaining('plugin.capabilities'),
  });
});

test("a plugin's option types give way to the schema's own", async () => {
  const mode = z.enum(['FAST', 'SLOW']).meta({ title: 'JobStatus' }).optional();
  const schema = await createSchema(
    new PluginRegistry([{ ...nmf, name: 'hmm', options: z.object({ mode }) }]),
  );
  const fieldsOf = (schema, type) => Object.keys(schema.getType(type).getFields());
  expect(fieldsOf(schema, 'HmmOptions')).toEqual(
    fieldsOf(await createSchema(new PluginRegistry()), 'HmmOptions'),
  );
  const { type } = schema.getType('AlgorithmInput').getFields().hmm;
  expect([type.name, type.getFields().mode.type.name]).toEqual(['PluginHmmOptions', 'PluginJobStatus']);
});
