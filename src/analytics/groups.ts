/** Sorts rows into the groups that prevalence is taken over. */
import type { z } from 'zod';
import { LatentError } from '../errors.js';
import { inRowBlocks } from '../math/row-blocks.js';
import { choice, parseOptions } from '../options.js';

export const timeInterval = choice(
  'TimeInterval',
  'The length of a period. Periods follow the calendar in UTC.',
  {
    HOUR: 'An hour, named like 2024-03-05T14.',
    DAY: 'A day, named like 2024-03-05.',
    WEEK: 'A week, named by its Monday.',
    MONTH: 'A month, named like 2024-03.',
    QUARTER: 'Three months, named like 2024-Q1.',
    YEAR: 'A year, named like 2024.',
    DECADE: 'Ten years, named like 2020s.',
  },
);

export type TimeInterval = z.output<typeof timeInterval>;
export type Time = Date | number | null | undefined;

export interface Group {
  /** The tag or value, or the name of the period. */
  readonly group: string;
  /** When the period begins. */
  readonly start?: Date;
  /** When the next one begins. */
  readonly end?: Date;
}

export interface RowGroup extends Group {
  readonly rows: number[];
}

const MAX_PERIODS = 10_000;
/** Where no interval is given, it is the shortest of which the dates span fewer than this. */
const USUAL_PERIODS = 100;
const HOUR = 3_600_000;
const DAY = 24 * HOUR;

interface Calendar {
  /** Periods are numbered in order, without gaps. */
  numberOf(time: number): number;
  startOf(number: number): Date;
  nameOf(start: Date): string;
}

const evenly = (length: number, origin = 0) => ({
  numberOf: (time: number) => Math.floor((time - origin) / length),
  startOf: (number: number) => new Date(origin + number * length),
});

const inMonths = (months: number) => ({
  numberOf(time: number) {
    const date = new Date(time);
    return Math.floor((12 * date.getUTCFullYear() + date.getUTCMonth()) / months);
  },
  startOf: (number: number) => new Date(new Date(0).setUTCFullYear(0, number * months)),
});

/** ISO 8601, without its last characters. */
const isoLess = (rest: string) => (start: Date) => start.toISOString().slice(0, -rest.length);
const dayOf = isoLess('T00:00:00.000Z');
const yearOf = isoLess('-01-01T00:00:00.000Z');

const calendars: Record<TimeInterval, Calendar> = {
  HOUR: { ...evenly(HOUR), nameOf: isoLess(':00:00.000Z') },
  DAY: { ...evenly(DAY), nameOf: dayOf },
  // The fifth day of 1970 was a Monday.
  WEEK: { ...evenly(7 * DAY, 4 * DAY), nameOf: dayOf },
  MONTH: { ...inMonths(1), nameOf: isoLess('-01T00:00:00.000Z') },
  QUARTER: { ...inMonths(3), nameOf: (start) => `${yearOf(start)}-Q${start.getUTCMonth() / 3 + 1}` },
  YEAR: { ...inMonths(12), nameOf: yearOf },
  DECADE: { ...inMonths(120), nameOf: (start) => `${yearOf(start)}s` },
};

/** The periods that have a row, in order of time. Rows with no date are left out. */
export async function groupByPeriod(times: readonly Time[], interval?: TimeInterval): Promise<RowGroup[]> {
  const chosen = parseOptions(timeInterval.optional(), interval, 'interval') ?? suitableInterval(times);
  const { numberOf, startOf, nameOf } = calendars[chosen];
  const groups = await collect(times, (time) => {
    const number = numberOf(Number(time));
    return Number.isNaN(number) ? [] : [number];
  });
  if (groups.size > MAX_PERIODS) {
    throw new LatentError(
      'LIMIT_EXCEEDED',
      `By ${chosen} there are ${groups.size} periods, and the limit is ${MAX_PERIODS}. Choose a longer interval, or filter by date.`,
    );
  }
  return [...groups]
    .sort(([a], [b]) => a - b)
    .map(([number, rows]) => ({
      group: nameOf(startOf(number)),
      start: startOf(number),
      end: startOf(number + 1),
      rows,
    }));
}

/** A group for each name, the largest first. A row with a list is in the group of each of its items. */
export async function groupByName(names: readonly unknown[]): Promise<RowGroup[]> {
  const groups = await collect(names, (value) =>
    Array.isArray(value) ? value.filter((item) => item !== null).map(nameOfValue) : [nameOfValue(value)],
  );
  return Array.from(groups, ([group, rows]) => ({ group, rows })).sort(
    (a, b) => b.rows.length - a.rows.length || (a.group < b.group ? -1 : 1),
  );
}

export const nameOfValue = (value: unknown): string =>
  typeof value === 'string' ? value : value instanceof Date ? value.toISOString() : JSON.stringify(value);

/** The shortest interval of which the times span fewer than `periods`. */
export function suitableInterval(times: readonly Time[], periods = USUAL_PERIODS): TimeInterval {
  let earliest = Infinity;
  let latest = -Infinity;
  for (const value of times) {
    const time = Number(value ?? NaN);
    if (time < earliest) earliest = time;
    if (time > latest) latest = time;
  }
  const fits = ({ numberOf }: Calendar) => numberOf(latest) - numberOf(earliest) < periods;
  return timeInterval.options.find((interval) => fits(calendars[interval])) ?? 'DECADE';
}

/** The rows under each key, in order of first appearance. A row with no value has no key. */
export async function collect<Value, Key>(
  values: ArrayLike<Value>,
  keysOf: (value: NonNullable<Value>) => Key[],
) {
  const groups = new Map<Key, number[]>();
  await inRowBlocks({ rows: values.length, columns: 32 }, (from, to) => {
    for (let row = from; row < to; row++) {
      const value = values[row];
      if (value === null || value === undefined) continue;
      for (const key of keysOf(value)) {
        const rows = groups.get(key);
        if (!rows) groups.set(key, [row]);
        else if (rows.at(-1) !== row) rows.push(row);
      }
    }
  });
  return groups;
}
