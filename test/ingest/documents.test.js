// The files in ./files are written by make.py there.
import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { withoutRunningLines } from '#dist/ingest/formats/running-lines';
import { preview } from '#dist/ingest/preview';
import { fault, outcomeOf, read } from './support.js';

const bytesOf = (name) => readFileSync(new URL(`files/${name}`, import.meta.url));
const readFile = (name, options) => read(name, bytesOf(name), options);

describe('a DataFrame', () => {
  test.each(['.parquet', '-zstd.parquet', '.jsonl', '.csv', '-columns.json', '-split.json', '-table.json'])(
    'keeps its missing values, categories, zones and long ids in frame%s',
    async (ending) => {
      expect(await readFile(`frame${ending}`)).toEqual([
        {
          ...{
            key: '9007199254740993',
            text: 'The ferry was late again.',
            tags: ['boats', 'delay'],
            date: '2024-03-05T14:30:00.000Z',
          },
          metadata: {
            region: 'NA',
            stars: 5,
            share: 0.25,
            paid: true,
            code: '007',
            account: '12',
            seen: '2024-04-01',
          },
        },
        {
          ...{ key: '9007199254740995', title: 'Ferry', text: '渡轮又晚点了。' },
          metadata: {
            region: 'EU',
            paid: false,
            code: '010',
            account: '1234567890123456789',
            seen: '2024-04-02T08:15:00.000Z',
          },
        },
        {
          key: '7',
          title: 'Only a title',
          date: '1969-07-20T20:17:00.000Z',
          metadata: { stars: 3, share: 1 },
        },
      ]);
    },
  );

  test('may have nested fields, decimals, days and images', async () => {
    expect(await readFile('nested.parquet')).toEqual([
      {
        text: 'The ferry was late again.',
        date: '2024-03-05T00:00:00.000Z',
        metadata: { post: { likes: 2 }, fare: 4.5, day: '2024-03-05' },
      },
    ]);
  });
});

describe('a workbook', () => {
  test('gives its sheets of answers in any language, and names the notes and hidden sheets left out', async () => {
    const seen = await preview([{ name: 'survey.xlsx', open: () => [bytesOf('survey.xlsx')] }]);
    expect(seen.files).toMatchObject([
      { sheet: 'English', columns: { text: ['Q4'] }, documentCount: 2 },
      { sheet: '中文', columns: { text: ['第四题'] }, documentCount: 1 },
    ]);
    expect(seen.sheets.at(-1)).toEqual({
      name: 'Staff',
      hidden: true,
      used: false,
      columns: ['Name', 'Comment'],
    });
    expect(seen.warnings).toEqual([
      expect.stringMatching(/"Read me"/),
      expect.stringMatching(/"Staff", which is hidden/),
    ]);
    expect(await readFile('survey.xlsx', { sheet: 'Staff,中文', textColumn: 'Comment,第四题' })).toHaveLength(
      2,
    );
  });

  test.each(['1', 'true'])('counts its days from 1904 if date1904 is %s', async (flag) => {
    const parts = unzipSync(bytesOf('survey.xlsx'));
    const xml = strFromU8(parts['xl/workbook.xml']);
    expect(xml).toContain('date1904="1"');
    parts['xl/workbook.xml'] = strToU8(xml.replace('date1904="1"', `date1904="${flag}"`));
    expect((await read('a.xlsx', zipSync(parts)))[0].date).toBe('2024-03-05T00:00:00.000Z');
  });
});

test('a Word document gives its title, body and tables, without its page header', async () => {
  expect(await readFile('report.docx')).toEqual([
    {
      title: 'Ferry report',
      text: 'The ferry was late again.\n渡轮又晚点了。\nMonday\nfog',
      metadata: { file: 'report.docx' },
    },
  ]);
});

