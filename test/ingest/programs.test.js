// Files in the shapes that particular programs give them.
import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import writeWorkbook from 'write-excel-file/node';
import { fault, outcomeOf, read, readerOf } from './support.js';

const ANSWERS = ['The ferry was late', 'More seats please', 'Nobody told us why'];

const textsOf = (documents) => documents.map(({ text }) => text);
const tableOf = (header, rowOf) => `${[header, ...ANSWERS.map(rowOf)].join('\n')}\n`;
const workbookOf = (rows) =>
  writeWorkbook(
    rows.map((cells) => cells.map((cell) => (typeof cell === 'object' ? cell : { value: cell }))),
  ).toBuffer();

test.each([
  ['a.txt', ' '],
  ['a.tsv', '\t'],
  ['a.csv', ','],
])("R's row names, which have no place in the header, shift no column of %s", async (name, mark) => {
  const file = tableOf(`"answer"${mark}"age"`, (text, row) => [`"${row + 1}"`, `"${text}"`, 30].join(mark));
  expect(await read(name, file)).toMatchObject(ANSWERS.map((text) => ({ text, metadata: { age: 30 } })));
});

test('quotation marks after a backslash are refused with advice that works', async () => {
  const file = '"id","text"\n1,"They said \\"soon\\", twice"\n';
  await expect(read('a.csv', file)).rejects.toMatchObject(fault(/line 2.*backslash/));
  expect(await read('a.csv', file, { quotes: 'backslash' })).toEqual([
    { key: '1', text: 'They said "soon", twice' },
  ]);
});

test.each([', "Late, again"', ',"Late, again"'])('a spaced table may quote a field as %j', async (field) => {
  const documents = await read('a.csv', `id, title, text, stars\n1, Ferry${field}, 3\n2, Tea, Cold, 4\n`);
  expect(documents[0]).toEqual({ key: '1', title: 'Ferry', text: 'Late, again', metadata: { stars: 3 } });
});

test("pandas' numbers for unnamed columns are a header", async () => {
  expect(
    textsOf(
      await read(
        'a.csv',
        tableOf('0', (text) => text),
      ),
    ),
  ).toEqual(ANSWERS);
  expect(
    textsOf(
      await read(
        'a.csv',
        tableOf(',0', (text, row) => `${row},${text}`),
      ),
    ),
  ).toEqual(ANSWERS);
});

test('a year of publication goes before the day of the export', async () => {
  const file = tableOf('Abstract,Date of Export,Publication Year', (text) => `${text},2024-05-01,2019`);
  expect((await read('a.csv', file))[0].date).toBe('2019-01-01T00:00:00.000Z');
});

test('version 1.10 stays as it is written', async () => {
  const [{ metadata }] = await read('a.csv', 'text,App Version,price\nLate,1.10,1.10\n');
  expect(metadata).toEqual({ 'App Version': '1.10', price: 1.1 });
});

test.each([
  ['billing refund_request', ['billing', 'refund_request']],
  ['machine learning', ['machine learning']],
])('the tags in %j are %j', async (cell, tags) => {
  expect((await read('a.csv', `text,tags\nLate,${cell}\n`))[0].tags).toEqual(tags);
});

