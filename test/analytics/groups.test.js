import fc from 'fast-check';
import { groupByName, groupByPeriod, timeInterval } from '#dist/analytics/groups';

test.each([
  ['HOUR', '1969-12-31T23', '1969-12-31T23:00Z'],
  ['DAY', '1969-12-31', '1969-12-31'],
  ['WEEK', '1969-12-29', '1969-12-29'],
  ['MONTH', '1969-12', '1969-12-01'],
  ['QUARTER', '1969-Q4', '1969-10-01'],
  ['YEAR', '1969', '1969-01-01'],
  ['DECADE', '1960s', '1960-01-01'],
])('the last instant of 1969 is in the %s %s', async (interval, group, start) => {
  expect(await groupByPeriod([null, -1, undefined], interval)).toEqual([
    {
      group,
      start: new Date(start),
      end: interval === 'WEEK' ? new Date('1970-01-05') : new Date(0),
      rows: [1],
    },
  ]);
});

test('a date lies between the start of its period and that of the next', async () => {
  const date = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-31'), noInvalidDate: true });
  const interval = fc.constantFrom(...timeInterval.options);
  const property = fc.asyncProperty(fc.array(date), interval, async (dates, interval) => {
    const periods = await groupByPeriod(dates, interval);
    const periodOf = (date) => periods.findLastIndex(({ start }) => start <= date);
    dates.forEach((date, row) => expect(periods[periodOf(date)].rows).toContain(row));
  });
  await fc.assert(property, { seed: 1 });
});

test('the interval is chosen for the span of the dates, and too many periods are refused', async () => {
  const firstOf = async (...dates) => (await groupByPeriod(dates.map((date) => new Date(date))))[0].group;
  expect(await firstOf('2020-01-15', '2020-03-01')).toBe('2020-01-15');
  expect(await firstOf('2020-01-15', '2025-03-01')).toBe('2020-01');
  expect(await firstOf('1946-01-15', '2021-03-01')).toBe('1946');
  const hours = Array.from({ length: 10_001 }, (_, hour) => hour * 3_600_000);
  await expect(groupByPeriod(hours, 'HOUR')).rejects.toThrow('10001 periods, and the limit is 10000');
});

test('a row is once in the group of each of its names', async () => {
  expect(await groupByName([['b', 'a', 'b'], null, 'b', 3, false, [], ['__proto__', null]])).toEqual([
    { group: 'b', rows: [0, 2] },
    { group: '3', rows: [3] },
    { group: '__proto__', rows: [6] },
    { group: 'a', rows: [0] },
    { group: 'false', rows: [4] },
  ]);
});
