import fc from 'fast-check';
import { Corpora } from '#dist/services/corpora/corpora';
import { selectPositions } from '#dist/storage/document-selection';
import { snapshotOf } from '#dist/storage/snapshot';
import { useServer } from '../support/server.js';

const api = useServer({ jobs: 0 });

const reviews = [
  {
    key: 'a',
    tags: ['AI', 'ai'],
    metadata: { stars: 5, zip: '007', paid: true, seen: '2024-03-05T10:00:00.000Z' },
  },
  { key: 'b', tags: ['ＡＩ', 'Café'], metadata: { stars: '10', zip: '7', paid: 'TRUE', seen: '2024-04-01' } },
  { key: 'c', tags: ['AI'], metadata: { stars: '2.50', paid: 'false', places: ['Oslo', 'Lima'] } },
  { key: 'd', metadata: { stars: null } },
].map((review) => ({ text: 'A review', ...review }));

beforeAll(() => api.createCorpus('reviews', reviews));

const ask = async (corpus, fields, variables) =>
  (
    await api.query(
      `${variables ? 'query ($filter: DocumentFilter)' : ''} { corpus(name: "${corpus}") { ${fields} } }`,
      variables,
    )
  ).corpus;

const keysOf = async (corpus, args) =>
  (await ask(corpus, `documents(${args}) { nodes { key } }`)).documents.nodes.map(({ key }) => key).join('');

test.each([
  ['tag: "ai"', 'abc'],
  ['allTags: ["Ai", "CAFÉ"]', 'b'],
  ['withoutTags: ["café"]', 'acd'],
  ['anyTags: []', ''],
  ['metadata: { stars: "5" }', 'a'],
  ['metadata: { stars: 10 }', 'b'],
  ['metadata: { zip: 7 }', 'b'],
  ['metadata: { zip: "007" }', 'a'],
  ['metadata: { paid: true }', 'ab'],
  ['fields: { name: "stars", atLeast: 5 }', 'ab'],
  ['fields: { name: "stars", above: 2.5, below: "10" }', 'a'],
  ['fields: { name: "stars", in: [2.5, 5] }', 'ac'],
  ['fields: { name: "stars", notIn: [5] }', 'bcd'],
  ['fields: { name: "stars", exists: false }', 'd'],
  ['fields: { name: "seen", atMost: "2024-03" }', 'a'],
  ['fields: { name: "seen", above: "2024-03-05" }', 'b'],
  ['fields: { name: "seen", atLeast: 2024 }', 'ab'],
  ['fields: { name: "places", in: ["Lima", "Rome"] }', 'c'],
  ['fields: [{ name: "paid", in: true }, { name: "stars", atMost: 5 }], text: "REVIEW"', 'a'],
])('filters by %s', async (filter, keys) =>
  expect(await keysOf('reviews', `filter: { ${filter} }`)).toBe(keys),
);

test.each([
  'filter: { metadata: { star: 5 } }',
  'filter: { fields: { name: "star" } }',
  'orderBy: { metadata: "star" }',
])('%s is an error that lists the fields', async (args) =>
  expect(await api.error(`{ corpus(name: "reviews") { documents(${args}) { totalCount } } }`)).toEqual({
    code: 'BAD_INPUT',
    message: expect.stringMatching(/"star".*"paid", "stars", "seen", "zip", "places"/),
  }),
);

test('a corpus lists its tags, its fields and their values', async () => {
  const { tags, fields } = await ask(
    'reviews',
    `tags { nodes { tag spellings documentCount } }
     fields { nodes { name type documentCount min max values(first: 1) { totalCount nodes { value } } } }`,
  );
  expect(tags.nodes).toEqual([
    { tag: 'AI', spellings: ['AI', 'ai', 'ＡＩ'], documentCount: 3 },
    { tag: 'Café', spellings: ['Café'], documentCount: 1 },
  ]);
  expect(fields.nodes).toMatchObject([
    { name: 'paid', type: 'BOOLEAN', documentCount: 3, min: null },
    { name: 'stars', type: 'NUMBER', documentCount: 3, min: 2.5, max: 10 },
    { name: 'seen', type: 'DATE', min: '2024-03-05T10:00:00.000Z', max: '2024-04-01' },
    { name: 'zip', type: 'TEXT', documentCount: 2 },
    { name: 'places', type: 'LIST', values: { totalCount: 2, nodes: [{ value: 'Lima' }] } },
  ]);
});

