import { Documents } from '#dist/services/corpora/documents';
import { Imports } from '#dist/services/imports/imports';
import { useServer } from '../support/server.js';

const api = useServer({ jobs: 0 });

const JANUARY = 'id,text\n1,Snow closed the pass\n2,The lake froze over\n';
const FEBRUARY = 'id,text\n1,Crocuses came up early\n2,The thaw flooded a field\n';

async function upload(corpus, filename, body, options = {}) {
  const sources = [{ name: filename, open: () => [Buffer.from(body)] }];
  const { added, updated, unchanged, removed } = await api.app.use(Imports).import(corpus, sources, options);
  return [added, updated, unchanged, removed];
}

async function documentsOf(corpus, fields = 'key text') {
  const data = await api.query(`{ corpus(name: "${corpus}") { documents { nodes { ${fields} } } } }`);
  return data.corpus.documents.nodes;
}

const textsOf = async (corpus) =>
  (await documentsOf(corpus)).map(({ key, text }) => `${key} ${text.split(' ')[0]}`);

const edit = (corpus, key, input) =>
  api.query(
    `mutation ($input: UpdateDocumentInput!) {
      updateDocument(corpus: "${corpus}", key: "${key}", input: $input) { tags metadata } }`,
    { input },
  );

describe('two files whose ids each start from 1', () => {
  test('are refused, with the count and the choices', async () => {
    await upload('refused', 'jan.csv', JANUARY);
    await expect(upload('refused', 'feb.csv', FEBRUARY)).rejects.toMatchObject({
      code: 'ALREADY_EXISTS',
      message: expect.stringMatching(/2 document.*--mode add.*--mode update.*--mode replace/),
    });
    expect(await textsOf('refused')).toEqual(['1 Snow', '2 The']);
  });

  test('update each other if that is asked for, or the key column is named', async () => {
    await upload('updated', 'jan.csv', JANUARY);
    expect(await upload('updated', 'feb.csv', FEBRUARY, { mode: 'update' })).toEqual([0, 2, 0, 0]);
    expect(await upload('updated', 'jan.csv', JANUARY, { keyColumn: 'id' })).toEqual([0, 2, 0, 0]);
  });

  test('are both kept by adding, and each can then be imported again or replaced', async () => {
    await upload('both', 'jan.csv', JANUARY);
    expect(await upload('both', 'feb.csv', FEBRUARY, { mode: 'add' })).toEqual([2, 0, 0, 0]);
    for (const mode of [undefined, 'add', 'update', 'replace'])
      expect(await upload('both', 'feb.csv', FEBRUARY, { mode })).toEqual([0, 0, 2, 0]);
    const corrected = 'id,text\n1,Snowdrops came up early\n3,Lambs were born\n';
    expect(await upload('both', 'feb.csv', corrected, { mode: 'replace' })).toEqual([1, 1, 0, 1]);
    expect(await textsOf('both')).toEqual(['1 Snow', '2 The', 'feb.csv:1 Snowdrops', '3 Lambs']);
  });

  test('are all kept by adding, even under one name', async () => {
    for (const month of ['January', 'February', 'March', 'March'])
      await upload('monthly', 'export.csv', `id,text\n1,${month} was quiet\n`, { mode: 'add' });
    expect(await documentsOf('monthly')).toHaveLength(3);
  });
});

test('replacing a file without ids doubles no row, and leaves other files alone', async () => {
  await upload('keyless', 'other.csv', 'text\nAnother file\n');
  await upload('keyless', 'notes.csv', 'text\nSame again\nSame again\nA tpyo\nDropped row\n');
  expect(await upload('keyless', 'notes.csv', 'text\nSame again\nA typo\n', { mode: 'replace' })).toEqual([
    1, 0, 1, 3,
  ]);
  const texts = (await documentsOf('keyless')).map(({ text }) => text);
  expect(texts).toEqual(['Another file', 'Same again', 'A typo']);
});

