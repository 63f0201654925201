/** A column has one type, which is the same whether the file was CSV, a workbook, JSON or Parquet. */
import { isFullDate, orderShownBy, tryDate, type DateStyle } from '../dates.js';
import { numberReaderOf, withDecimalPoint, type DecimalMark } from './numbers.js';

/** How R, pandas, spreadsheets and databases write a missing value. The CSV reader keeps a quoted "NA" apart. */
const MISSING = new Set(['NA', 'N/A', '#N/A', '<NA>', 'NaN', 'nan', 'NaT', 'NULL', 'null', '\\N']);
/** Among numbers, dates or truth values, these mean the same, and so do a spreadsheet's errors. */
const NO_VALUE = /^(n\/?a|none|null|nan|-?inf|#[a-z/0]+[!?]|[-–.?]+)$/i;
/** A remark by the exporting program, such as "[No abstract available]", "[deleted]" or "(空)". */
const PLACEHOLDER =
  /^(\[(no \p{L}+( \p{L}+)?|deleted|removed|empty|blank)\]|<media omitted>|(image|video|audio|sticker|gif) omitted|no abstract( available)?\.?|n\/a|[(（](空|跳过)[)）])$/iu;

const BOOLEAN = /^(true|false)$/i;

export const isMissing = (value: unknown) => typeof value === 'string' && MISSING.has(value);

export const isPlaceholder = (text: string) => text.length < 40 && PLACEHOLDER.test(text);

export type Kind = 'number' | 'boolean' | 'date' | 'text';

/** What a cell holds, or nothing if it is empty. */
export function kindOf(value: unknown): Kind | undefined {
  if (typeof value === 'number') return 'number';
  if (typeof value === 'boolean') return 'boolean';
  if (value === null || value === undefined) return undefined;
  if (typeof value !== 'string') return 'text';
  const text = value.trim();
  if (!text || MISSING.has(text) || NO_VALUE.test(text)) return undefined;
  if (withDecimalPoint(text) !== undefined) return 'number';
  return BOOLEAN.test(text) ? 'boolean' : isFullDate(text) ? 'date' : 'text';
}

/** The kind that all of `values` have, apart from the empty ones. */
export function commonKind(values: unknown[]): Kind | undefined {
  let common: Kind | undefined;
  for (const value of values) {
    const kind = kindOf(value);
    if (kind === 'text' || (kind && common && kind !== common)) return 'text';
    common ??= kind;
  }
  return common;
}

export interface ValueStyle extends Omit<DateStyle, 'unit'> {
  /** Whether the format may write any value as text, as CSV does. In JSON, "5" is a string on purpose. */
  isUntyped: boolean;
  /** Whether the column's name shows that its figures are no numbers. */
  isCode: boolean;
  /** Whether 4,5 may be a number: it is not in a file whose fields are separated by commas. */
  decimalMark: DecimalMark;
}

/** Gives a value its column's type. One that does not fit stays as it is, and a missing one becomes undefined. */
export type Typing = (value: unknown) => unknown;

const ofStrings =
  (convert: (text: string) => unknown): Typing =>
  (value) => {
    if (typeof value !== 'string') return value;
    const text = value.trim();
    return convert(text) ?? (MISSING.has(text) || NO_VALUE.test(text) ? undefined : text);
  };

export const asWritten: Typing = (value) => (typeof value === 'string' ? value.trim() : value);

/** The typing of a column of metadata, from a sample of its values. */
export function typingOf(values: unknown[], style: ValueStyle): Typing {
  const kind = commonKind(values);
  const strings = values.filter((value) => typeof value === 'string');
  const mayConvert = style.isUntyped || strings.length < values.length;
  if (kind === 'date') return dateTyping(strings, style);
  if (!mayConvert) return asWritten;
  if (kind === 'boolean') return ofStrings((text) => (BOOLEAN.test(text) ? /^t/i.test(text) : undefined));

  const filled = values
    .filter(kindOf)
    .map((value) => (typeof value === 'object' ? '' : String(value).trim()));
  const readNumber = !style.isCode && numberReaderOf(filled, style.decimalMark);
  if (readNumber) return ofStrings(readNumber);

  const written = strings.filter((text) => !MISSING.has(text));
  // Among codes such as EU and US, NA is North America or Namibia.
  const hasCodes = written.length > 0 && written.every((text) => /^[A-Z]{2,5}$/.test(text));
  const dropsMissing = style.isUntyped && !hasCodes;
  const hasStrings = written.length > 0;
  return (value) => {
    if (typeof value === 'number' && hasStrings) return String(value);
    return dropsMissing && isMissing(value) ? undefined : asWritten(value);
  };
}

/** Dates become ISO 8601, without the time if it is midnight. Where day and month could be swapped they stay text. */
function dateTyping(texts: string[], style: ValueStyle): Typing {
  const shown = texts.map(orderShownBy);
  const order = style.order ?? shown.find((order) => order && order !== 'open');
  if (order === 'open' || (!order && shown.includes('open'))) return asWritten;
  const dateStyle = { order, utcOffset: style.utcOffset };
  return ofStrings((text) => tryDate(text, dateStyle)?.toISOString().replace('T00:00:00.000Z', ''));
}
