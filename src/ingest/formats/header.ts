/** Where a table's header is, among titles above it and second headers below it, and whether it has one at all. */
import { matchName, splitNames } from '../columns/cells.js';
import { chosenColumn, FIELDS, isQuestion, plain, suggests, usuallyHolding } from '../columns/names.js';
import { commonKind, kindOf } from '../columns/values.js';
import type { ImportOptions } from '../options.js';

/** The header is looked for in this many rows, and compared with as many again. */
export const HEADER_ROWS = 50;
/** Survey tools write up to two rows under the header: the questions' wording, and their own ids. */
const MOST_SECOND_HEADERS = 2;
/** So many blocks of rows, set apart by empty ones, may be the table. */
const MOST_CANDIDATES = 4;
/** As much as one name over a column of numbers gives. */
const CLEAR_EVIDENCE = 2;
/** A cell of more words than this is a sentence, and no name, unless it asks a question. */
const LONGEST_NAME = 3;

type Cells = unknown[];

export interface Header {
  columns: string[];
  /** The positions among the rows of the header's first row, and of the first row after it. Equal if it has none. */
  start: number;
  end: number;
  /** How many of a document's fields it names. */
  fields: number;
  /** Whether little shows that it is a header and not the first row of data. */
  isDoubtful?: boolean;
}

const isEmpty = (cell: unknown) => cell === null || (typeof cell === 'string' && !cell.trim());
export const isBlank = (cells: Cells) => cells.every(isEmpty);
export const nameIn = (cell: unknown) => String(cell ?? '').trim();
/** How many cells a row has, up to its last that is not empty. */
export const extentOf = (cells: Cells) => cells.findLastIndex((cell) => !isEmpty(cell)) + 1;
const filledIn = (cells: Cells) => cells.filter((cell) => !isEmpty(cell)).length;

/** A byte order mark in the middle of a file keeps the quotation marks of the field after it from being seen. */
const unquoted = (cell: unknown) => nameIn(cell).replaceAll('"', '');

export const repeats = (cells: Cells, heading: Cells): boolean =>
  heading.every((name, at) => unquoted(name) === unquoted(cells[at])) &&
  extentOf(cells) === extentOf(heading);

export function commonest(numbers: number[]): number {
  const countOf = (wanted: number) => numbers.filter((number) => number === wanted).length;
  return [...new Set(numbers)].sort((a, b) => countOf(b) - countOf(a))[0] ?? 0;
}

/** Gives every column a name of its own, so that none overwrites another in the metadata. */
export function distinct(cells: Cells): string[] {
  const seen = new Set<string>();
  return cells.map(nameIn).map((name, index) => {
    const unique = name && !seen.has(name) ? name : `${name || 'column'} ${index + 1}`;
    seen.add(unique);
    return unique;
  });
}

/** How many of a document's fields a row names. The column that the user named for the text counts double. */
function fieldsNamedBy(cells: Cells, options: ImportOptions): number {
  const names = [...new Set(cells.map(nameIn))].filter((name) => name && name.length <= 1000);
  const words = names.filter((name) => name.length <= 30 && !/\d\d/.test(name));
  const counts = FIELDS.map((field) => {
    const chosen = chosenColumn(field, options);
    if (!chosen) return Math.min(1, usuallyHolding(field, words).length);
    const isNamed = splitNames(chosen, names).some((name) => matchName(name, names));
    return isNamed ? (field === 'text' ? 2 : 1) : 0;
  });
  return counts.reduce((sum, count) => sum + count);
}

/** The row that names most fields, if any does. */
function namedRow(rows: Cells[], options: ImportOptions): { index: number; fields: number } | undefined {
  let best: { index: number; fields: number } | undefined;
  for (const [index, cells] of rows.slice(0, HEADER_ROWS).entries()) {
    const fields = fieldsNamedBy(cells, options);
    // A title such as "Comment" could pass for the header of a table with one column.
    const mayBeTitle =
      best && filledIn(rows[best.index]) === 1 && !/^(text|body|content)$/i.test(nameIn(rows[best.index][0]));
    const outdoesTitle = mayBeTitle && fields >= best!.fields && filledIn(cells) > 1;
    if (fields > (best?.fields ?? 0) || outdoesTitle) best = { index, fields };
  }
  if (best?.fields !== 1) return best;
  // A row of data may hold a word such as "comment". It is no header if whole rows run on into it from above.
  const above = rows.slice(0, best.index);
  const adjoining = above.slice(above.findLastIndex(isBlank) + 1);
  return adjoining.some((cells) => filledIn(cells) >= filledIn(rows[best.index])) ? undefined : best;
}

/** The rows under a header that are not blank, up to where it comes again. */
export function rowsUnder(rows: Cells[], index: number): Cells[] {
  const below = rows.slice(index + 1).filter((cells) => !isBlank(cells));
  const again = below.findIndex((cells) => repeats(cells, rows[index]));
  return again < 0 ? below : below.slice(0, again);
}

/**
 * The likeliest header of a table with no usual name. It reaches as far as most rows do, which titles and notes do not,
 * and no row like that stands directly above it.
 */