test('replacing a file without ids keeps the edits of a row whose text is the same', async () => {
  await upload('regraded', 'a.csv', 'text,stars\nCold tea,1\nLate bus,2\nDropped row,3\n');
  for (const { key, text } of await documentsOf('regraded')) await edit('regraded', key, { tags: [text] });
  const corrected = 'text,stars\nLate bus,2\nNew row,4\nCold tea,5\n';
  expect(await upload('regraded', 'a.csv', corrected, { mode: 'replace' })).toEqual([2, 0, 1, 2]);
  expect(await upload('regraded', 'a.csv', corrected, { mode: 'replace' })).toEqual([0, 0, 3, 0]);
  expect(await documentsOf('regraded', 'text tags metadata')).toEqual([
    { text: 'Late bus', tags: ['Late bus'], metadata: { stars: 2 } },
    { text: 'New row', tags: [], metadata: { stars: 4 } },
    { text: 'Cold tea', tags: ['Cold tea'], metadata: { stars: 5 } },
  ]);
});

test('replacing a file warns of the edits that go with a removed row, in a preview too', async () => {
  await upload('reworded', 'a.csv', 'text\nA tpyo\nCold tea\n');
  for (const { key } of await documentsOf('reworded')) await edit('reworded', key, { tags: ['mine'] });
  const sources = [{ name: 'a.csv', open: () => [Buffer.from('text\nA typo\nCold tea\n')] }];
  const imports = api.app.use(Imports);
  const warnings = [expect.stringMatching(/^1 of the removed .* edited/)];
  expect(await imports.preview(sources, { mode: 'replace' }, undefined, 'reworded')).toMatchObject({
    warnings,
  });
  expect(await imports.import('reworded', sources, { mode: 'replace' })).toMatchObject({ warnings });
});

test('a row that was added under a spare key is still known once its own key is free', async () => {
  await upload('freed', 'jan.csv', JANUARY);
  await upload('freed', 'feb.csv', FEBRUARY, { mode: 'add' });
  await api.app.use(Documents).delete('freed', ['1', '2']);
  expect(await upload('freed', 'feb.csv', FEBRUARY)).toEqual([0, 0, 2, 0]);
});

test.each([1, 3])('nothing is stored if the database refuses batch %i of 3', async (batch) => {
  const corpus = `refused-${batch}`;
  await upload(corpus, 'jan.csv', JANUARY);
  // No reader lets a NUL through, and PostgreSQL cannot store one.
  const rows = Array.from({ length: 3000 }, (_, row) => ({
    text: row === 1000 * batch - 1 ? '\0' : `Row ${row}`,
  }));
  await expect(api.app.use(Documents).add(corpus, rows)).rejects.toThrow();
  expect(await upload(corpus, 'more.csv', 'text\nRow 1\n')).toEqual([1, 0, 0, 0]);
  expect(await documentsOf(corpus)).toHaveLength(3);
});

test('a file without a name cannot be replaced', async () => {
  await expect(upload('unnamed', 'upload', JANUARY, { mode: 'replace', format: 'csv' })).rejects.toThrow(
    'by its name',
  );
});

test.each([
  ['with keys', 'id,text,tags,region\n1,Snow closed the pass,weather,north\n'],
  ['without keys', 'text,tags,region\nSnow closed the pass,weather,north\n'],
])('importing an unchanged file %s again keeps what was edited since', async (corpus, file) => {
  await upload(corpus, 'a.csv', file);
  const [{ key }] = await documentsOf(corpus);
  const edited = { tags: ['roads'], metadata: { checked: true } };
  await edit(corpus, key, edited);
  expect(await upload(corpus, 'a.csv', file)).toEqual([0, 0, 1, 0]);
  expect(await documentsOf(corpus, 'tags metadata')).toEqual([edited]);
});

test('a changed row changes the fields that its file has a column for, and no others', async () => {
  await upload('columns', 'a.csv', 'id,title,text,region,owner\n1,Pass,Snow closed the pass,north,ann\n');
  await edit('columns', '1', { tags: ['roads'] });
  const later = 'id,text,region,season\n1,Snow closed the pass,,winter\n';
  expect(await upload('columns', 'b.csv', later)).toEqual([0, 1, 0, 0]);
  expect(await documentsOf('columns', 'title tags metadata')).toEqual([
    { title: 'Pass', tags: ['roads'], metadata: { owner: 'ann', season: 'winter' } },
  ]);
});

