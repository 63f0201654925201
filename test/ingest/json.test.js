import { fault, outcomeOf, read } from './support.js';

const TEXTS = ['The ferry was late again today.', 'There is nowhere to sit on the quay.'];
const each = (record) => TEXTS.map(record);
const textsIn = async (...args) => (await read(...args)).map(({ text }) => text);

test.each(
  Object.entries({
    'a list beside a list of users': {
      tickets: each((description) => ({ description })),
      users: [{ name: 'A B' }],
    },
    'two lists of the same kind': { posts: [{ text: TEXTS[0] }], articles: [{ text: TEXTS[1] }] },
    'a list deep inside, of wrapped records': { hits: { hits: each((body) => ({ _source: { body } })) } },
    'a list of strings': { name: 'Notes', sentences: TEXTS },
    'columns as lists': { n: [1, 2], answer: TEXTS },
    'one column by row': { answer: { ...TEXTS } },
    'records by row': { ...each((answer) => ({ answer, n: 1 })) },
    'records by name': { first: { text: TEXTS[0], n: 1 }, second: { text: TEXTS[1], n: 2 } },
    'texts by id': { doc1: TEXTS[0], doc2: TEXTS[1] },
    'messages in pieces': {
      messages: each((text) => ({ text: [text.slice(0, 6), { type: 'bold', text: text.slice(6) }] })),
    },
    'records with lists of their own': each((description) => ({
      description,
      comments: [{ body: 'We will look into it at once.' }],
    })),
  }),
)('the documents are found in %s', async (_, value) => {
  const { documents, warnings } = await outcomeOf('a.json', JSON.stringify(value));
  expect([documents.map(({ text }) => text), warnings]).toEqual([TEXTS, []]);
});

test('pages from an API are read as one list', async () => {
  const pages = each((text) => JSON.stringify({ data: [{ text }], meta: { count: 1 } })).join('\n');
  for (const name of ['a.jsonl', 'a.json', 'standard input'])
    expect(await textsIn(name, pages)).toEqual(TEXTS);
});

test('a list that is left out is named, and can be picked by its path', async () => {
  const content = JSON.stringify({
    posts: each((text) => ({ text })),
    more: { replies: [{ message: 'So it was.' }] },
  });
  expect(await outcomeOf('a.json', content)).toMatchObject({
    files: [{ lists: ['posts'], documentCount: 2 }],
    warnings: [expect.stringContaining('list=more.replies')],
  });
  expect(await textsIn('a.json', content, { list: 'posts,more.replies' })).toEqual([...TEXTS, 'So it was.']);
  await expect(read('a.json', content, { list: 'x' })).rejects.toMatchObject(
    fault(/"posts", "more.replies"/),
  );
});

test('nested fields are found or named with dots, and the rest stays nested', async () => {
  const fields = { summary: 'Late', description: TEXTS[0], labels: ['sea'], user: { id: 5, name: 'A' } };
  const content = JSON.stringify([{ fields }]);
  expect(await read('a.json', content)).toEqual([
    { title: 'Late', text: TEXTS[0], tags: ['sea'], metadata: { fields: { user: fields.user } } },
  ]);
  expect(
    await read('a.json', content, { textColumn: 'fields.user.name', keyColumn: 'fields.user.id' }),
  ).toMatchObject([{ key: '5', text: 'A' }]);
  await expect(read('a.json', content, { keyColumn: 'fields.id' })).rejects.toMatchObject(
    fault(/no column is called "fields.id".*"fields.user.id"/),
  );
});

test('a text that was cut short gives way to the whole of it, but one that trails off stays', async () => {
  const cut = `${TEXTS[1].slice(0, 25)}… https://example.org/a`;
  const records = [
    { text: cut, extended: { full_text: TEXTS[1] } },
    { text: cut, other: TEXTS[0], copy: `<p>${cut}</p>` },
  ];
  expect(await textsIn('a.json', JSON.stringify(records))).toEqual([TEXTS[1], cut]);
});

test("Python's NaN is a missing value, except inside a string", async () => {
  expect(await read('a.jsonl', '{"text": "a: NaN", "title": NaN, "n": [-Infinity, 1]}')).toEqual([
    { text: 'a: NaN', metadata: { n: [null, 1] } },
  ]);
});
