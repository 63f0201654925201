import Papa from 'papaparse';
import type { Text } from '../decoding.js';
import { setting, type ImportOptions } from '../options.js';
import { countLineBreaks, FileFault, type Row } from '../rows.js';
import { checkRecordSize } from './lines.js';
import {
  findHeader,
  HEADER_ROWS,
  headerFault,
  ignoredAbove,
  isBlank,
  tableRow,
  type Header,
} from './table.js';

const DELIMITERS = [',', ';', '\t', '|', ', ', '; '];
const QUOTE_REMEDY =
  'Close each quoted field, and double the quotation marks inside it. ' +
  `If the file does not quote its fields, set ${setting('quotes', 'literal')}.`;

const badQuotes = (line: number) =>
  new FileFault(`a quoted field is not closed properly. ${QUOTE_REMEDY}`, line);

interface Dialect {
  delimiter: string;
  sample: string[][];
  header?: Header;
}

/** Parses the whole rows of `text`, and its unfinished last row too unless `more` is to come. */
function parse(text: string, delimiter: string, options: ImportOptions, more: boolean, preview = 0) {
  // Papa's fast mode is the one that takes no notice of quotation marks.
  const fastMode = options.quotes === 'literal' || undefined;
  const parser = new Papa.Parser({ delimiter, newline: '\n', fastMode, preview });
  return parser.parse(text, 0, more) as Papa.ParseResult<string[]>;
}

/** The delimiter that yields the best header; among equals, the one under which most rows fit that header. */
export function findDialect(head: string, options: ImportOptions): Dialect {
  const stated = options.delimiter?.replace(/^(\\t|tab)$/, '\t') ?? /^"?sep=([^"\n])"?\n/i.exec(head)?.[1];
  const candidates = stated ? [stated] : options.format === 'tsv' ? ['\t', ...DELIMITERS] : DELIMITERS;
  const dialects = candidates.map((delimiter) => {
    const sample = parse(head, delimiter, options, false, 2 * HEADER_ROWS).data;
    const header = findHeader(sample, options);
    const width = header?.columns.length ?? Math.max(2, sample[0]?.length ?? 0);
    const fitting = sample.filter((cells) => cells.length >= width && isBlank(cells.slice(width))).length;
    return { delimiter, sample, header, fields: header?.fields ?? 0, width: header ? width : 0, fitting };
  });
  return dialects.sort((a, b) => b.fields - a.fields || b.width - a.width || b.fitting - a.fitting)[0];
}

const linesOf = (cells: string[]) => cells.reduce((lines, cell) => lines + countLineBreaks(cell), 1);

/** Streams a CSV or TSV file. `head` is the start of the same text. */
export async function* readCsv(
  text: Text,
  head: string,
  options: ImportOptions,
  warn: (warning: string) => void,
): AsyncIterable<Row[]> {
  const { delimiter, sample, header } = findDialect(head, options);
  if (!header) {
    throw headerFault(sample, options, (index) =>
      sample.slice(0, index).reduce((n, row) => n + linesOf(row), 1),
    );
  }
  ignoredAbove(header, sample).forEach(warn);

  let open = '';
  let line = 1;
  let index = 0;
  const takeRows = (more: boolean): Row[] => {
    const { data, errors, meta } = parse(open, delimiter, options, more);
    open = open.slice(meta.cursor);
    const rows: Row[] = [];
    for (const [at, cells] of data.entries()) {
      if (errors[0]?.row === at) throw badQuotes(line);
      // A table of one column has no delimiter, so a spreadsheet sees no need to quote one.
      const values =
        header.columns.length === 1 && !isBlank(cells.slice(1)) ? [cells.join(delimiter)] : cells;
      if (index++ > header.index && !isBlank(cells)) rows.push(tableRow(header, values, line));
      line += linesOf(cells);
    }
    // In an unfinished row, only the last complaint can be due to where the text was cut.
    if (errors.length > 1) throw badQuotes(line);
    return rows;
  };

  let unfinished = 0;
  for await (const piece of text) {
    open += piece;
    // An unfinished row is parsed again from its start, so wait until the text has doubled.
    if (open.length < 2 * unfinished) continue;
    yield takeRows(true);
    unfinished = open.length;
    checkRecordSize(unfinished, line, QUOTE_REMEDY);
  }
  yield takeRows(false);
}