test("rows that format 1 stored with their cells as strings are not added again, and others' equal answers are", async () => {
  const stored = (stars, paid) => ({
    text: 'The soup was fine',
    metadata: { stars, paid, year: '2021', seen: '03/25/2021' },
  });
  const { id } = await api.createCorpus('untyped', [
    stored('4.50', 'TRUE'),
    stored('2', 'FALSE'),
    stored('2', 'FALSE'),
  ]);
  await api.app.database.pool.query('UPDATE documents SET file = NULL WHERE corpus_id = $1', [id]);
  const rows = ['2,FALSE', '3,TRUE', '4.50,TRUE', '2,FALSE'].map(
    (cells) => `The soup was fine,${cells},2021,03/25/2021`,
  );
  const file = ['text,stars,paid,year,seen', ...rows].join('\n');
  expect(await upload('untyped', 'a.csv', file)).toEqual([1, 0, 3, 0]);
  expect(await upload('untyped', 'a.csv', file)).toEqual([0, 0, 4, 0]);
});

test('addDocuments has the same choices, and can count its changes without making them', async () => {
  await api.createCorpus('sent');
  const send = async (documents, more) =>
    Object.values(
      (
        await api.query(
          `mutation ($documents: [DocumentInput!]!) {
            addDocuments(corpus: "sent", documents: $documents, ${more}) { added updated unchanged deleted } }`,
          { documents },
        )
      ).addDocuments,
    );
  await send([{ key: 'a', text: 'First' }, { text: 'Second' }], 'file: "feed"');
  const changed = [{ key: 'a', text: 'Third' }];
  expect(await send(changed, 'file: "feed", mode: replace, preview: true')).toEqual([0, 1, 0, 1]);
  expect(await send(changed, 'mode: add')).toEqual([1, 0, 0, 0]);
  expect((await documentsOf('sent')).map(({ text }) => text)).toEqual(['First', 'Second', 'Third']);
});

test('null clears tags and metadata', async () => {
  await api.createCorpus('cleared', [{ key: 'a', text: 'x', tags: ['t'], metadata: { m: 1 } }]);
  expect((await edit('cleared', 'a', { tags: null, metadata: null })).updateDocument).toEqual({
    tags: [],
    metadata: {},
  });
});

test('slow writers hold up no other corpus', async () => {
  const { promise: released, resolve: release } = deferred();
  const names = Array.from({ length: 20 }, (_, i) => `slow${i}`);
  const started = names.map(deferred);
  const writes = names.map(async (name, i) => {
    const corpus = await api.createCorpus(name);
    return api.app.locks.hold(corpus.id, () => (started[i].resolve(), released));
  });
  await Promise.all(started.map(({ promise }) => promise));
  expect(await upload('quick', 'jan.csv', JANUARY)).toEqual([2, 0, 0, 0]);
  release();
  await Promise.all(writes);
});

function deferred() {
  let resolve;
  return { promise: new Promise((settle) => (resolve = settle)), resolve };
}

test('a preview counts what would be added, changed and removed, and stores nothing', async () => {
  await upload('previewed', 'jan.csv', JANUARY);
  const preview = (corpus, options) => {
    const body = Buffer.from('id,text\n1,Ice closed the pass\n3,The wells froze too\n');
    return api.app
      .use(Imports)
      .preview([{ name: 'jan.csv', open: () => [body] }], options, undefined, corpus);
  };
  expect((await preview('previewed', {})).refusal).toContain('1 document');
  expect(await preview('previewed', { mode: 'replace' })).toMatchObject({
    changes: { added: 1, updated: 1, unchanged: 0, removed: 1 },
    refusal: undefined,
  });
  expect((await preview('missing', {})).changes.added).toBe(2);
  expect(await textsOf('previewed')).toEqual(['1 Snow', '2 The']);
});