describe('in a workbook', () => {
  test('a merged cell belongs to each of its rows, unless it is the text', async () => {
    const file = await workbookOf([
      ['Region', 'Comment', 'Stars'],
      [{ value: 'North', rowSpan: 3 }, ANSWERS[0], 1],
      [null, { value: ANSWERS[1], rowSpan: 2 }, 2],
      [null, null, 3],
      [null, ANSWERS[2], 4],
    ]);
    expect((await read('a.xlsx', file)).map(({ text, metadata }) => [text, metadata.Region])).toEqual([
      [ANSWERS[0], 'North'],
      [ANSWERS[1], 'North'],
      [ANSWERS[2], undefined],
    ]);
  });

  test('figures that are stored as text are numbers, unless they are codes or could be ticked choices', async () => {
    const file = await workbookOf([
      ['Comment', 'Stars', 'Finished', 'Postcode', 'Q2', 'Sum'],
      [ANSWERS[0], '5', 'True', '01067', '1,3', '1.060'],
    ]);
    const [{ metadata }] = await read('a.xlsx', file);
    expect(metadata).toEqual({ Stars: 5, Finished: true, Postcode: '01067', Q2: '1,3', Sum: '1.060' });
  });

  test("a total with a unit and a note below it change no column's type, and a reply is not the text", async () => {
    const file = await workbookOf([
      ['序号', '留言详情', '答复意见'],
      [1, '渡轮又晚点了，没有人解释。', '您好，留言已收悉，我们已要求运营单位加强调度并及时发布通知。'],
      [2, '座位太少，老人只能站着。', '感谢您的建议，码头将在下个月增加两排座椅并安排专人引导。'],
      ['合计', '2条'],
      ['注：数据截至三月底'],
    ]);
    expect(await read('a.xlsx', file)).toMatchObject([
      { text: '渡轮又晚点了，没有人解释。', metadata: { 序号: 1 } },
      { text: '座位太少，老人只能站着。', metadata: { 序号: 2 } },
    ]);
  });
});

describe('in JSON', () => {
  const listOf = (recordOf) => JSON.stringify(ANSWERS.map(recordOf));

  test.each([3, 65_536])('a list may be assigned to a variable (in chunks of %i bytes)', async (size) => {
    const file = `window.data.posts.part0 = ${listOf((text) => ({ post: { full_text: text } }))}`;
    expect(textsOf(await read('posts.js', file, {}, size))).toEqual(ANSWERS);
  });

  test('an object of a usual name gives its only field, and with several it is metadata', async () => {
    const file = listOf((text) => ({ id: { kind: 'video', code: 'x' }, title: { label: 'Ferry' }, text }));
    const [first] = await read('a.json', file);
    expect(first).toEqual({
      title: 'Ferry',
      text: ANSWERS[0],
      metadata: { id: { kind: 'video', code: 'x' } },
    });
  });

  test('a plain text goes before the same as HTML', async () => {
    const file = listOf((text) => ({ textShown: `${text} <br>`, textTyped: text }));
    expect(textsOf(await read('a.json', file))).toEqual(ANSWERS);
  });
});

describe('in an archive', () => {
  const zipOf = (files) =>
    zipSync(
      Object.fromEntries(Object.entries(files).map(([name, list]) => [name, strToU8(JSON.stringify(list))])),
    );
  const beside = {
    'counts.json': [{ day: 1, sent: 3 }],
    'users.json': [{ id: 'U1', status: 'Out for lunch today' }],
  };

  test('tables without text, and the list of users, are left out with a warning', async () => {
    const { documents, warnings } = await outcomeOf(
      'a.zip',
      zipOf({ ...beside, 'crew/monday.json': ANSWERS }),
    );
    expect(textsOf(documents)).toEqual(ANSWERS);
    expect(warnings).toEqual([
      expect.stringContaining('counts.json: left out the file'),
      expect.stringContaining('users.json: left out the file'),
    ]);
  });

  test('they are an error if nothing else has text, and its advice works', async () => {
    await expect(read('a.zip', zipOf(beside))).rejects.toMatchObject(fault(/no column looks like text/));
    expect(textsOf(await read('a.zip', zipOf(beside), { textColumn: 'status' }))).toEqual([
      'Out for lunch today',
    ]);
  });
});

test('Parquet gives each row once and in order, across row groups and the parts of a large one', async () => {
  const texts = Array.from({ length: 50_020 }, (_, row) => `Row ${row}`);
  const columnData = [
    { name: 'text', data: texts, type: 'STRING' },
    { name: 'seat', data: texts.map((_, row) => row), type: 'INT32' },
  ];
  const file = parquetWriteBuffer({ columnData, rowGroupSize: [10, 50_005] });
  let count = 0;
  const wrong = [];
  for await (const batch of readerOf('a.parquet', file)) {
    for (const { text, metadata, origin } of batch) {
      if (text !== texts[count] || metadata.seat !== count || origin !== `a.parquet, row ${count + 1}`)
        wrong.push(origin);
      count++;
    }
  }
  expect({ count, wrong }).toEqual({ count: texts.length, wrong: [] });
});
