import { quote } from '../errors.js';
import { isStorableTime } from './document.js';
import { setting, type DateOrder } from './options.js';
import { FileFault } from './rows.js';

/** Day 0 of a spreadsheet's serial numbers. */
const SERIAL_EPOCH = Date.UTC(1899, 11, 30);
const NO_DATE = /^(|-+|n\/?a|#n\/a|nan|nat|null|none|unknown|0000-00-00.*)$/;
const YEAR_LAST = /^(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?![\d:])/;
const TIME =
  /(?:t|\bat )?(上午|下午|午前|午後|오전|오후)? ?(?<!\d)(\d\d?)[:时時](\d\d?)(?:[:分](?:(\d\d?)(?:[.,](\d+))?秒?)?)?(?: ?([ap]\.?m\b\.?|上午|下午|午前|午後|오전|오후))?/;
const OFFSET = /^ ?(?:gmt|utc)? ?([+-])(\d\d?):?(\d\d)?(?!\d)/;

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d:\d\d:\d\d(?:\.\d{3})?)(Z|[+-]\d\d:\d\d)?)?$/;
const BARE_NUMBER = /^-?\d+(\.\d+)?$/;
/** A date and time as digits alone: 20240305143000. */
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)t?(\d\d)(\d\d)(\d\d)(z?)$/;
/** Unix seconds pass this in the year 2100, so a larger number counts in a smaller unit. */
const MOST_SECONDS = 4.1e9;

/** Hours east of Greenwich: the zones of RFC 822, and others whose names mean one thing. */
const ZONES = new Map(
  `z 0, ut 0, utc 0, gmt 0, est -5, edt -4, cst -6, cdt -5, mst -7, mdt -6, pst -8, pdt -7, akst -9, akdt -8, hst -10,
  wet 0, west 1, cet 1, cest 2, mez 1, mesz 2, eet 2, eest 3, msk 3, hkt 8, sgt 8, jst 9, kst 9, aest 10, aedt 11,
  nzst 12, nzdt 13`
    .split(/,\s+/)
    .map((entry) => entry.split(' '))
    .map(([zone, hours]) => [zone, Number(hours)]),
);

/** What a column's dates have in common, which one of them alone may not show. */
export interface DateStyle {
  order?: DateOrder;
  /** Where bare numbers are Unix time, the milliseconds in one. */
  unit?: number;
  /** Hours east of UTC, for a time whose zone is missing or ambiguous. */
  utcOffset?: number;
}

/** The unit of a column of Unix times, told by its largest, since a time near 1970 is small in any unit. */
export function unitOf(texts: string[]): number | undefined {
  const numbers = texts.filter((text) => BARE_NUMBER.test(text) && !COMPACT.test(text));
  const largest = Math.max(0, ...numbers.map((text) => Math.abs(Number(text))));
  return largest < 1e8
    ? undefined
    : [1000, 1, 1e-3, 1e-6].find((unit) => largest * unit < MOST_SECONDS * 1000);
}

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
  const date = new Date(0);
  const time = date.setUTCFullYear(fullYear(year), Number(month) - 1, Number(day));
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

/** A bare number is Unix time if it or its column is large, and otherwise a serial number or yyyymmdd. */
function timeOfNumber(text: string, unit = unitOf([text])): number {
  if (unit) return Math.round(Number(text) * unit);
  const digits = /^\d*/.exec(text)![0].length;
  if (digits === 5) return SERIAL_EPOCH + Math.round(Number(text) * 86_400) * 1000;
  return digits === 8 ? midnight(text.slice(0, 4), text.slice(4, 6), text.slice(6)) : NaN;
}

/** CST is Chicago's time in a mail's or a feed's date and after AM or PM. Elsewhere it is as often China's. */
function hoursEast(zone: string, text: string, { utcOffset }: DateStyle): number {
  const isAmbiguous = zone === 'cst' && !/\d [a-z]{3} \d{2,4} [\d:]+ cst$|[ap]\.?m\.? cst/.test(text);
  const east = (isAmbiguous ? undefined : ZONES.get(zone)) ?? utcOffset;
  if (east !== undefined || zone.length > 5) return east ?? NaN;
  throw new FileFault(
    `the time zone ${quote(zone.toUpperCase())} is unknown, or is the name of more than one. ` +
      `Give its hours east of UTC, as in ${setting('utcOffset', '8')}.`,
  );
}

