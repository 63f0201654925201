import fc from 'fast-check';
import writeWorkbook from 'write-excel-file/node';
import { fault, outcomeOf, read, readerOf } from './support.js';

const SUBJECTS = ['The ferry', 'Our bus', 'The night train', 'That tram', 'My taxi'];
const DEEDS = ['was late', 'broke down', 'smelt of fish', 'left early', 'cost a fortune', 'never came'];
const short = (row) => `${SUBJECTS[row % 5]} ${DEEDS[row % 6]}`;
const long = (row) => `${short(row)} on the way to the harbour and nobody told us why.`;
const chinese = (row) =>
  `${'渡轮 公交车 夜班火车 电车 出租车'.split(' ')[row % 5]}${'又晚点了 半路坏了 有股鱼味 提前开走 贵得离谱 一直没来'.split(' ')[row % 6]}`;
const CHOICES = [
  'On foot or by bicycle',
  'In a car of my own',
  'By bus or by tram',
  'With the harbour ferry',
  'By train',
];
const ticked = (row) => CHOICES.filter((_, at) => ((row + 1) >> at) & 1).join(', ');
const person = (row) => `${['Ash', 'Elm', 'Oak', 'Yew', 'Fir'][row % 5]} ${'ABCDEF'[row % 6]}. Tree`;

