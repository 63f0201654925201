import fc from 'fast-check';
import { parseDate } from '#dist/ingest/dates';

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

test.each(['2023-02-29', '2024-13-01', '2024-03-05 25:00', '2024-03-05 10:00 IST', 'soon', '12', 'March 5'])(
  '%s is refused',
  (text) => expect(() => parseDate(text)).toThrow(/is not a date/),
);

test('day and month are never guessed', () => {
  for (const text of ['01/02/2024', '1.2.2024 10:00', '25/03/24'])
    expect(() => parseDate(text)).toThrow(/ambiguous/);
  const days = ['dmy', 'mdy', 'ymd'].map((order) => parseDate('01/02/03', order).toISOString().slice(0, 10));
  expect(days).toEqual(['2003-02-01', '2003-01-02', '2001-02-03']);
});

test("JavaScript's own spellings of any instant are read back", () => {
  const instants = fc.date({ min: new Date('1700-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
  const readsBack = (date) => {
    expect(parseDate(date.toISOString()).getTime()).toBe(date.getTime());
    date.setUTCMilliseconds(0);
    expect(parseDate(date.toUTCString()).getTime()).toBe(date.getTime());
    expect(parseDate(date.toLocaleString('en-US', { timeZone: 'UTC' }), 'mdy').getTime()).toBe(
      date.getTime(),
    );
  };
  fc.assert(fc.property(instants, readsBack), { seed: 1, numRuns: 200 });
});
