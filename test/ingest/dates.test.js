import fc from 'fast-check';
import { parseDate } from '#dist/ingest/dates';
import { dateInput } from '#dist/ingest/document';

test.each([
  ...['2024-03-05', '2024/3/5', '2024.03.05', '2024年3月5日', '２０２４－０３－０５', '20240305', '45356'],
  ...['5 March 2024', 'Tuesday, March 5th, 2024', '05-Mar-24', '5. März 2024', '5 de marzo de 2024'],
])('%s is the fifth of March', (text) => {
  expect(parseDate(text).toISOString()).toBe('2024-03-05T00:00:00.000Z');
});

test.each([
  ...['2024-03-05T14:30:00Z', '2024-03-05 14:30', '2024-03-05T20:00:00.000+05:30', '2024-03-05 15:30:00+01'],
  ...['Tue, 05 Mar 2024 09:30:00 EST', 'Tue Mar 05 14:30:00 +0000 2024', 'March 5, 2024 at 2:30 p.m.'],
  ...['Tue Mar 05 2024 22:30:00 GMT+0800 (China Standard Time)', 'Ter, 05 Mar 2024 11:30:00 -0300'],
  ...['2024/3/5 下午2:30', '2024年3月5日 14时30分', '1709649000', '1709649000000', '45356.6041666667'],
])('%s is half past two', (text) => {
  expect(parseDate(text).toISOString()).toBe('2024-03-05T14:30:00.000Z');
});

test.each(['2023-02-29', '2024-13-01', '2024-03-05 25:00', 'soon', '12', 'March 5'])(
  '%s is refused',
  (text) => expect(() => parseDate(text)).toThrow(/is not a date/),
);

test('day and month are never guessed', () => {
  for (const text of ['01/02/2024', '1.2.2024 10:00', '25/03/24'])
    expect(() => parseDate(text)).toThrow(/ambiguous/);
  const days = ['dmy', 'mdy', 'ymd'].map((order) =>
    parseDate('01/02/03', { order }).toISOString().slice(0, 10),
  );
  expect(days).toEqual(['2003-02-01', '2003-01-02', '2001-02-03']);
});

test("JavaScript's own spellings of any instant are read back", () => {
  const instants = fc.date({ min: new Date('1700-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
  const readsBack = (date) => {
    expect(parseDate(date.toISOString()).getTime()).toBe(date.getTime());
    date.setUTCMilliseconds(0);
    expect(parseDate(date.toUTCString()).getTime()).toBe(date.getTime());
    expect(parseDate(date.toLocaleString('en-US', { timeZone: 'UTC' }), { order: 'mdy' }).getTime()).toBe(
      date.getTime(),
    );
  };
  fc.assert(fc.property(instants, readsBack), { seed: 1, numRuns: 200 });
});

test.each(['2024-03-05 22:30 IST', '2024年3月5日 22:30 CST', 'Tue Mar 05 22:30:00 CST 2024'])(
  'the zone of %s is named as the cause, and the remedy works',
  (text) => {
    expect(() => parseDate(text)).toThrow(/time zone "[IC]ST".*utcOffset/);
    expect(parseDate(text, { utcOffset: 8 }).toISOString()).toBe('2024-03-05T14:30:00.000Z');
  },
);

test('CST in a mail is Chicago, and the offset serves times without a zone', () => {
  const dates = [
    parseDate('Tue, 05 Mar 2024 08:30:00 CST', { utcOffset: 8 }),
    parseDate('2024-03-05 20:00:00', { utcOffset: 5.5 }),
    parseDate('2024-03-05T14:30:00Z', { utcOffset: 8 }),
  ];
  expect(dates.map(String)).toEqual(Array(3).fill(String(new Date('2024-03-05T14:30Z'))));
});

test.each(['0001-01-01T00:00:00+01:00', '9999-12-31T23:30:00-01:00', '0000-06-01'])(
  '%s is outside the years that can be stored',
  (text) => {
    expect(() => parseDate(text)).toThrow(/years 1 to 9999/);
    expect(dateInput.safeParse(text).error.message).toMatch(/years 1 to 9999/);
  },
);

test.each(['0001-01-01T00:00:00.000Z', '0079-08-24T00:00:00.000Z', '9999-12-31T23:59:59.999Z'])(
  '%s can be stored',
  (text) =>
    expect([parseDate(text), dateInput.parse(text)].map((date) => date.toISOString())).toEqual([text, text]),
);
