import { useServer } from '../support/server.js';

const api = useServer();
const pretokenized = { preset: 'PRETOKENIZED' };

const ANALYZE = `query Analyze($text: String!, $pipeline: PipelineInput) {
  analyze(text: $text, pipeline: $pipeline) { tokens { text term } } }`;
const TERMS = `query ($corpus: String!, $pipeline: PipelineInput, $first: Int, $after: String, $orderBy: TermOrder, $prefix: String) {
  corpus(name: $corpus) { vocabulary(pipeline: $pipeline) {
    terms(first: $first, after: $after, orderBy: $orderBy, prefix: $prefix) {
      totalCount nodes { term } pageInfo { hasNextPage endCursor } } } } }`;

const page = async (variables) =>
  (await api.query(TERMS, { corpus: 'letters', pipeline: pretokenized, ...variables })).corpus.vocabulary
    .terms;
const words = ({ nodes }) => nodes.map(({ term }) => term).join('');

beforeAll(() => api.createCorpus('letters', ['a a a b d', 'a b c c', 'b', 'b c e e e e e e']));

describe('analyze', () => {
  test('lists each token with its term', async () => {
    expect((await api.query(ANALYZE, { text: 'The cats 學習 C++' })).analyze.tokens).toEqual([
      { text: 'The', term: null },
      { text: 'cats', term: 'cat' },
      { text: '學習', term: '学习' },
      { text: 'C++', term: 'c++' },
    ]);
  });

  test('takes typed options, lists and groups among them', async () => {
    const { analyze } = await api.query(`{ analyze(text: "Some cars drive fast", pipeline: {
      stemmer: NONE, partsOfSpeech: [NOUN, VERB], thesaurus: [{ term: "vehicle", synonyms: ["cars"] }], maxTokenLength: null
    }) { tokens { term } } }`);
    expect(analyze.tokens.map(({ term }) => term)).toEqual([null, 'vehicle', 'drive', null]);
  });

  test("learns from the text's lines, or from a corpus", async () => {
    const data = await api.query(`{
      analyze(text: "a b\\nc a", pipeline: { preset: PRETOKENIZED, stopWordShare: 1 }) { tokens { term } }
      corpus(name: "letters") { analyze(text: "a b", pipeline: { preset: PRETOKENIZED, stopWordShare: 1 }) { tokens { term } } }
    }`);
    expect(data.analyze.tokens.map(({ term }) => term)).toEqual([null, 'b', 'c', null]);
    expect(data.corpus.analyze.tokens.map(({ term }) => term)).toEqual(['a', null]);
  });

  test('reports the languages that it found or was given', async () => {
    const data = await api.query(`{
      found: analyze(text: "Die Reise war nicht teuer") { languages tokens { term } }
      given: analyze(text: "Reise", pipeline: { languages: "de" }) { languages tokens { term } }
      corpus(name: "letters") { vocabulary { languages } }
    }`);
    expect(data.found.languages).toEqual(['de']);
    expect(data.given).toEqual({ languages: ['de'], tokens: [data.found.tokens[1]] });
    expect(data.corpus.vocabulary.languages).toEqual(['en']);
  });

  test('refuses bad options and oversized texts', async () => {
    const refusal = (variables) => api.error(ANALYZE, { text: 'cats', ...variables });
    expect(await refusal({ pipeline: { maxGram: 2 } })).toMatchObject({ code: 'BAD_INPUT' });
    expect((await refusal({ text: 'x'.repeat(500_001) })).message).toMatch(/the limit is 500000 characters/);
    expect(await refusal({ text: 'x '.repeat(200_001) })).toMatchObject({ code: 'LIMIT_EXCEEDED' });
  });
});

