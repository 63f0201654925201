import Papa from 'papaparse';
import { isReferenceList } from '../columns/names.js';
import { commonKind } from '../columns/values.js';
import type { ImportOptions } from '../options.js';
import {
  commonest,
  extentOf,
  findHeader,
  HEADER_ROWS,
  headerEvidence,
  isBlank,
  rowsUnder,
  type Header,
} from './header.js';

const DELIMITERS = [',', ';', '\t', '|', ', ', '; '];
/** A header as R's write.table writes it by default, with spaces between the names. */
export const QUOTED_NAMES = /^"[^"\n]{1,100}"( "[^"\n]{1,100}")+\n/;
/** A delimiter is believed without any usual name in the header if it cuts this share of the rows equally. */
const FITTING_SHARE = 0.6;

export interface Syntax {
  delimiter: string;
  /** Whether quotation marks are part of the text. */
  isLiteral: boolean;
  /** What stands before a quotation mark inside a quoted field. */
  escapeChar: string;
}

export interface Dialect extends Syntax {
  firstRows: string[][];
  header: Header;
  /** Whether the text shows by itself that it is a table, and is not just lines that happen to hold commas. */
  isEvident: boolean;
  /** Whether it shows that even against its name: several rows, of which all but a cut-off last one or a note fit. */
  isCertain: boolean;
}

/** Parses the whole rows of `text`, and its unfinished last row too unless `more` is to come. */
export function parseRows(
  text: string,
  { delimiter, isLiteral, escapeChar }: Syntax,
  more: boolean,
  preview = 0,
) {
  // Papa's fast mode is the one that takes no notice of quotation marks.
  const parser = new Papa.Parser({
    delimiter,
    escapeChar,
    newline: '\n',
    fastMode: isLiteral || undefined,
    preview,
  });
  return parser.parse(text, 0, more) as Papa.ParseResult<string[]>;
}

/** R's write.table starts each row with its number in quotation marks, and gives that column no place in the header. */
function hasRowNames(head: string, [names, ...rows]: string[][]): boolean {
  const whole = rows.slice(0, -1);
  const isOneLonger = (cells: string[]) => cells.length === names.length + 1;
  return (
    /^"[^\n]*"\n"\d+"/.test(head) &&
    whole.length > 0 &&
    whole.every(isOneLonger) &&
    whole.some((cells) => cells.at(-1))
  );
}

function tryDelimiter(head: string, delimiter: string, options: ImportOptions) {
  // Web of Science separates its fields with tabs and never quotes them.
  const isLiteral = options.quotes === 'literal' || isReferenceList(head.split('\n', 1)[0].split('\t'));
  const escapeChar = options.quotes === 'backslash' ? '\\' : '"';
  const firstRows = parseRows(head, { delimiter, isLiteral, escapeChar }, false, 2 * HEADER_ROWS).data;
  if (hasRowNames(head, firstRows)) firstRows[0].unshift('');
  const header = findHeader(firstRows, options);
  const width = header.columns.length;
  const body = firstRows.slice(header.start).filter((cells) => !isBlank(cells));
  const fitting = body.filter((cells) => cells.length >= width && extentOf(cells) <= width).length;
  const evidence = header.end > header.start ? headerEvidence(body[0], rowsUnder(body, 0)) : 0;
  // In a sentence a space follows the comma. In a table it seldom does, so there usual names or a column of figures must show it.
  const isSpaced = commonest(body.map((cells) => Number(/^ \S/.test(cells[1] ?? '')))) === 1;
  const hasFigures = header.columns.some(
    (_, at) => (commonKind(body.slice(1).map((cells) => cells[at])) ?? 'text') !== 'text',
  );
  const isClear =
    header.start === 0 && fitting === body.length && ((evidence > 0 && hasFigures) || header.fields > 1);
  const mayBeProse = !isClear && (delimiter.endsWith(' ') || (/^[,;]$/.test(delimiter) && isSpaced));
  // A quotation mark opens a field only directly after the delimiter, so "," and ", " each miss those of the other.
  const missedQuotes = body.flat().filter((cell) => /^ "|[,;]"\S/.test(cell)).length;
  const isRegular = width > 1 && !mayBeProse && fitting >= FITTING_SHARE * body.length;
  const isNamed = header.fields > 0 && header.start === 0 && (isRegular || width === 1);
  const isEvident = header.fields > 1 || (body.length > 1 && (isNamed || (isRegular && evidence > 0)));
  const isCertain = isEvident && isRegular && fitting >= Math.max(3, body.length - 1);
  return {
    delimiter,
    isLiteral,
    escapeChar,
    firstRows,
    header,
    isEvident,
    isCertain,
    isRegular,
    width,
    fitting,
    missedQuotes,
  };
}

/** The delimiter that yields the best header; among equals, the one under which most rows fit that header. */
export function findDialect(head: string, options: ImportOptions): Dialect {
  const stated = options.delimiter?.replace(/^(\\t|tab)$/, '\t') ?? /^"?sep=([^"\n])"?\n/i.exec(head)?.[1];
  if (stated) return tryDelimiter(head, stated, options);
  if (QUOTED_NAMES.test(head)) return tryDelimiter(head, ' ', options);
  const delimiters = options.format === 'tsv' ? ['\t', ...DELIMITERS] : DELIMITERS;
  const dialects = delimiters
    .filter((delimiter, index) => index === 0 || head.includes(delimiter))
    .map((delimiter) => tryDelimiter(head, delimiter, options));
  const [best] = dialects
    .filter(({ header, isRegular }) => options.header || header.fields > 0 || isRegular)
    .sort(
      (a, b) =>
        b.header.fields - a.header.fields ||
        Number(b.isRegular) - Number(a.isRegular) ||
        b.width - a.width ||
        b.fitting - a.fitting ||
        a.missedQuotes - b.missedQuotes,
    );
  if (best) return best;

  // No delimiter fits. Either the table is damaged, which reading it will show, or it has a single column.
  const hasNames = ({ header, firstRows, delimiter, width }: (typeof dialects)[number]) =>
    width > 1 &&
    !delimiter.endsWith(' ') &&
    firstRows[0].length === width &&
    header.end > 0 &&
    !firstRows[0][1].startsWith(' ');
  const [first] = dialects;
  const firstRows = first.firstRows.map((cells) => [cells.join(first.delimiter)]);
  return dialects.find(hasNames) ?? { ...first, firstRows, header: findHeader(firstRows, options) };
}
