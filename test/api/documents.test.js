import { Documents } from '#dist/services/corpora/documents';
import { Corpora } from '#dist/services/corpora/corpora';
import { useServer } from '../support/server.js';

const api = useServer();
const posts = [
  {
    key: 'a',
    title: 'Éclair',
    text: 'A pastry (100%)',
    tags: ['food', 'french'],
    date: '2024-03-01',
    metadata: { stars: 5 },
  },
  {
    key: 'b',
    title: 'Bread',
    text: 'Flour and water',
    tags: ['food'],
    date: '2023-01-15T10:00:00+08:00',
    metadata: { stars: 3 },
  },
  { key: 'c', text: '巴黎的面包', tags: ['french'] },
];
const keysOf = async (corpus, args) => {
  const data = await api.query(
    `{ corpus(name: "${corpus}") { documents(${args}) { totalCount nodes { key } } } }`,
  );
  const { totalCount, nodes } = data.corpus.documents;
  expect(totalCount).toBe(nodes.length);
  return nodes.map(({ key }) => key).join('');
};
const stateOf = async (name) =>
  (await api.query(`{ corpus(name: "${name}") { revision documentCount } }`)).corpus;

beforeAll(() => api.createCorpus('posts', posts));

test.each([
  ['tag: "food"', 'ab'],
  ['allTags: ["food", "french"]', 'a'],
  ['anyTags: ["french", "none"]', 'ac'],
  ['from: "2024-01-01"', 'a'],
  ['before: "2023-01-15T02:00:01"', 'b'],
  ['text: "éCLAIR"', 'a'],
  ['text: "(100%"', 'a'],
  ['text: "面包"', 'c'],
  ['text: "."', ''],
  ['metadata: { stars: 3 }', 'b'],
  ['tag: "food", keys: ["b", "c"], text: null', 'b'],
])('filters documents by %s', async (filter, keys) =>
  expect(await keysOf('posts', `filter: { ${filter} }`)).toBe(keys),
);

test.each([
  ['{}', 'abc'],
  ['{ descending: true }', 'cba'],
  ['{ field: DATE }', 'cba'],
  ['{ field: TITLE, descending: true }', 'abc'],
  ['{ field: KEY }', 'abc'],
])('pages through documents ordered by %s', async (order, expected) => {
  const query = `query ($after: String) { corpus(name: "posts") {
    documents(first: 1, after: $after, orderBy: ${order}) { edges { node { key } } pageInfo { hasNextPage endCursor } } } }`;
  let [keys, pageInfo] = ['', { hasNextPage: true }];
  while (pageInfo.hasNextPage) {
    const { documents } = (await api.query(query, { after: pageInfo.endCursor })).corpus;
    [keys, pageInfo] = [keys + documents.edges[0].node.key, documents.pageInfo];
  }
  expect(keys).toBe(expected);
});

test('adding again changes nothing, a changed document keeps its id, and repeated rows are all kept', async () => {
  await api.createCorpus('twice');
  const rows = [...posts, { text: 'same' }, { text: 'same' }];
  const idOfB = () => api.query('{ corpus(name: "twice") { document(key: "b") { id } } }');
  expect(await api.add('twice', rows)).toEqual({ added: 5, updated: 0, unchanged: 0 });
  expect(await api.add('twice', rows)).toEqual({ added: 0, updated: 0, unchanged: 5 });
  const before = await idOfB();
  expect(await api.add('twice', [{ key: 'b', text: 'Rye' }])).toEqual({ added: 0, updated: 1, unchanged: 0 });
  expect(await idOfB()).toEqual(before);
  expect(await stateOf('twice')).toEqual({ revision: 2, documentCount: 5 });
});

test('a write that fails half way leaves nothing, and is invisible while it runs', async () => {
  await api.createCorpus('atomic', posts);
  const corpus = await api.app.use(Corpora).named('atomic');
  const failing = api.app.use(Documents).write(corpus, async (writer) => {
    await writer.put([
      { key: 'a', text: 'changed' },
      { key: 'd', text: 'new' },
    ]);
    expect(await keysOf('atomic', 'filter: { text: "pastry" }')).toBe('a');
    await writer.put([{ key: 'd', text: 'different' }]);
  });
  await expect(failing).rejects.toThrow('the key "d"');
  expect(await api.add('atomic', [posts[0], { key: 'e', text: 'later' }])).toEqual({
    added: 1,
    updated: 0,
    unchanged: 1,
  });
  expect(await keysOf('atomic', 'first: 10')).toBe('abce');
});