function timeOf(text: string, style: DateStyle): number {
  const { order, unit, utcOffset = 0 } = style;
  if (COMPACT.test(text)) return timeOf(text.replace(COMPACT, '$1-$2-$3 $4:$5:$6$7'), style);
  if (BARE_NUMBER.test(text) && (unit || /^-?\d{5}/.test(text))) return timeOfNumber(text, unit);
  const clock = TIME.exec(text);
  if (!clock) return dayOf(text.replace(/^(\d{4})\.0$/, '$1'), order);

  const [, halfBefore, hour, minute, second = '0', fraction = '0', half] = clock;
  const afternoon = /^p|下午|午後|오후/.test(half ?? halfBefore ?? '');
  const hours = half || halfBefore ? (Number(hour) % 12) + (afternoon ? 12 : 0) : Number(hour);
  if (Number(hour) > 24 || Number(minute) > 59 || Number(second) > 60) return NaN;

  let after = text.slice(clock.index + clock[0].length).replace(/\([^()]*\)$|\[[^[\]]*\]$/, '');
  let east = utcOffset;
  const offset = OFFSET.exec(after);
  const zone = /^ ?([a-z]+)\b/.exec(after);
  if (offset) east = Number(`${offset[1]}1`) * (Number(offset[2]) + Number(offset[3] ?? 0) / 60);
  else if (zone) east = hoursEast(zone[1], text, style);
  after = after.slice((offset ?? zone)?.[0].length ?? 0);

  const day = dayOf(`${text.slice(0, clock.index)} ${after}`.replace(/^[ ,]+|[ ,]+$/g, ''), order);
  const seconds = (hours - east) * 3600 + Number(minute) * 60 + Number(second);
  return day + Math.round(seconds * 1000) + Number(fraction.padEnd(3, '0').slice(0, 3));
}

const tidy = (value: string) =>
  value.slice(0, 100).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/**
 * What a date says about the order of day and month: the order that it proves, "open" if it reads two ways, and
 * nothing if the order does not matter to it. A year of two digits might come first, so only a day in the middle proves anything.
 */
export function orderShownBy(value: string): DateOrder | 'open' | undefined {
  if (/^\d{4}/.test(value)) return undefined;
  const [, a, b, year] = YEAR_LAST.exec(tidy(value)) ?? [];
  if (!year) return undefined;
  if (year.length === 2) return Number(b) > 12 ? 'mdy' : 'open';
  if (Number(a) === Number(b)) return undefined;
  return Number(a) > 12 ? 'dmy' : Number(b) > 12 ? 'mdy' : 'open';
}

/** Most files have ISO 8601, which needs no closer look. JavaScript would take 30 February for a day in March. */
function timeOfIso(value: string, { utcOffset }: DateStyle): number {
  const [, year, month, day, clock = '00:00:00', zone] = ISO_DATE.exec(value) ?? [];
  if (!year || utcOffset) return NaN;
  return midnight(year, month, day) + Date.parse(`1970-01-01T${clock}${zone ?? 'Z'}`);
}

/** Reads a date as people and programs write them. Without a zone it is in UTC, whatever the machine's zone. */
export function parseDate(value: string, style: DateStyle = {}): Date | undefined {
  const isoTime = timeOfIso(value, style);
  if (isStorableTime(isoTime)) return new Date(isoTime);
  const { order } = style;
  const text = tidy(value);
  if (NO_DATE.test(text)) return undefined;
  const shown = order ?? orderShownBy(text);
  if (shown === 'open') {
    const remedy = `Give the order with ${setting('dateOrder', 'dmy')}, or mdy or ymd.`;
    throw new FileFault(
      `the date ${quote(value)} is ambiguous: day and month can be read two ways. ${remedy}`,
    );
  }
  const time = timeOf(text, { ...style, order: shown });
  if (isStorableTime(time)) return new Date(time);
  const inOrder = order && YEAR_LAST.test(text) ? ` in the order ${order}` : '';
  const cause = Number.isNaN(time) ? `is not a date${inOrder}` : 'is not a date in the years 1 to 9999';
  throw new FileFault(
    `${quote(value)} ${cause}. Write it as 2024-03-05 or 2024-03-05T14:30:00Z, ` +
      `or keep the column as metadata with ${setting('dateColumn', 'none')}.`,
  );
}

/** The date, or nothing if it cannot be read. */
export function tryDate(value: string, style?: DateStyle): Date | undefined {
  try {
    return parseDate(value, style);
  } catch (error) {
    if (error instanceof FileFault) return undefined;
    throw error;
  }
}

const FULL_DATE =
  /^(\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?\/\d\d?\/\d\d\b|(\p{L}+\.?,? )?(\d\d?\w{0,2}[-/. ]+(de )?\p{L}{3,}[-/., ]+(de )?\d\d|\p{L}{3,}\.? \d\d?\w{0,2},? \d\d))/u;

/** Whether a value is beyond doubt a date, with its day, month and year, in whichever order and zone. */
export const isFullDate = (value: string): boolean =>
  value.length < 80 &&
  FULL_DATE.test(value) &&
  (['dmy', 'mdy'] as const).some((order) => tryDate(value, { order, utcOffset: 0 }));

/** The first of `values` that reads as a date, in ISO form. A page's or a feed's author cannot be asked. */
export const firstDate = (values: (string | null | undefined)[]): string | undefined =>
  values
    .map((value) => tryDate(value ?? ''))
    .find(Boolean)
    ?.toISOString();
