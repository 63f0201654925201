import { editTopics, fit, refit, TopicModel } from 'latentql';
import { SUBJECTS, testEncoder, TICKETS, vectorOf } from './support.js';

const texts = TICKETS.map(({ text }) => text);
const clusters = { algorithm: { clusters: { topics: 3 } }, encoder: 'test' };
const fitWith = (encoder, input = clusters, documents = texts, threads = 1) =>
  fit(documents, input, { encoders: [encoder], threads });
const leading = async (model, documents) =>
  (await model.transform(documents, { threads: 1 })).map(({ vector }) => vector.indexOf(Math.max(...vector)));
const pairs = (topics) => new Set(topics.map((topic, row) => `${TICKETS[row].subject} ${topic}`)).size;

test('clusters find subjects that the words alone do not show, and place a text with no known word', async () => {
  expect(pairs(await leading(await fit(texts, { algorithm: clusters.algorithm }), texts))).toBeGreaterThan(3);
  const model = await fitWith(testEncoder());
  const topics = await leading(model, texts);
  expect([pairs(topics), new Set(topics).size]).toEqual([3, 3]);
  const words = Object.values(SUBJECTS);
  expect(
    await leading(
      model,
      words.map((own) => own.at(-1)),
    ),
  ).toEqual(
    await leading(
      model,
      words.map((own) => own[0]),
    ),
  );
  expect(model.terms(topics[0], 12).map(({ term }) => term)).toEqual(
    expect.arrayContaining(['refund', 'rebate']),
  );
});

test.each(['lda', 'plsa'])(
  '%s starts from the vectors, and encodes nothing to transform a text',
  async (plugin) => {
    const encoder = testEncoder();
    const input = { algorithm: { [plugin]: { topics: 3 } }, stopping: { maxIterations: 1 } };
    const model = await fitWith(encoder, { ...input, encoder: 'test' });
    expect(model.factors.terms).not.toEqual((await fit(texts, input)).factors.terms);
    await model.transform(['refund']);
    expect(encoder.saw).toEqual(texts);
  },
);

test('a fit gives the same bits on any threads, and a text the same mixture alone, in a batch and after saving', async () => {
  const encoder = testEncoder();
  const model = await fitWith(encoder);
  expect((await fitWith(encoder, model.settings, texts, 2)).data.state).toEqual(model.data.state);
  const [alone] = await TopicModel.load(model.save(), [], [encoder]).transform([texts[9]]);
  expect(alone).toEqual((await model.transform(texts))[9]);
});

test('a model refuses another revision of its encoder, or none, and still shows its topics', async () => {
  const model = await fitWith(testEncoder());
  const other = TopicModel.load(model.save(), [], [testEncoder({ revision: 'b' })]);
  expect(other.topics).toEqual(model.topics);
  await expect(other.transform(['refund'])).rejects.toMatchObject({ code: 'UNSUPPORTED_VERSION' });
  await expect(TopicModel.load(model.save()).transform(['refund'])).rejects.toMatchObject({
    code: 'NOT_FOUND',
  });
  await expect(fit(texts, clusters)).rejects.toThrow(/No encoder "test" is loaded/);
});

test('every word of a long document is encoded, in passages, and its end counts', async () => {
  const encoder = testEncoder();
  const model = await fitWith(encoder);
  const long = Array.from({ length: 900 }, (_, i) => (i < 600 ? `Filler${i}.` : `Consignment ${i}.`)).join(
    ' ',
  );
  encoder.saw.length = 0;
  expect(await leading(model, [long])).toEqual(await leading(model, ['parcel']));
  expect(encoder.saw.length).toBeGreaterThan(4);
  expect(encoder.saw.slice(0, -1).join(' ')).toBe(long);
});

test('a refit and an edit keep the encoder', async () => {
  const model = await fitWith(testEncoder());
  expect(pairs(await leading(await refit(model, texts, { seed: 2 }), texts))).toBe(3);
  const merged = await editTopics(model, { merge: [await leading(model, ['refund', 'parcel'])] });
  const [money, post, access] = await leading(merged, ['compensation', 'consignment', 'passphrase']);
  expect([money === post, money === access]).toEqual([true, false]);
});

describe('vectors that come with the documents', () => {
  const brought = { ...clusters, encoder: 'metadata:embedding' };
  const bringing = (write) =>
    texts.map((text, row) => ({ text, metadata: { embedding: write(vectorOf(text), row) } }));

  test.each([
    ['lists', (vector) => vector],
    ['JSON in a cell', (vector) => JSON.stringify(vector)],
    ["NumPy's text", (vector) => `[${vector.join('\n ')}]`],
  ])('as %s give what the encoder gives', async (_, write) => {
    expect((await fit(bringing(write), brought)).data.state).toEqual(
      (await fitWith(testEncoder())).data.state,
    );
  });

  test('may be missing from some, and the report says so', async () => {
    const { report } = await fit(
      bringing((vector, row) => (row < 2 ? null : vector)),
      brought,
    );
    expect(report.warnings).toContainEqual({
      code: 'VECTORS_MISSING',
      message: expect.stringMatching(/^2 of 105 /),
    });
  });

  test.each([
    [
      (vector, row) => vector.slice(Number(row === 5)),
      /"request refund" has 34 numbers, where the others have 35/,
    ],
    [(vector) => `[${vector[0]} ... ${vector[1]}]`, /holds NaN/],
    [() => undefined, /No document has a vector from "metadata:embedding"/],
  ])('are refused if they are faulty', async (write, message) => {
    await expect(fit(bringing(write), brought)).rejects.toMatchObject({
      code: 'BAD_INPUT',
      message: expect.stringMatching(message),
    });
  });
});