test('writers of one corpus take turns', async () => {
  await api.createCorpus('busy');
  await Promise.all(
    Array.from({ length: 12 }, (_, i) =>
      api.add('busy', [
        { key: `k${i}`, text: 'x' },
        { key: 'shared', text: `${i}` },
      ]),
    ),
  );
  expect(await stateOf('busy')).toEqual({ revision: 12, documentCount: 13 });
});

test('corpora and documents can be changed, fetched by id and deleted', async () => {
  const { id } = await api.createCorpus('old', posts);
  await api.query(
    'mutation { updateCorpus(name: "old", input: { name: "new", description: "Renamed" }) { name } }',
  );
  const { updateDocument } = await api.query(
    'mutation { updateDocument(corpus: "new", key: "a", input: { title: null, tags: ["x"] }) { id title text tags date metadata } }',
  );
  expect(updateDocument).toMatchObject({
    title: null,
    text: posts[0].text,
    tags: ['x'],
    date: '2024-03-01T00:00:00.000Z',
    metadata: { stars: 5 },
  });

  const nodes = `{ corpus: node(id: "${id}") { ... on Corpus { description } } document: node(id: "${updateDocument.id}") { ... on Document { key corpus { name } } } none: node(id: "?") { id } }`;
  expect(await api.query(nodes)).toEqual({
    corpus: { description: 'Renamed' },
    document: { key: 'a', corpus: { name: 'new' } },
    none: null,
  });
  expect(
    (await api.query('mutation { deleteDocuments(corpus: "new", keys: ["a", "z"]) { deleted } }'))
      .deleteDocuments.deleted,
  ).toBe(1);
  expect((await api.query(nodes)).document).toBeNull();
  await api.query('mutation { deleteCorpus(name: "new") }');
  expect((await api.query(nodes)).corpus).toBeNull();
});

test('a NUL in a text becomes the replacement character', async () => {
  await api.createCorpus('nul', [{ key: 'k', text: 'a\0b', metadata: { note: '\0' } }]);
  const { corpus } = await api.query('{ corpus(name: "nul") { document(key: "k") { text metadata } } }');
  expect(corpus.document).toEqual({ text: 'a\uFFFDb', metadata: { note: '\uFFFD' } });
});

test.each([
  ['{ corpus(name: "nowhere") { id } }', 'NOT_FOUND', /"nowhere"/],
  ['{ corpus(name: "a\\u0000") { id } }', 'BAD_INPUT', /NUL/],
  ['mutation { createCorpus(input: { name: "posts" }) { id } }', 'ALREADY_EXISTS', /"posts"/],
  ['mutation { createCorpus(input: { name: "" }) { id } }', 'BAD_INPUT', /input\.name/],
  [
    'mutation { addDocuments(corpus: "posts", documents: [{ text: "x", date: "2023-02-30" }]) { added } }',
    'BAD_INPUT',
    /documents\[0\]\.date is "2023-02-30"/,
  ],
  ['{ corpus(name: "posts") { documents(first: -1) { totalCount } } }', 'BAD_INPUT', /first is -1/],
  ['{ corpus(name: "posts") { documents(after: "junk") { totalCount } } }', 'BAD_INPUT', /cursor/],
])('%s is refused with %s', async (request, code, message) => {
  expect(await api.error(request)).toEqual({ code, message: expect.stringMatching(message) });
  expect(await stateOf('posts')).toEqual({ revision: 1, documentCount: 3 });
});

test('nested lists cost the same number of statements, however long they are', async () => {
  const statements = async (first) => {
    const spy = jest.spyOn(api.app.database, 'query');
    await api.query(`{ corpora(first: ${first}) { nodes {
      models { totalCount nodes { name } }
      documents(first: 1) { totalCount } } } }`);
    const count = spy.mock.calls.filter(([statement]) => !statement.render([]).includes('waiting')).length;
    spy.mockRestore();
    return count;
  };
  for (const name of ['n1', 'n2', 'n3']) await api.createCorpus(name, posts);
  expect(await statements(100)).toBe(await statements(1));
});