describe('a vocabulary', () => {
  test('is searched by a prefix in any case or width', async () =>
    expect(words(await page({ prefix: 'Ｂ' }))).toBe('b'));

  const FIELDS = `documentCount termCount tokenCount zipf { exponent } learned { stopWords }
    terms(first: 1, prefix: "a") { nodes { term stem rank frequency documentFrequency idf tfIdf snr } }`;

  test("has its statistics before any model exists, and a model's are the same", async () => {
    const { vocabulary } = (
      await api.query(
        `{ corpus(name: "letters") { vocabulary(pipeline: { preset: PRETOKENIZED }) { ${FIELDS} } } }`,
      )
    ).corpus;
    expect(vocabulary).toMatchObject({ documentCount: 4, termCount: 5, tokenCount: 18 });
    expect(vocabulary.zipf.exponent).toBeCloseTo(0.87612, 4);
    const [idf, tfIdf, snr] = [0.30103, 1.20412, 0.35784].map((value) => expect.closeTo(value, 4));
    expect(vocabulary.terms.nodes).toEqual([
      { term: 'a', stem: 'a', rank: 2, frequency: 4, documentFrequency: 2, idf, tfIdf, snr },
    ]);

    await api.fit({ corpus: 'letters', algorithm: { lsa: { topics: 2 } }, pipeline: pretokenized });
    const { corpus } = await api.query(
      `{ corpus(name: "letters") { model(name: "lsa") { vocabulary { ${FIELDS} } } } }`,
    );
    expect(corpus.model.vocabulary).toEqual(vocabulary);
  });

  test.each([
    [undefined, 'eabcd'],
    [{ field: 'FREQUENCY', descending: false }, 'dcbae'],
    [{ field: 'DOCUMENT_FREQUENCY' }, 'bacde'],
    [{ field: 'TF_IDF' }, 'eacdb'],
    [{ field: 'SNR' }, 'eacbd'],
    [{ field: 'TERM' }, 'abcde'],
    [{ field: 'TERM', descending: true }, 'edcba'],
  ])('is paged in the order %j', async (orderBy, expected) => {
    let [found, last] = [''];
    do {
      last = await page({ orderBy, first: 2, after: last?.pageInfo.endCursor });
      found += words(last);
    } while (last.pageInfo.hasNextPage);
    expect([found, last.totalCount]).toEqual([expected, 5]);
  });

  test('follows its corpus, and a cursor keeps its place', async () => {
    await api.createCorpus('growing', ['b d']);
    const options = { corpus: 'growing', orderBy: { field: 'TERM' } };
    const after = (await page({ ...options, first: 1 })).pageInfo.endCursor;
    await api.add('growing', [{ text: 'a c' }]);
    expect(words(await page({ ...options, after }))).toBe('cd');
    expect(await api.error(TERMS, { corpus: 'growing', after })).toMatchObject({ code: 'BAD_INPUT' });
  });

  test('of an empty corpus is empty', async () => {
    await api.createCorpus('empty');
    const { corpus } = await api.query(
      `{ corpus(name: "empty") { vocabulary(pipeline: { newWords: {}, features: COLLOCATIONS }) { ${FIELDS} } } }`,
    );
    expect(corpus.vocabulary).toMatchObject({ termCount: 0, zipf: null, terms: { nodes: [] } });
  });
});

test('a model of a grammar pipeline answers for whole entities', async () => {
  await api.createCorpus('trips', [
    'Anna flew to New York by plane.',
    'Trains leave New York daily.',
    'Cooks bake bread.',
  ]);
  const input = { corpus: 'trips', algorithm: { lsa: { topics: 2 } }, pipeline: { keepEntities: true } };
  expect(await api.fit(input)).toMatchObject({ status: 'SUCCEEDED' });
  const { corpus } = await api.query(`{ corpus(name: "trips") { model(name: "lsa") {
    similarTerms(term: "new York", first: 1) { term }
    transform(texts: ["We love New York."]) { unknownTerms } } } }`);
  expect(corpus.model.similarTerms).toHaveLength(1);
  expect(corpus.model.transform).toEqual([{ unknownTerms: ['love'] }]);
});
