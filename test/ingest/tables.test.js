import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import writeWorkbook from 'write-excel-file/node';
import { drain, fault, read, readerOf } from './support.js';

const CLEAN =
  'id,title,text,tags,date,stars\n1,Tea,"Green, hot\nand ""fresh""",a;b,2024-01-02,5\n2,Rice,Plain,,2024-03-25,\n';
const EXPECTED = [
  {
    ...{ key: '1', title: 'Tea', text: 'Green, hot\nand "fresh"', tags: ['a', 'b'] },
    ...{ date: '2024-01-02T00:00:00.000Z', metadata: { stars: 5 } },
  },
  { key: '2', title: 'Rice', text: 'Plain', date: '2024-03-25T00:00:00.000Z' },
];
const separatedBy = (mark) => CLEAN.replace('a;b', '"a;b"').replace(/,(?! )/g, mark);

describe('CSV', () => {
  test.each(
    Object.entries({
      'a clean file': CLEAN,
      semicolons: separatedBy(';'),
      tabs: separatedBy('\t'),
      'a space after each comma': separatedBy(', '),
      "Excel's sep line": `sep=^\n${separatedBy('^')}`,
      'a byte order mark and CRLF': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`,
      'bare carriage returns': CLEAN.replaceAll('\n', '\r'),
      'empty rows': `\n${CLEAN.replace('\n2', '\n\n,,,,,\n  \n2')},,,,,\n`,
      'a title above the header': `Comments\nDescription,Menu export\n\n${CLEAN}`,
      'other names in another case': CLEAN.replace(
        'id,title,text,tags,date',
        'Key, TITLE ,Body,Labels,Created At',
      ),
      'day before month': CLEAN.replace('2024-01-02', '02/01/2024').replace('2024-03-25', '25/03/2024'),
      'month before day': CLEAN.replace('2024-01-02', '1/2/2024').replace('2024-03-25', '3/25/2024'),
      'UTF-16': iconv.encode(separatedBy('\t'), 'utf-16le', { addBOM: true }),
      gzip: gzipSync(CLEAN),
    }),
  )('%s gives the same documents', async (_, content) => {
    expect(await read('menu.CSV', content)).toEqual(EXPECTED);
    expect(await read('standard input', content, {}, 1)).toEqual(EXPECTED);
  });

  test('columns can be named, joined, supplied and left as metadata', async () => {
    const options = { header: 'n,q,a,date', textColumn: 'Q,a', keyColumn: 'n', dateColumn: 'none' };
    expect(await read('a.csv', '7,Why?,Because.,soon\n', options)).toEqual([
      { key: '7', text: 'Why?\n\nBecause.', metadata: { date: 'soon' } },
    ]);
    expect(await read('a.csv', 'reviewText,x,x\nGood,1,2')).toEqual([
      { text: 'Good', metadata: { x: 1, 'x 3': 2 } },
    ]);
    expect(await read('a.csv', '标题,正文\n茶,绿茶')).toEqual([{ title: '茶', text: '绿茶' }]);
    expect(await read('a.csv', 'text\nOne, two; three')).toEqual([{ text: 'One, two; three' }]);
  });

  test.each(['"a, b"', 'a|b', 'a；b', '<a><b>', `"['a', 'b']"`, '"[""a"",""b"",""a""]"'])(
    '%s is two tags',
    async (cell) => {
      expect(await read('a.csv', `text,tags\nx,${cell}`)).toEqual([{ text: 'x', tags: ['a', 'b'] }]);
    },
  );

  test('a row of data is not mistaken for the header, nor is a title', async () => {
    expect(await read('a.csv', 'review\nFine\nGood, great content\nBad')).toHaveLength(3);
    expect(await read('a.csv', 'text\nNo, comment\nBad')).toHaveLength(2);
    expect(await read('a.csv', 'Comment\ntext,n\na,1')).toEqual([{ text: 'a', metadata: { n: 1 } }]);
    await expect(read('a.csv', 'n,words,kind\n1,,b\n2,c,comment\n3,d,e')).rejects.toMatchObject(
      fault(/no column looks like text; found "n"/),
    );
  });

  test('what is left out is reported', async () => {
    const reader = readerOf('a.csv', 'My export\nid,text\n1,\n2,x\n');
    expect(await drain(reader)).toHaveLength(1);
    expect(reader.warnings).toEqual([
      expect.stringMatching(/above.*My export/),
      expect.stringMatching(/1 row.*line 3/),
    ]);
  });

  test.each([
    ['id,text\n1,"a\nb"\n2,c,d\n', {}, /^a\.csv, line 4: the row has 3 field/],
    ['id,text\n1,a\nb\n', {}, /line 3: the row has 1 field/],
    ['id,text\n1,a\n2,"open\n3,c\n', {}, /line 3: a quoted field.*quotes=literal/],
    ['Report\n\nid,words,kind\n1,a,b\n2,c,comment\n3,d,e\n', {}, /no column.*"id", "words".*textColumn/],
    ['text\na\n', { dateColumn: 'when' }, /no column is called "when"/],
    ['text,date\na,2024-01-01\nb,01/02/2024\n', {}, /line 3: .*"01\/02\/2024" is ambiguous.*dateOrder/],
    ['text,date\na,13/02/2024\nb,02/13/2024\n', {}, /line 3: "02\/13\/2024" is not a date in the order dmy/],
  ])('%j is refused with its line', async (content, options, message) => {
    await expect(read('a.csv', content, options)).rejects.toMatchObject(fault(message));
  });

  test('quotation marks can be part of the text', async () => {
    expect(await read('a.tsv', 'id\ttext\n1\t"Hi" she said', { quotes: 'literal' })).toEqual([
      { key: '1', text: '"Hi" she said' },
    ]);
  });

  test('a date far down the file settles the ones above it', async () => {
    const documents = await read('a.csv', `text,date\n${'a,01/02/2024\n'.repeat(12_000)}b,02/13/2024`);
    expect(documents).toHaveLength(12_001);
    expect(documents[0].date).toBe('2024-01-02T00:00:00.000Z');
  });
});

describe('encodings', () => {
  test.each([
    ['windows-1252', '“Café” for €5'],
    ['gb18030', '主题模型𠀀'],
    ['big5', '主題模型'],
  ])('%s is refused with the remedy, which works', async (encoding, text) => {
    const bytes = iconv.encode(`text\nplain\n${text}\n`, encoding);
    await expect(read('a.csv', bytes)).rejects.toMatchObject(
      fault(new RegExp(`line 3: .*UTF-8.*${encoding}`)),
    );
    expect(await read('a.csv', bytes, { encoding }, 1)).toEqual([{ text: 'plain' }, { text }]);
  });

  test('a header in another encoding is blamed on the encoding, not on its names', async () => {
    await expect(read('a.csv', iconv.encode('标题,正文\n茶,绿茶', 'gbk'))).rejects.toMatchObject(
      fault(/line 1: .*gb18030/),
    );
  });

  test('half a character is refused with a remedy that works', async () => {
    const bytes = Buffer.concat([iconv.encode('渡轮', 'gbk').subarray(0, 3), Buffer.from('\n')]);
    await expect(read('a.txt', bytes, { encoding: 'gbk' })).rejects.toMatchObject(fault(/badBytes=replace/));
    expect(await read('a.txt', bytes, { encoding: 'gbk', badBytes: 'replace' })).toMatchObject([
      { text: '渡\uFFFD' },
    ]);
  });

  test('UTF-16 without its mark is not taken for UTF-8', async () => {
    const bytes = Buffer.from('Plain words', 'utf16le');
    await expect(read('a.txt', bytes)).rejects.toMatchObject(fault(/utf-16le/));
    expect(await read('a.txt', bytes, { encoding: 'utf-16le' })).toMatchObject([{ text: 'Plain words' }]);
  });

  test('naming an encoding does not garble the UTF-8 files of the same folder', async () => {
    expect(await read('a.txt', 'Un café', { encoding: 'windows-1252' })).toMatchObject([{ text: 'Un café' }]);
  });
});

describe('xlsx', () => {
  const day = (iso) => ({ value: new Date(iso), format: 'yyyy-mm-dd hh:mm' });
  const workbook = (sheets) =>
    writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBuffer();

  test('every sheet with a column of text is read, or the one that is named', async () => {
    const bytes = await workbook({
      Notes: [['Exported on Monday']],
      Posts: [
        ['Our posts'],
        [],
        ['ID', 'Content', 'Date', 'Stars'],
        [1, 'Tea', day('2024-01-02T10:20Z'), 4.5],
      ],
      More: [['text'], ['Rice']],
    });
    const reader = readerOf('a.xlsx', bytes);
    expect(await drain(reader)).toEqual([
      { key: '1', text: 'Tea', date: '2024-01-02T10:20:00.000Z', metadata: { Stars: 4.5 } },
      { text: 'Rice' },
    ]);
    expect(reader.warnings[0]).toMatch(/left out the sheet "Notes"/);
    expect(await read('standard input', bytes, { sheet: 'more' })).toEqual([{ text: 'Rice' }]);
    await expect(read('a.xlsx', bytes, { sheet: 'x' })).rejects.toMatchObject(
      fault(/"Notes", "Posts", "More"/),
    );
  });

  test('an error names the sheet and the row', async () => {
    const bytes = await workbook({ Posts: [['text', 'date'], [], ['Tea', 'soon']] });
    await expect(read('a.xlsx', bytes)).rejects.toMatchObject(
      fault(/^a\.xlsx, sheet "Posts", row 3: "soon"/),
    );
    await expect(read('a.xlsx', bytes.subarray(0, 500))).rejects.toMatchObject(fault(/damaged/));
  });

  test('a workbook that would unpack past the limit is refused unopened', async () => {
    const bytes = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(2 ** 20) }, { level: 0 }));
    // The central directory now says that the entry is deflated, from a gigabyte.
    const entry = bytes.indexOf('PK\x01\x02');
    bytes.writeUInt16LE(8, entry + 10);
    bytes.writeUInt32LE(2 ** 30, entry + 24);
    await expect(read('a.xlsx', bytes)).rejects.toMatchObject(fault(/unpacks/, 'LIMIT_EXCEEDED'));
  });
});
