import { quote } from '../errors.js';
import { setting, type DateOrder } from './options.js';
import { FileFault } from './rows.js';

const DAY_MS = 86_400_000;
/** Day 0 of a spreadsheet's serial numbers. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);
const NO_DATE = /^(|-+|n\/?a|#n\/a|nan|nat|null|none|unknown|0000-00-00.*)$/;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?![\d:])/;
const TIME =
  /(?:t|\bat )?(上午|下午)? ?(?<!\d)(\d\d?)[:时時](\d\d?)(?:[:分](?:(\d\d?)(?:[.,](\d+))?秒?)?)?(?: ?([ap])\.?m\b\.?)?/;
const OFFSET = /^ ?(?:gmt|utc)? ?([+-])(\d\d?):?(\d\d)?(?!\d)/;

/** Hours east of Greenwich: the zones of RFC 822, and others whose names mean one thing. */
const ZONES = new Map(
  Object.entries({
    ...{
      z: 0,
      ut: 0,
      utc: 0,
      gmt: 0,
      est: -5,
      edt: -4,
      cst: -6,
      cdt: -5,
      mst: -7,
      mdt: -6,
      pst: -8,
      pdt: -7,
    },
    ...{ cet: 1, cest: 2, eet: 2, eest: 3, msk: 3, hkt: 8, sgt: 8, jst: 9, kst: 9, aest: 10, aedt: 11 },
  }),
);

let monthNames: string[][] | undefined;

/** The month, from 1, whose name in a common Western language starts with `word`; NaN unless just one does. */
function monthOf(word: string): number {
  monthNames ??= ['en', 'de', 'es', 'fr', 'it', 'nl', 'pt'].map((locale) => {
    const names = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, month) => names.format(Date.UTC(2000, month)).toLowerCase());
  });
  for (const names of monthNames) {
    const matches = names.filter((name) => name.startsWith(word));
    if (matches.length === 1) return names.indexOf(matches[0]) + 1;
  }
  return NaN;
}

/** Years of two digits run from 1969 to 2068, as in POSIX. */
const fullYear = (year: string) => Number(year) + (year.length > 2 ? 0 : Number(year) < 69 ? 2000 : 1900);

function midnight(year: string, month: string | number = 1, day: string | number = 1): number {
  const time = Date.UTC(fullYear(year), Number(month) - 1, Number(day));
  const date = new Date(time);
  const exists = date.getUTCFullYear() === fullYear(year) && date.getUTCMonth() + 1 === Number(month);
  return exists ? time : NaN;
}

function dayOf(text: string, order: DateOrder | undefined): number {
  const yearFirst = /^(\d{4}) ?(?:[-/.年] ?(\d\d?) ?(?:[-/.月] ?(?:(\d\d?) ?[日号號.]?)?)?|年)?$/.exec(text);
  if (yearFirst) return midnight(yearFirst[1], yearFirst[2], yearFirst[3]);

  const [whole, a, b, c] = YEAR_LAST.exec(text) ?? [];
  if (whole === text) {
    if (order === 'ymd') return c.length === 2 ? midnight(a, b, c) : NaN;
    return order === 'mdy' ? midnight(c, a, b) : midnight(c, b, a);
  }

  // With a month's name: "Tue, 5 Mar 2024", "March 5th, 2024", "2024-Mar-05". A weekday comes first.
  const words = text.replace(/(?<=\d)(st|nd|rd|th)\b/, '').match(/\p{L}{3,}/gu) ?? [];
  const numbers = text.match(/\d+/g) ?? [];
  if (!words.length || words.length > 2) return NaN;
  const month = monthOf(words.at(-1)!);
  const [first, second] = numbers as string[];
  if (numbers.length === 1 && first.length === 4) return midnight(first, month);
  if (numbers.length !== 2) return NaN;
  const [year, day] = first.length === 4 || order === 'ymd' ? [first, second] : [second, first];
  return year.length % 2 ? NaN : midnight(year, month, day);
}

