import { useServer } from '../support/server.js';

const api = useServer();

const TRAIN = `mutation ($input: TrainAnnotatorInput!) {
  trainAnnotator(input: $input, wait: true) { id status error errorCode algorithm exampleCount labels } }`;
const train = async (input) => (await api.query(TRAIN, { input })).trainAnnotator;
const jsonLines = (records) => records.map((record) => JSON.stringify(record)).join('\n');

const flights = [
  'Boeing delayed the flight and the airline lost my luggage. A terrible airport.',
  'The flight was awful, the luggage broken, and the airline blamed Boeing at the airport.',
];
const meals = [
  'Starbucks served a wonderful coffee cake with fresh cream for breakfast.',
  'I love the coffee cake and the cream at Starbucks. A great breakfast.',
];
const reviews = [0, 1, 2, 3, 4].flatMap((copy) => [
  ...flights.map((text, i) => ({ key: `f${copy}${i}`, text, tags: ['travel'], date: '2020-05-01' })),
  ...meals.map((text, i) => ({ key: `m${copy}${i}`, text, tags: ['food'], date: '2021-05-01' })),
]);

beforeAll(async () => {
  await api.createCorpus('reviews', reviews);
  await api.fit({ corpus: 'reviews', name: 'two', algorithm: { plsa: { topics: 2 } } });
});

test('annotate answers in both languages', async () => {
  const { annotate } = await api.query(
    `query Annotate($text: String!) { annotate(text: $text) {
      tokens { text partOfSpeech } entities { text type } keywords(first: 10) { term score } sentiment { score level } } }`,
    { text: 'Microsoft makes excellent keyboards. 北京的服务非常好。' },
  );
  expect(annotate.tokens).toContainEqual({ text: 'keyboards', partOfSpeech: 'NOUN' });
  expect(annotate.tokens).toContainEqual({ text: '好', partOfSpeech: 'ADJ' });
  expect(annotate.entities).toEqual([
    { text: 'Microsoft', type: 'ORGANIZATION' },
    { text: '北京', type: 'PLACE' },
  ]);
  expect(annotate.keywords[0]).toEqual({ term: 'excellent keyboards', score: 1 });
  expect(annotate.sentiment).toEqual({ score: 6, level: 'POSITIVE' });
});

test('a document has the annotation of its text', async () => {
  const fields = '{ entities { text start } sentiment { score } keywords { term } }';
  const { corpus, annotate } = await api.query(
    `query ($text: String!) { corpus(name: "reviews") { documents(first: 1) { nodes { annotation ${fields} } } }
      annotate(text: $text) ${fields} }`,
    { text: flights[0] },
  );
  expect(corpus.documents.nodes[0].annotation).toEqual(annotate);
});

test('topics tell what people are unhappy about, and which companies appear in it', async () => {
  const { corpus } = await api.query(`{ corpus(name: "reviews") { model(name: "two") { topics { label
    language { weight sentiment { polarity } entities(type: "ORGANIZATION", first: 1) { text } byTag(first: 1) { group } } } } } }`);
  const [worst, best] = corpus.model.topics
    .map(({ language }) => language)
    .sort((a, b) => a.sentiment.polarity - b.sentiment.polarity);
  expect(worst).toMatchObject({ entities: [{ text: 'Boeing' }], byTag: [{ group: 'travel' }] });
  expect(best).toMatchObject({ entities: [{ text: 'Starbucks' }], byTag: [{ group: 'food' }] });
  expect(worst.sentiment.polarity).toBeLessThan(-0.5);
  expect(best.sentiment.polarity).toBeGreaterThan(0.5);
  expect(worst.weight + best.weight).toBeCloseTo(reviews.length, 0);
});

test('a profile is the mean of its documents, and follows the corpus as it changes', async () => {
  await api.createCorpus('diary', [
    { key: 'a', text: 'A good day.', date: '2020-01-05' },
    { key: 'b', title: 'Bad', text: 'A bad day.', date: '2020-02-05' },
  ]);
  const profile = async (parameters = '') =>
    (
      await api.query(`{ corpus(name: "diary") { language${parameters} { weight sentiment { score }
      overTime(interval: MONTH) { group sentiment { score } } } } }`)
    ).corpus.language;
  expect(await profile()).toEqual({
    weight: 2,
    sentiment: { score: -1.5 },
    overTime: [
      { group: '2020-01', sentiment: { score: 3 } },
      { group: '2020-02', sentiment: { score: -6 } },
    ],
  });
  await api.add('diary', [{ key: 'b', text: 'A day.' }]);
  expect((await profile()).sentiment.score).toBe(1.5);
  expect((await profile('(rules: { lexicon: [{ word: "day", score: 1 }] })')).sentiment.score).toBe(2.5);
  expect((await profile('(sampleSize: 1)')).weight).toBe(1);
  expect(await profile('(filter: { tag: "none" })')).toEqual({ weight: 0, sentiment: null, overTime: [] });
});