describe('a PDF', () => {
  test('gives its text and headings, without running headers and page numbers', async () => {
    const [{ title, text }] = await readFile('report.pdf');
    expect([title, text.replaceAll('\n', ' ')]).toEqual([
      'Ferry report',
      'Part 1 The ferry was late on most mornings, and the queue reached the fish market. ' +
        'Part 2 Fog closed the quay. Part 3 A second boat would cost less than a bridge.',
    ]);
  });

  test('keeps the hyphens at its line ends though its font calls them soft, and loses "1 / 1"', async () => {
    const [{ text }] = await readFile('hyphenated.pdf');
    expect(text).toContain('-\n');
    expect(text.replaceAll('-\n', '').replaceAll('\n', ' ')).toBe(
      'Considerable difficulties interrupted transportation throughout the international investigation.',
    );
  });

  test('in Chinese is read though its font is not embedded', async () => {
    expect(await readFile('chinese.pdf')).toMatchObject([{ text: '渡轮又晚点了。' }]);
  });

  test('loses the different headers of left and right pages, and keeps a line that only recurs in the body', () => {
    const bodies = [...'abcdef'].map((letter) => [
      'Verse',
      `${letter}!`,
      'Chorus',
      `${letter}?`,
      `${letter}.`,
    ]);
    const pages = bodies.map((body, page) => [
      {
        text:
          page % 2
            ? `Chapter on ${'fog rain ice'.split(' ')[page >> 1]} ${page + 41}`
            : `${page + 41} Harbour Review 12`,
        y: 760,
        size: 9,
      },
      ...body.map((text, line) => ({ text, y: 700 - 12 * line, size: 10 })),
    ]);
    expect(withoutRunningLines(pages).map((lines) => lines.map(({ text }) => text))).toEqual(bodies);
  });
});

describe('a zip archive', () => {
  test('is read as a folder, and a scan in it does not keep the rest out', async () => {
    expect(await outcomeOf('notes.zip', bytesOf('notes.zip'))).toMatchObject({
      documents: [{ text: 'First' }, { title: 'Second', metadata: { file: '渡轮/b.md', folder: '渡轮' } }],
      warnings: [
        expect.stringMatching(/^notes.zip\/scan.pdf: .*scan/),
        expect.stringMatching(/1 link.*c\.png/),
      ],
    });
  });

  test('passes a format on to its files, and names the one at fault', async () => {
    const bytes = zipSync({ 'a.log': strToU8('One\nTwo') });
    await expect(read('a.zip', bytes)).rejects.toMatchObject(fault(/no file of a known format.*format=/));
    expect(await read('a.zip', bytes, { format: 'lines' })).toHaveLength(2);
    await expect(read('a.zip', bytes, { format: 'jsonl' })).rejects.toMatchObject(
      fault(/^a.zip\/a.log, line 1/),
    );
  });

  test.each([
    [2 ** 30, fault(/unpacks to/, 'LIMIT_EXCEEDED')],
    [10, fault(/damaged/)],
  ])('that states a size of %d for a larger or smaller file is refused', async (size, expected) => {
    const bytes = Buffer.from(zipSync({ 'a.txt': strToU8('a'.repeat(9999)) }));
    bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
    await expect(read('a.zip', bytes)).rejects.toMatchObject(expected);
  });
});

test.each(['report.pdf', 'report.docx', 'frame.parquet', 'survey.xlsx', 'notes.zip'])(
  '%s is known without its name, and refused when cut short',
  async (name) => {
    const bytes = bytesOf(name);
    const textsOf = (documents) => documents.map(({ text }) => text);
    expect(textsOf(await read('upload', bytes))).toEqual(textsOf(await read(name, bytes)));
    await expect(read(name, bytes.subarray(0, 900))).rejects.toMatchObject(fault(/damaged/));
  },
);

test.each([
  ['scan.pdf', /no text layer.*scan/],
  ['locked.pdf', /password/],
  ['locked.zip', /a\.csv: .*password/],
])('%s is refused as such', async (name, message) => {
  await expect(readFile(name)).rejects.toMatchObject(fault(message));
});

