import writeWorkbook from 'write-excel-file/node';
import { fault, outcomeOf, read } from './support.js';

const ANSWERS = ['Too slow', 'The ferry was late', 'More seats please', 'Nobody told us why', 'Cold tea'];
const WORDS = ['price', 'speed', 'comfort', 'staff', 'parking'];

const lines = (rows, delimiter = ',') => rows.map((cells) => `${cells.join(delimiter)}\n`).join('');
const quoted = (cell) => `"${String(cell).replaceAll('"', '""')}"`;
const textsOf = (documents) => documents.map(({ text }) => text);

describe('short answers are the text beside', () => {
  const wordy = (word) => `Thank you for writing to us about ${word} and we shall look into the ${word} soon`;

  test.each([
    ['records in JSON', 'Q3', 'payload', (word) => JSON.stringify({ note: wordy(word) })],
    ['addresses under a name for text', 'Q3', 'content', (word) => `https://example.org/${word}`],
    ["the staff's replies", 'Review Text', 'Developer Reply Text', wordy],
    ["the staff's notes", 'description', 'work_notes', wordy],
    ['places with figures', 'Q3', '位置', (_, row) => `192.168.100.20${row}(内蒙古自治区-呼和浩特)`],
    ["a product's name", 'Отзыв', 'Товар', wordy],
    ['a rating, though the question names a product', 'Why this product?', 'Q1', () => 'Very good'],
  ])('%s', async (_, name, other, valueOf) => {
    const rows = ANSWERS.map((answer, row) => [quoted(valueOf(WORDS[row], row)), answer]);
    expect(textsOf(await read('a.csv', lines([[other, name], ...rows])))).toEqual(ANSWERS);
  });

  test('nothing else, even if each is one word', async () => {
    const rows = WORDS.map((word) => ['Very satisfied on the whole', word]);
    const file = lines([['How was it?', 'What matters most?'], ...rows]);
    expect(textsOf(await read('a.csv', file))).toEqual(WORDS);
  });
});

describe('under a table', () => {
  const TABLE = [['Comment', 'Votes'], ...ANSWERS.map((answer, row) => [answer, row])];
  const REPORT = [...TABLE, ['Grand Total', 10], [], ['Made on Monday'], ['Not to be passed on']];
  const workbook = () => writeWorkbook(REPORT.map((cells) => cells.map((value) => ({ value })))).toBuffer();

  test.each([
    ['a.csv', () => lines(REPORT)],
    ['padded.csv', () => lines(REPORT.map(([first, second]) => [first, second]))],
    ['a.xlsx', workbook],
  ])('totals and notes are left out of %s', async (name, content) => {
    const { documents, warnings } = await outcomeOf(name, await content());
    expect(textsOf(documents)).toEqual(ANSWERS);
    expect(warnings.join()).toMatch(/1 row\(s\) of totals.*2 note\(s\) under the table.*Made on Monday/);
  });

  test.each([
    ['the table goes on', [[], ['No vote', ''], ['A vote', 1]]],
    ['an earlier row had no other cell', [['No vote', ''], [], ['None again', '']]],
    ['it has no figures', [['Total', '']]],
  ])('an answer stays where %s', async (_, more) => {
    const answers = [...ANSWERS, ...more.flatMap((cells) => cells.slice(0, 1))];
    expect(textsOf(await read('a.csv', lines([...TABLE, ...more])))).toEqual(answers);
  });

  test('the second paragraph of a row that was split is still refused', async () => {
    const file = 'id,text\n1,One paragraph\n\nand the next\n2,Another row\n';
    await expect(read('a.csv', file)).rejects.toMatchObject(fault(/line 4/));
  });
});