test('a corpus gives its terminology, and grows a lexicon', async () => {
  const { corpus } = await api.query(`{ corpus(name: "reviews") { terminology(first: 1) { term count }
    growLexicon(positive: ["love", "wonderful"], negative: ["awful", "terrible"]) { word score } } }`);
  expect(corpus.terminology).toEqual([{ term: 'coffee cake', count: 10 }]);
  const scores = Object.fromEntries(corpus.growLexicon.map(({ word, score }) => [word, score]));
  expect(scores.luggage).toBeLessThan(0);
  expect(scores.cream).toBeGreaterThan(0);
});

test('an annotator is trained, used by name, evaluated and deleted', async () => {
  const data = jsonLines(
    ['zorp', 'blick'].flatMap((word, i) =>
      ['food', 'room', 'staff'].map((noun) => ({
        text: `The ${noun} was ${word}`,
        label: i ? 'negative' : 'positive',
      })),
    ),
  );
  expect(
    await train({ name: 'slang', algorithm: { sentiment: {} }, data, format: 'JSON_LINES' }),
  ).toMatchObject({
    status: 'SUCCEEDED',
    algorithm: 'sentiment',
    exampleCount: 6,
    labels: ['negative', 'positive'],
  });
  const use =
    '{ annotate(text: "The view was blick", annotators: ["slang"]) { sentiment { level labels { label } } } }';
  expect((await api.query(use)).annotate.sentiment).toEqual({
    level: 'NEGATIVE',
    labels: [{ label: 'negative' }, { label: 'positive' }],
  });

  const { evaluateAnnotator } = await api.query(
    `mutation ($data: String!) { evaluateAnnotator(input: { annotator: "slang", data: $data, format: JSON_LINES }, wait: true) {
      id scores { metric value } } }`,
    { data: jsonLines(['positive', 'negative'].map((label) => ({ text: 'zorp', label }))) },
  );
  expect(evaluateAnnotator.scores).toEqual([{ metric: 'ACCURACY', value: 0.5 }]);
  const { annotator } = await api.query('{ annotator(name: "slang") { evaluations { nodes { id } } } }');
  expect(annotator.evaluations.nodes).toEqual([{ id: evaluateAnnotator.id }]);

  await api.query('mutation { deleteAnnotator(name: "slang") }');
  expect(await api.error(use)).toMatchObject({ code: 'NOT_FOUND' });
});

test('malformed data fails the job with its line, and the older annotator keeps the name', async () => {
  const input = { name: 'words', algorithm: { languageModel: { order: 2 } } };
  const { id } = await train({ ...input, data: 'the cat sat\nthe cat ran', format: 'TEXT' });
  expect(
    await train({ ...input, data: '{"text": "fine"}\n{"text": oops}', format: 'JSON_LINES' }),
  ).toMatchObject({
    status: 'FAILED',
    errorCode: 'BAD_FILE',
    error: expect.stringContaining('Line 2'),
  });
  const { annotator } = await api.query(
    '{ annotator(name: "words") { id nextWords(text: "the", first: 1) { word } likelihood(text: "the cat sat") { perplexity } } }',
  );
  expect(annotator).toMatchObject({ id, nextWords: [{ word: 'cat' }] });
  expect(annotator.likelihood.perplexity).toBeLessThan(4);
});

test('rules are saved by name, and a malformed pattern is refused at once', async () => {
  await train({ name: 'ours', algorithm: { rules: { names: [{ text: 'coffee cake', type: 'PRODUCT' }] } } });
  const { corpus } = await api.query(
    '{ corpus(name: "reviews") { language(annotators: ["ours"]) { entities(type: "PRODUCT") { text weight } } } }',
  );
  expect(corpus.language.entities).toEqual([{ text: 'coffee cake', weight: 10 }]);
  const patterns = [{ kind: 'EVENT', name: 'x', pattern: 'no role' }];
  expect(
    await api.error(TRAIN, { input: { name: 'bad', algorithm: { rules: { patterns } } } }),
  ).toMatchObject({ code: 'BAD_INPUT' });
});

test('the built-in rules are evaluated when no annotator is named', async () => {
  const { evaluateAnnotator } = await api.query(
    `mutation ($data: String!) { evaluateAnnotator(input: { data: $data, format: BIO }, wait: true) {
      error subject { id } scores { metric value } } }`,
    { data: 'Google B-ORG\nsells O\nzorp B-DRUG' },
  );
  expect(evaluateAnnotator).toMatchObject({ error: null, subject: null });
  expect(evaluateAnnotator.scores).toContainEqual({ metric: 'RECALL', value: 0.5 });
});

test('aliases of one text get their own lists, across pages, and an opinion has its holder', async () => {
  const { one, other } = await api.query(
    `query ($text: String!) { one: annotate(text: $text) { tokens { start } }
      other: annotate(text: $text) { sentiment { labels { label } words { holder { text } } } } }`,
    { text: 'We love it. '.repeat(300) },
  );
  expect(one.tokens).toHaveLength(1200);
  expect(one.tokens.at(-1)).toEqual({ start: 3598 });
  expect(other.sentiment).toEqual({ labels: null, words: Array(300).fill({ holder: { text: 'We' } }) });
});