describe('a reference list', () => {
  test.each(
    [
      [
        'a.ris',
        'Provider: A library\n\nTY  - JOUR\nID  - 1\nTI  - Late ferries\nAB  - Fog is\nto blame.\nKW  - sea\nfog\nPY  - 2020///\nER  - \n\n',
      ],
      [
        'a.txt',
        'PMID- 12\nTI  - Late\n      ferries\nAB  - Fog is to blame.\nDP  - 2020 Winter\nOT  - *sea\nOT  - fog\n\n',
        '12',
      ],
      [
        'a.txt',
        '\uFEFFFN A library\nVR 1.0\nPT J\nTI Late ferries\nDE sea;\n   fog\nID BOATS\nAB Fog is to blame.\nPY 2020\nUT WOS:1\nER\n\nEF\n',
        'WOS:1',
      ],
      [
        'a.txt',
        'PT\tTI\tDE\tID\tAB\tSO\tPY\tUT\nJ\tLate ferries\tsea; fog\tBOATS\tFog is to blame.\t"Quay" news\t2020\tWOS:1\n',
        'WOS:1',
      ],
      ['a.txt', 'RT Journal Article\nT1 Late ferries\nYR 2020\nK1 sea;fog\nAB Fog is to blame.\n\n'],
      ['a.enw', '%0 Journal Article\n%T Late ferries\n%D 2020\n%K sea;fog\n%X Fog is to blame.\n\n'],
      [
        'a.net',
        '{Reference Type}: Journal Article\n{Title}: Late ferries\n{Year}: 2020\n{Keywords}: sea;fog\n{Abstract}: Fog is to blame.\n\n',
      ],
      [
        'a.txt',
        'SrcDatabase-来源库: 期刊\nTitle-题名: Late ferries\nKeyword-关键词: sea;;fog\nSummary-摘要: Fog is to blame.\nYear-年: 2020\n\n',
      ],
    ].map(([name, content, key]) => [name, content, key]),
  )('%s holding %j, pasted twice', async (name, content, expectedKey) => {
    const paper = {
      title: 'Late ferries',
      text: 'Fog is to blame.',
      tags: ['sea', 'fog'],
      date: '2020-01-01T00:00:00.000Z',
    };
    const documents = await read(name, content.repeat(2).replaceAll('\n', '\r\n'), {}, 7);
    expect(documents).toMatchObject([paper, paper]);
    expect(documents[0].key).toBe(expectedKey);
  });

  test('that is cut short is refused', async () => {
    await expect(read('a.ris', 'TY  - JOUR\nTI  - A\nER  -\nTY  - JOUR\nTI  - B')).rejects.toMatchObject(
      fault(/line 4: .*cut short/),
    );
  });
});

describe('front matter', () => {
  test.each([
    '+++\ntitle = "Tea: a guide"\ncode = "007"\nstars = 5\n[cover]\ntitle = "A pot"\n+++\n',
    '---\ntitle: Tea: a guide\ncode: 007\nstars: 5\ncover:\n  title: A pot\n---\n',
    '---\ntitle: >-\n  Tea: a\n  guide\ncode: "007" # kept\nstars: 5\ncover: {title: A pot}\n---\n',
  ])('%j keeps its types and nesting', async (matter) => {
    expect(await read('a.md', `${matter}Boil.`)).toEqual([
      {
        title: 'Tea: a guide',
        text: 'Boil.',
        metadata: { file: 'a.md', code: '007', stars: 5, cover: { title: 'A pot' } },
      },
    ]);
  });

  test.each(['---\na: 1\nb: "x" y\n---\n', '+++\na = 1\nb = y\n+++\n'])(
    '%j is refused with its line',
    async (matter) => {
      await expect(read('a.md', matter)).rejects.toMatchObject(
        fault(/line 3: the front matter is not valid/),
      );
    },
  );
});