test('metadata orders by number', async () =>
  expect(await keysOf('reviews', 'orderBy: { metadata: "stars", descending: true }')).toBe('bacd'));

describe('a corpus of several steps', () => {
  const WORDS = ['ΟΔΟΣ', 'οδος', 'Éclair', 'éclair', '面包', '.*'];
  const documents = Array.from({ length: 4200 }, (_, i) => ({
    key: `k${(i * 7919) % 4201}`,
    text: i % 1400 === 7 ? `${'long '.repeat(150_000)}面包` : `${WORDS[i % 6]} ${WORDS[i % 5]}`,
    metadata: { n: (i * 31) % 97 },
  }));
  beforeAll(() => api.createCorpus('many', documents));

  test('finds the text that a plain search finds, also after a change', async () => {
    const countOf = async (text) =>
      (await ask('many', 'documents(filter: $filter) { totalCount }', { filter: { text } })).documents
        .totalCount;
    const expected = (text) =>
      documents.filter((d) => d.text.toUpperCase().includes(text.toUpperCase())).length;
    const pieces = fc.tuple(
      fc.constantFrom(...WORDS),
      fc.constantFrom('', ' '),
      fc.constantFrom('', ...WORDS),
    );
    const agrees = async (parts) => expect(await countOf(parts.join(''))).toBe(expected(parts.join('')));
    await fc.assert(fc.asyncProperty(pieces, agrees), { seed: 1, numRuns: 15 });
    documents[3].text = 'changed 面包 éclair';
    await api.add('many', [documents[3]]);
    await agrees(['面包 éclair']);
  });

  test.each([
    ['{}', (a, b) => documents.indexOf(a) - documents.indexOf(b)],
    ['{ field: KEY, descending: true }', (a, b) => (a.key < b.key ? 1 : -1)],
    ['{ metadata: "n" }', (a, b) => a.metadata.n - b.metadata.n],
  ])('pages both ways in the order %s', async (order, compare) => {
    const expected = documents.filter(({ metadata }) => metadata.n < 3).sort(compare);
    const pageAt = async (window) =>
      (
        await ask(
          'many',
          `documents(${window}, orderBy: ${order}, filter: { fields: { name: "n", below: 3 } }) {
            totalCount nodes { key } pageInfo { hasNextPage hasPreviousPage startCursor endCursor } }`,
        )
      ).documents;
    const keys = (from, to) => expected.slice(from, to).map(({ key }) => ({ key }));
    const second = await pageAt(`first: 5, after: "${(await pageAt('first: 5')).pageInfo.endCursor}"`);
    expect(second).toMatchObject({ totalCount: expected.length, nodes: keys(5, 10) });
    expect(await pageAt(`last: 9, before: "${second.pageInfo.startCursor}"`)).toMatchObject({
      nodes: keys(0, 5),
      pageInfo: { hasPreviousPage: false, hasNextPage: true },
    });
    expect(await pageAt('last: 3')).toMatchObject({ nodes: keys(-3), pageInfo: { hasPreviousPage: true } });
  });

  test('many filters in one request run one statement at a time, and stop when it is aborted', async () => {
    const snapshot = snapshotOf(await api.app.use(Corpora).named('many'));
    const client = new AbortController();
    let running = 0;
    const seen = [];
    const connection = {
      async query(...statement) {
        if (seen.push(++running) === 60) client.abort();
        return api.app.database.pool.query(...statement).finally(() => running--);
      },
    };
    const selections = Array.from({ length: 50 }, (_, n) =>
      selectPositions({ connection, cache: api.app.cache }, snapshot, { metadata: { n } }, client.signal),
    );
    expect((await Promise.allSettled(selections)).filter(({ value }) => value)).toEqual([]);
    expect(seen).toEqual(Array(60).fill(1));
  });

  test('reads no text for keys, and nothing for a bare count', async () => {
    const bytesFor = async (fields) => {
      const spy = jest.spyOn(api.app.database.pool, 'query');
      await ask('many', fields);
      const answers = await Promise.all(spy.mock.results.map(({ value }) => value));
      spy.mockRestore();
      return JSON.stringify(answers.map(({ rows }) => rows)).length;
    };
    expect(await bytesFor('documents { totalCount }')).toBeLessThan(500);
    expect(await bytesFor('documents { nodes { key } }')).toBeLessThan(50_000);
    expect(await bytesFor('documents { edges { ... on DocumentEdge { node { text } } } }')).toBeGreaterThan(
      750_000,
    );
  });
});
