import { parquetReadObjects } from 'hyparquet';
import { exportDocuments, fit } from 'latentql';
import Papa from 'papaparse';
import { readSheet } from 'read-excel-file/node';
import { toXlsx } from '#dist/analytics/tables/xlsx';
import { plantedTexts } from '../support/corpora.js';

const date = new Date('2024-03-05T12:00:00Z');
const documents = [
  {
    key: '007',
    title: '=1+1 <b>&\n中文',
    text: 't0w0 t0w1',
    date,
    tags: ['a', 'b'],
    metadata: { key: 'x', n: 1.5, ok: true, mixed: 1 },
  },
  { key: 'none', text: 'the', metadata: { mixed: { a: 1 } } },
];
let model, expected;
beforeAll(async () => {
  const fitted = await fit(
    plantedTexts({ topics: 2, documents: 40 }),
    { algorithm: { plsa: { topics: 2 } } },
    { threads: 1 },
  );
  model = fitted.withLabels({ 0: 'Same', 1: 'same' });
  const [{ vector }] = await model.transform(documents);
  const topic = Number(vector[1] > vector[0]);
  const [first, second, leading] = [...vector, vector[topic]].map((weight) => expect.closeTo(weight, 6));
  const row = {
    key: '007',
    title: documents[0].title,
    date,
    tags: ['a', 'b'],
    'key (2)': 'x',
    mixed: '1',
    n: 1.5,
    ok: true,
  };
  Object.assign(row, {
    leading_topic: topic,
    leading_label: model.topics[topic].label,
    leading_share: leading,
    Same: first,
    'same (2)': second,
  });
  expected = [
    row,
    {
      ...Object.fromEntries(Object.keys(row).map((name) => [name, null])),
      key: 'none',
      tags: [],
      mixed: '{"a":1}',
    },
  ];
});

const readParquet = (bytes) => parquetReadObjects({ file: new Uint8Array(bytes).buffer });

test('Parquet has typed columns, and nulls for a document with no topics', async () => {
  expect(await readParquet(await exportDocuments(model, documents, { format: 'parquet' }))).toEqual(expected);
});

test('Parquet of no rows, and of several row groups, reads back whole', async () => {
  for (const count of [0, 30_000]) {
    const rows = await readParquet(
      await exportDocuments(model, Array(count).fill('t0w0'), { format: 'parquet', text: true }),
    );
    expect(rows.map(({ key, text }) => key + text).join()).toBe(
      Array.from({ length: count }, (_, row) => `${row}t0w0`).join(),
    );
  }
});

test('a workbook keeps text as text, and has empty cells for a document with no topics', async () => {
  const [header, ...rows] = await readSheet(await exportDocuments(model, documents, { format: 'xlsx' }));
  expect(header).toEqual(Object.keys(expected[0]));
  expect(rows).toEqual(expected.map((row) => Object.values({ ...row, tags: row.tags.join('; ') || null })));
});

test('a table too long for a workbook is refused before it is written', () => {
  expect(() => toXlsx({ rows: 2 ** 20, columns: [], pages: [] })).toThrow('Export it as CSV or Parquet');
});

test('CSV runs no formula, and has empty cells for a document with no topics', async () => {
  const { data } = Papa.parse(String(await exportDocuments(model, documents)), {
    header: true,
    skipEmptyLines: true,
  });
  expect(data).toMatchObject([
    { title: `'${documents[0].title}`, date: date.toISOString(), tags: 'a; b', ok: 'true' },
    { key: 'none', leading_topic: '', Same: '', 'same (2)': '' },
  ]);
});