const csv = (rows) =>
  rows.map((cells) => `${cells.map((cell) => `"${String(cell).replaceAll('"', '""')}"`)}\n`).join('');
/** Thirty rows. Each column is a constant, or a function of the row's number. */
const rowsOf = (columns) =>
  Array.from({ length: 30 }, (_, row) =>
    Object.values(columns).map((cell) => (typeof cell === 'function' ? cell(row) : cell)),
  );
const table = (columns) => csv([Object.keys(columns), ...rowsOf(columns)]);

const EXPORTS = {
  'a form with ticked choices and one open question that few answer': [
    {
      Timestamp: '3/25/2024 10:00:00',
      'How do you travel?': ticked,
      'Anything else, good or bad?': (row) => (row % 3 ? '' : long(row / 3)),
    },
    { text: ['Anything else, good or bad?'], date: ['Timestamp'] },
  ],
  'a Chinese questionnaire': [
    {
      序号: (row) => row,
      提交答卷时间: '2024/3/5 10:00:00',
      所用时间: '95秒',
      姓名: '某某某',
      '2、您怎么看？': chinese,
    },
    { text: ['2、您怎么看？'], date: ['提交答卷时间'] },
  ],
  'one question with many answers': [
    { question: 'What went wrong on your last trip?', answer: short },
    { text: ['answer'] },
  ],
  'posts with a flair and a long biography': [
    {
      user_description: long,
      user_created: '2009-01-01',
      selftext: short,
      link_flair_text: 'Rant',
      created_utc: '1709632800.0',
    },
    { text: ['selftext'], date: ['created_utc'] },
  ],
  reviews: [
    {
      product_title: long,
      review_headline: (row) => DEEDS[row % 6] + row,
      review_body: long,
      review_date: '2024-03-05',
    },
    { text: ['review_body'], title: ['review_headline'], date: ['review_date'] },
  ],
  'papers whose references are longer than their abstracts': [
    {
      Authors: person,
      Title: short,
      Year: 2020,
      Abstract: long,
      'Author Keywords': 'a; b',
      References: (row) => long(row).repeat(40),
    },
    { text: ['Abstract'], title: ['Title'], tags: ['Author Keywords'], date: ['Year'] },
  ],
  'headlines alone': [
    { headline: short, writer: person, section: 'Travel' },
    { text: ['headline'], title: [] },
  ],
  'a column called content that holds a category': [
    { content: (row) => (row % 2 ? 'Photo' : 'Video'), caption: (row) => long(row).repeat(2) },
    { text: ['caption'] },
  ],
  'names in Russian': [
    { Дата: '25.03.2024', Имя: person, 'Что улучшить': (row) => `Паром опоздал на ${row} минут` },
    { text: ['Что улучшить'], date: ['Дата'] },
  ],
};

describe('the text is chosen by what the columns hold', () => {
  test.each(Object.entries(EXPORTS))(
    'in %s, in whatever order they stand',
    async (_, [columns, expected]) => {
      const names = Object.keys(columns);
      const isRight = async (order) => {
        const outcome = await outcomeOf(
          'a.csv',
          table(Object.fromEntries(order.map((name) => [name, columns[name]]))),
        );
        expect(outcome.columns).toMatchObject(expected);
        expect(outcome.warnings.join()).not.toMatch(/also prose|header/);
      };
      await fc.assert(fc.asyncProperty(fc.shuffledSubarray(names, { minLength: names.length }), isRight), {
        seed: 1,
        numRuns: 4,
      });
    },
  );

  test('and also on standard input', async () => {
    const content = table({ Respondent: (row) => row, Q2: long });
    expect((await outcomeOf('standard input', content)).files).toMatchObject([
      { format: 'csv', columns: { text: ['Q2'] }, documentCount: 30 },
    ]);
  });

  test('and where a space follows each comma, which sentences do not make a table', async () => {
    expect(await read('a.csv', `Respondent, Q2\n1, ${long(1)}\n2, ${long(2)}\n`)).toMatchObject([
      { text: long(1) },
      { text: long(2) },
    ]);
    const sentences = ['Well, no', `${short(1)}, ${short(2)}`, `${short(3)}, ${short(4)}`];
    expect(await read('standard input', sentences.join('\n'))).toEqual(sentences.map((text) => ({ text })));
  });

  test('a second plausible column is named, with advice that works', async () => {
    const content = table({ 'Good, in short': long, Bad: (row) => long(row + 1) });
    const [warning] = (await outcomeOf('a.csv', content)).warnings;
    const textColumn = decodeURIComponent(/join them with textColumn=(\S+)/.exec(warning)[1]);
    const joined = await outcomeOf('a.csv', content, { textColumn });
    expect([joined.documents[0].text, joined.warnings]).toEqual([`${long(0)}\n\n${long(1)}`, []]);
  });

  test('however far down its first answer stands', async () => {
    const content = `id,Feedback\n${'1,\n'.repeat(1500)}2,${long(1)}\n`;
    expect(await read('a.csv', content)).toEqual([{ key: '2', text: long(1) }]);
  });

  test('but a column called text keeps its place, though its answers are short and recur', async () => {
    const rows = Array.from({ length: 1000 }, (_, row) => [short(row), `${long(row)} It was trip ${row}.`]);
    expect((await outcomeOf('a.csv', csv([['text', 'description'], ...rows]))).columns.text).toEqual([
      'text',
    ]);
  });

  test('a table of names and figures has none', async () => {
    await expect(read('a.csv', table({ Who: person, Total: (row) => row }))).rejects.toMatchObject(
      fault(/no column looks like text; found "Who", "Total"/),
    );
  });

  test('repeated columns give all their tags, and are not the text', async () => {
    const rows = [0, 1, 2].map((row) => [
      short(row),
      'sea',
      'Fog',
      row ? '' : 'ＦＯＧ',
      long(row),
      long(row + 9).repeat(3),
      '',
    ]);
    const [first] = await read(
      'a.csv',
      csv([['Summary', 'Labels', 'Labels', 'Labels', 'Description', 'Comment', 'Comment'], ...rows]),
    );
    expect(first).toMatchObject({ title: short(0), text: long(0), tags: ['sea', 'Fog'] });
  });
});

describe('rows that are no documents', () => {
  const body = rowsOf({ id: (row) => 100 + row, day: '2024-03-05 10:00:00', choice: 'Bus', answer: long });

  test.each([
    [
      [
        ['Id', 'EndDate', 'Q1', 'Q2'],
        ['Number', 'End Date', 'How do you travel?', 'Why?'],
        Array(4).fill('{"ImportId":"x"}'),
      ],
      'Q2',
    ],
    [
      [
        ['Respondent', 'Day', 'How do you travel?', ''],
        ['', '', 'Response', 'Other'],
      ],
      'Other',
    ],
    [
      [
        ['uid', 'ts', 'kind', 'msg'],
        ['编号', '时间', '类别', '留言'],
      ],
      'msg',
    ],
  ])('the headers %j are left out, also where they come again', async (headers, text) => {
    const { documents, columns, warnings } = await outcomeOf(
      'a.csv',
      csv([...headers, ...body]) + '\uFEFF' + csv([...headers, body[0]]),
    );
    expect([documents.length, columns.text]).toEqual([31, [text]]);
    expect(warnings).toEqual([
      expect.stringMatching(/continue the header.*line 2/),
      expect.stringMatching(/repeat the header/),
    ]);
  });

  test('notes above a header of unusual names are left out', async () => {
    const content = `Our survey\nMade on,2024-03-05\n\n${table({ Score: (row) => row % 10, Reason: short })}`;
    expect(await outcomeOf('a.csv', content)).toMatchObject({
      documents: { length: 30 },
      warnings: [expect.stringMatching(/2 row.*above/)],
    });
  });

  test.each([
    { n: (row) => row % 2, text: chinese },
    { kind: (row) => (row % 2 ? 'ham' : 'spam'), text: short },
    { text: long },
  ])('a table with no header keeps its first row', async (columns) => {
    const { documents, warnings } = await outcomeOf('a.csv', csv(rowsOf(columns)));
    expect([documents.length, documents[0].text, warnings]).toEqual([
      30,
      columns.text(0),
      [expect.stringMatching(/no header/)],
    ]);
  });

  test('a first row that could be either is reported', async () => {
    expect((await outcomeOf('a.csv', `Very good\n${long(1)}\n`)).warnings).toEqual([
      expect.stringMatching(/took the row "Very good" for the header/),
    ]);
  });

  test('placeholders are no text, and NA is missing unless it is quoted or one of several codes', async () => {
    const content =
      'text,tags,region,stars\nNA,a,EU,1\n[No abstract available],a,EU,2\nx,NA,NA,NA\n"NA","NA",US,3\n';
    for (const chunkSize of [1, 999]) {
      const { documents, warnings } = await outcomeOf('a.csv', content, {}, chunkSize);
      expect(documents).toEqual([
        { text: 'x', metadata: { region: 'NA' } },
        { text: 'NA', tags: ['NA'], metadata: { region: 'US', stars: 3 } },
      ]);
      expect(warnings).toEqual([
        expect.stringMatching(/left out 2 row.*line 2/),
        expect.stringMatching(/1 placeholder.*line 3/),
      ]);
    }
  });

  test.each([
    ['text,tags,n\na,x,1\nb is cut', /line 3: .*cut short/],
    ['n,text,tags\n1,a,x\n2,b goes\non and\non,y\n3,c,z\n', /line 3: the row has 2 field/],
  ])('%j is refused with the line', async (content, message) => {
    await expect(read('a.csv', content)).rejects.toMatchObject(fault(message));
  });

  test('rows without their last, empty fields are read, with a warning', async () => {
    const { documents, warnings } = await outcomeOf('a.tsv', 'text\ttags\tn\na\nb\tx\t1\nc\ty\nd\tz');
    expect([documents.length, warnings]).toEqual([4, [expect.stringMatching(/3 row.*fewer fields.*line 2/)]]);
  });
});

describe('a column has one type', () => {
  test('whether it comes from CSV, a workbook or JSON', async () => {
    const expected = [
      {
        key: '101',
        text: 'a',
        metadata: { stars: 4.5, paid: true, code: '007', account: '1234567890123456789', due: '2024-03-25' },
      },
      {
        key: '102',
        text: 'b',
        metadata: { paid: false, code: '12', account: '5', due: '2024-04-01T10:30:00.000Z' },
      },
    ];
    const day = (iso) => ({ value: new Date(iso), format: 'yyyy-mm-dd hh:mm' });
    const files = {
      'a.csv':
        'id;text;stars;paid;code;account;due\n101.0;a;4,5;TRUE;007;1234567890123456789;25.03.2024\n102.0;b;NA;False;12;5;01.04.2024 10:30\n',
      'a.jsonl':
        '{"id":101.0,"text":"a","stars":4.5,"paid":true,"code":"007","account":1234567890123456789,"due":"2024-03-25T00:00:00Z"}\n' +
        '{"id":102,"text":"b","stars":NaN,"paid":false,"code":"12","account":5,"due":"2024-04-01T12:30:00+02:00"}',
      'a.xlsx': await writeWorkbook([
        ['id', 'text', 'stars', 'paid', 'code', 'account', 'due'],
        [101, 'a', 4.5, true, '007', '1234567890123456789', day('2024-03-25')],
        [102, 'b', 'n/a', 'false', 12, 5, day('2024-04-01T10:30Z')],
      ]).toBuffer(),
    };
    for (const [name, content] of Object.entries(files)) expect(await read(name, content)).toEqual(expected);
  });

  test.each([
    [',', ['1,234.5', '２０', '#DIV/0!'], [1234.5, 20, undefined]],
    [';', ['1.234,5', '1\u00a0000', '2'], [1234.5, 1000, 2]],
    [';', ['1.234', '2.5'], [1.234, 2.5]],
    [';', ['1.234', '999'], ['1.234', '999']],
    [',', ['1,2', '3'], ['1,2', '3']],
    [',', [...'123456789', 'about 5'], [1, 2, 3, 4, 5, 6, 7, 8, 9, 'about 5']],
  ])('between %j, the cells %j are %j', async (delimiter, cells, expected) => {
    const content = ['n', ...cells]
      .map((cell, row) => `${row ? 'a' : 'text'}${delimiter}"${cell}"\n`)
      .join('');
    expect((await read('a.csv', content)).map(({ metadata }) => metadata?.n)).toEqual(expected);
  });

  test('any number comes back from CSV, and any string of digits keeps them all', async () => {
    const number = fc.double({ min: -1e14, max: 1e14, noNaN: true }).filter((value) => !Object.is(value, -0));
    const survives = async (value, digits) => {
      const [{ metadata }] = await read('a.csv', `text,n,code\na,${value},${digits}\n`);
      expect([metadata.n, String(metadata.code)]).toEqual([value, digits]);
    };
    await fc.assert(fc.asyncProperty(number, fc.stringMatching(/^\d{1,25}$/), survives), {
      seed: 2,
      numRuns: 60,
    });
  });

  test.each([1e-3, 1, 1e3, 1e6])(
    'Unix times in a column share a unit, here %d to the millisecond',
    async (scale) => {
      const days = ['1970-03-05', '2024-03-05', '1969-07-20'].map((day) => new Date(day));
      const documents = await read(
        'a.csv',
        `text,date\n${days.map((day) => `a,${BigInt(day * scale)}\n`).join('')}`,
      );
      expect(documents.map(({ date }) => date)).toEqual(days.map((day) => day.toISOString()));
    },
  );

  test('a date that was only guessed stays in the metadata, and cannot fail the import', async () => {
    const { documents, warnings } = await outcomeOf(
      'a.csv',
      `text,year\n${'a,2020\n'.repeat(9)}b,in press\n`,
    );
    expect([documents[0].date, documents[9]]).toEqual([
      '2020-01-01T00:00:00.000Z',
      { text: 'b', metadata: { year: 'in press' } },
    ]);
    expect(warnings).toEqual([expect.stringMatching(/1 document.* without a date.*line 11/)]);
  });
});

test.each(["{'a', 'b'}", "('a', 'b')", "['a' 'b']", 'c("a", "b")', '{a,b}', '<a> <b>', 'a, A, ａ, b'])(
  '%s is two tags',
  async (cell) => {
    expect(
      await read(
        'a.csv',
        csv([
          ['text', 'tags'],
          ['x', cell],
          ['y', 'set()'],
          ['z', '[]'],
        ]),
      ),
    ).toEqual([{ text: 'x', tags: ['a', 'b'] }, { text: 'y' }, { text: 'z' }]);
  },
);

test('a batch counts the metadata as well as the text', async () => {
  const sizes = [];
  const line = `${JSON.stringify({ text: 'a', extra: { blob: '0'.repeat(300_000) } })}\n`;
  for await (const batch of readerOf('a.jsonl', line.repeat(10))) sizes.push(batch.length);
  expect(sizes).toEqual([4, 4, 2]);
});