/** A bare number is told by its length: a year, a serial number, yyyymmdd, or Unix time. */
function timeOfNumber(text: string): number {
  const digits = text.split('.')[0].length;
  if (digits === 5) return SERIAL_EPOCH + Math.round(Number(text) * 86_400) * 1000;
  if (digits === 8) return midnight(text.slice(0, 4), text.slice(4, 6), text.slice(6));
  if (digits === 9 || digits === 10) return Number(text) * 1000;
  return digits === 12 || digits === 13 ? Number(text) : NaN;
}

function timeOf(text: string, order: DateOrder | undefined): number {
  if (/^\d{5,}(\.\d+)?$/.test(text)) return timeOfNumber(text);
  const clock = TIME.exec(text);
  if (!clock) return dayOf(text.replace(/^(\d{4})\.0$/, '$1'), order);

  const [, chineseHalf, hour, minute, second = '0', fraction = '0', half] = clock;
  const afternoon = half === 'p' || chineseHalf === '下午';
  const hours = half || chineseHalf ? (Number(hour) % 12) + (afternoon ? 12 : 0) : Number(hour);
  if (Number(hour) > 24 || Number(minute) > 59 || Number(second) > 60) return NaN;

  let after = text.slice(clock.index + clock[0].length).replace(/\([^()]*\)$|\[[^[\]]*\]$/, '');
  let east = 0;
  const offset = OFFSET.exec(after);
  const zone = /^ ?([a-z]+)\b/.exec(after);
  if (offset) east = Number(`${offset[1]}1`) * (Number(offset[2]) + Number(offset[3] ?? 0) / 60);
  else if (zone) east = ZONES.get(zone[1]) ?? NaN;
  after = after.slice((offset ?? zone)?.[0].length ?? 0);

  const day = dayOf(`${text.slice(0, clock.index)} ${after}`.replace(/^[ ,]+|[ ,]+$/g, ''), order);
  const seconds = (hours - east) * 3600 + Number(minute) * 60 + Number(second);
  return day + Math.round(seconds * 1000) + Number(fraction.padEnd(3, '0').slice(0, 3));
}

const tidy = (value: string) =>
  value.slice(0, 100).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/**
 * What a date says about the order of day and month: the order that it proves, "open" if it reads two ways, and
 * nothing if the order does not matter to it. A year of two digits might come first, so it proves nothing.
 */
export function orderShownBy(value: string): DateOrder | 'open' | undefined {
  const [, a, b, year] = YEAR_LAST.exec(tidy(value)) ?? [];
  if (!year) return undefined;
  if (year.length === 2) return 'open';
  if (Number(a) === Number(b)) return undefined;
  return Number(a) > 12 ? 'dmy' : Number(b) > 12 ? 'mdy' : 'open';
}

/** Reads a date as people and programs write them. Without a zone it is in UTC, whatever the machine's zone. */
export function parseDate(value: string, order?: DateOrder): Date | undefined {
  const text = tidy(value);
  if (NO_DATE.test(text)) return undefined;
  const shown = order ?? orderShownBy(text);
  if (shown === 'open') {
    const remedy = `Give the order with ${setting('dateOrder', 'dmy')}, or mdy or ymd.`;
    throw new FileFault(
      `the date ${quote(value)} is ambiguous: day and month can be read two ways. ${remedy}`,
    );
  }
  const time = timeOf(text, shown);
  if (time >= Date.UTC(100, 0) && time < Date.UTC(9999, 11, 31) + DAY_MS) return new Date(time);
  const inOrder = order && YEAR_LAST.test(text) ? ` in the order ${order}` : '';
  throw new FileFault(
    `${quote(value)} is not a date${inOrder}. Write it as 2024-03-05 or 2024-03-05T14:30:00Z, ` +
      `or keep the column as metadata with ${setting('dateColumn', 'none')}.`,
  );
}

/** The first of `values` that reads as a date, in ISO form. A page's or a feed's author cannot be asked. */
export function firstDate(values: (string | null | undefined)[]): string | undefined {
  for (const value of values) {
    try {
      const date = parseDate(value ?? '');
      if (date) return date.toISOString();
    } catch (error) {
      if (!(error instanceof FileFault)) throw error;
    }
  }
  return undefined;
}