describe('a .txt file', () => {
  test.each([',', ';', '|', ', ', '; '])('is a table if "%s" cuts all its rows alike', async (delimiter) => {
    const rows = [['Nr', 'Stars', 'Q1'], ...ANSWERS.map((answer, row) => [row, 3, answer])];
    expect(textsOf(await read('a.txt', lines(rows, delimiter)))).toEqual(ANSWERS);
  });

  test.each([
    'Dear Ann,\nThe title, text and date are lost.\nWe met in 2019, I think.\nYours, Tom',
    'Dear Ann, dear Tom\nWe met on Monday, as planned\nThe quay was shut, sadly\nBest wishes, Eve',
    'Notes\nThey wrote:\n25/03/2024, 14:30 - Ann: Late\n25/03/2024, 14:31 - Tom: Cold\nThat was all.\nNobody came.\nWe left.',
    'Comment\nOne,two and three\nThe ferry was late\nCold tea\nToo slow',
    '船晚点了,没有人解释\n茶是凉的,座位太少\n票价太贵,服务一般\n风景很好,下次再来',
    '25/03/2024 10:00 - Diary: the ferry was late\n26/03/2024 10:00 - Diary: cold tea',
  ])('is one document if it is prose: %j', async (text) => {
    expect(textsOf(await read('a.txt', text))).toEqual([text]);
  });

  test.each([
    (minute) => `25/03/2024, 14:${minute} - `,
    (minute) => `25/03/2024,\u00A014:${minute}\u00A0–\u00A0`,
    (minute) => `3/25/24, 2:${minute}\u202FPM - `,
    (minute) => `\u200E[25.03.2024, 14:${minute}:00] `,
    (minute) => `[2024/3/25 下午2:${minute}:00] `,
  ])('is a message at a time if it is a chat (%#)', async (at) => {
    const log = `${at(29)}Ann joined\n${at(30)}Ann: Late again\nsee: the board\n${at(31)}Tom B: Cold tea\n${at(32)}Ann: <Media omitted>\n`;
    expect(await read('a.txt', log)).toMatchObject([
      { text: 'Late again\nsee: the board', date: '2024-03-25T14:30:00.000Z', metadata: { author: 'Ann' } },
      { text: 'Cold tea', date: '2024-03-25T14:31:00.000Z', metadata: { author: 'Tom B' } },
    ]);
  });

  test('is a chat under a title, which is left out with a warning', async () => {
    const log =
      'Ferry crew\nSaved in April\n\n25/03/2024, 14:30 - Ann: Late again\n25/03/2024, 14:31 - Tom: Cold tea\n';
    expect(await outcomeOf('a.txt', log)).toMatchObject({
      documents: [{ text: 'Late again' }, { text: 'Cold tea' }],
      warnings: [expect.stringContaining('2 line(s) above the first message')],
    });
  });

  test.each(['\u00A0 -\u00A0', '  – '])('is the same reference list with %j after its tags', async (dash) => {
    const list = 'TY  - JOUR\nTI  - Ferries\nAB  - They are late – often.\nPY  - 2020\nER  - \n';
    expect(await read('a.txt', list.replaceAll('  - ', dash))).toEqual(await read('a.ris', list));
  });
});

describe('a list of lists in JSON', () => {
  const rows = ANSWERS.map((answer, row) => [row, answer]);

  test.each([
    ['with a header', [['id', 'answer'], ...rows]],
    ['without one', rows],
    ['inside an object', { range: 'A1:B6', values: [['id', 'answer'], ...rows] }],
    ['of records', [ANSWERS.slice(0, 2), ANSWERS.slice(2)].map((page) => page.map((text) => ({ text })))],
  ])('is read %s', async (_, value) => {
    expect(textsOf(await read('a.json', JSON.stringify(value)))).toEqual(ANSWERS);
  });
});

test('the half of the day may follow the time in any script', async () => {
  const [{ date }] = await read('a.csv', 'date,text\n2024/03/25 3:10:00 午後 GMT+9,Cold tea\n');
  expect(date).toBe('2024-03-25T06:10:00.000Z');
});