function unnamedRow(rows: Cells[]): number {
  const usual = commonest(rows.map(extentOf).filter(Boolean).reverse());
  const isFull = (cells: Cells = []) =>
    !isBlank(cells) && extentOf(cells) >= usual && filledIn(cells) >= Math.min(2, usual - 1);
  const starts = [...rows.keys()].filter(
    (index) => index < HEADER_ROWS && isFull(rows[index]) && !isFull(rows[index - 1]),
  );
  // The header may also be a first row that leaves its last columns without a name.
  if (filledIn(rows[0] ?? []) > usual / 2 && starts[0] !== 0) starts.unshift(0);
  const candidates = starts.slice(0, MOST_CANDIDATES);
  const evidence = candidates.map((index) => headerEvidence(rows[index], rowsUnder(rows, index)));
  const enough = Math.min(CLEAR_EVIDENCE, Math.max(...evidence));
  return candidates[evidence.findIndex((votes) => votes >= enough)] ?? -1;
}

const wordCount = (text: string) => text.split(/\s+/).length + (text.match(/\p{sc=Han}/gu)?.length ?? 0) / 3;

/** Above 0 if a row stands out from those below it as names do, and below 0 if it is like them. */
export function headerEvidence(cells: Cells, below: Cells[]): number {
  const votes = cells.map((cell, position): number => {
    const name = nameIn(cell);
    if (!name) return 0;
    const values = below.map((row) => nameIn(row[position])).filter(Boolean);
    const kind = commonKind(values);
    if (kind && kind !== 'text') return kindOf(cell) === kind ? -2 : 2;
    if (values.includes(name) || (kindOf(cell) ?? 'text') !== 'text' || /^<?https?:/.test(name)) return -2;
    if (/[?？:：]$/.test(name)) return values.some((value) => /[?？:：]$/.test(value)) ? 0 : 1;
    if (wordCount(name) > LONGEST_NAME) return /[.!。！]$/.test(name) || cells.length === 1 ? -1 : -0.5;
    if (Object.values(suggests).some((isHinted) => isHinted(name))) return 1;
    return values.some((value) => wordCount(value) > LONGEST_NAME) ? 1 : 0;
  });
  return votes.reduce((sum, vote) => sum + vote, 0);
}

/** Whether a row under the header is more of it: it spells the names again, or has none of the numbers and dates. */
function isSecondHeader(cells: Cells, names: string[], below: Cells[]): boolean {
  const texts = cells.map(nameIn);
  if (texts.some((text) => (kindOf(text) ?? 'text') !== 'text')) return false;
  if (texts.length > 1 && texts.every((text) => /^\{".*\}$/.test(text))) return true;
  const typed = [...names.keys()].filter((position) => {
    const values = below.map((row) => row[position]);
    return values.length > 0 && values.every(kindOf) && commonKind(values) !== 'text';
  });
  const respelt = texts.filter((text, position) => text && plain(text) === plain(names[position] ?? ''));
  // A header that spans several columns leaves gaps, which the second row fills.
  const fillsGaps = texts.some((text, position) => text && position > 0 && !names[position]);
  const worded = typed.filter((position) => kindOf(texts[position]));
  return respelt.length > 1 || worded.length > 1 || (typed.length > 0 && (fillsGaps || respelt.length > 0));
}

/** pandas numbers columns that have no names from 0, and leaves that of its index empty. No row of text looks so. */
function isNumbering([first = [], ...below]: Cells[]): boolean {
  const names = first.map(nameIn).slice(isEmpty(first[0]) ? 1 : 0);
  const hasText = below.some((cells) => cells.some((cell) => kindOf(cell) === 'text'));
  return names.length > 0 && names.every((name, at) => name === String(at)) && hasText;
}

/** The header among a table's first rows. A table without one gets the names "column 1", "column 2" and so on. */
export function findHeader(rows: Cells[], options: ImportOptions): Header {
  if (options.header) {
    const columns = distinct(options.header.split(','));
    return { columns, start: 0, end: 0, fields: fieldsNamedBy(columns, options) };
  }
  if (isNumbering(rows)) return { columns: distinct(rows[0]), start: 0, end: 1, fields: 0 };
  const { index: start, fields } = namedRow(rows, options) ?? { index: unnamedRow(rows), fields: 0 };
  if (start < 0) return { columns: [], start: 0, end: 0, fields };
  const evidence = fields + headerEvidence(rows[start], rowsUnder(rows, start));
  if (fields < 2 && evidence < 0) {
    const width = commonest([rows[start], ...rowsUnder(rows, start)].map(({ length }) => length));
    return { columns: distinct(Array(width).fill('')), start: 0, end: 0, fields: 0 };
  }

  const names = rows[start].map(nameIn);
  let end = start + 1;
  while (end <= start + MOST_SECOND_HEADERS && end < rows.length && !isBlank(rows[end])) {
    const rest = rowsUnder(rows, start).slice(end - start);
    if (!isSecondHeader(rows[end], names, rest.length > 1 ? rest.slice(1) : rest)) break;
    rows[end++].forEach((cell, position) => (names[position] ||= nameIn(cell)));
  }
  const isDoubtful =
    fields === 0 &&
    evidence < CLEAR_EVIDENCE &&
    !names.some((name) => isQuestion(name) || (!name.includes(' ') && suggests.text(name)));
  return { columns: distinct(names.slice(0, extentOf(names))), start, end, fields, isDoubtful };
}
