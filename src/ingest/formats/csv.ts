import type { Text } from '../decoding.js';
import { setting, type ImportOptions } from '../options.js';
import { countLineBreaks, FileFault, type Row } from '../rows.js';
import type { Warnings } from '../warnings.js';
import { parseRows, type Dialect } from './dialect.js';
import { extentOf } from './header.js';
import { checkRecordSize } from './lines.js';
import { misshapen, Table } from './table.js';

const QUOTE_REMEDY =
  'Close each quoted field, and double the quotation marks inside it. ' +
  `If the file does not quote its fields, set ${setting('quotes', 'literal')}; if it writes \\" inside them, backslash.`;

/** A field that was split is looked for in this many lines. */
const LONGEST_SPLIT = 100;

const badQuotes = (line: number) =>
  new FileFault(`a quoted field is not closed properly. ${QUOTE_REMEDY}`, line);

const linesOf = (cells: string[]) => cells.reduce((lines, cell) => lines + countLineBreaks(cell), 1);

/**
 * R writes a missing value as NA and the word as "NA", but Papa does not tell which fields were quoted. So the word
 * gets a space, which is trimmed later. Within a field its quotation marks would be doubled, and those are passed over.
 */
const markQuotedNA = (text: string) => text.replace(/(?<!")"NA"(?=[^"])/g, '"NA "');

/**
 * Some programs leave out the empty fields at the end of a row. In a file that has not done so before, short rows that
 * add up to a whole one were split at a line break, and a short last row with no line end was cut off.
 */
class ShortRows {
  private run: Row[] = [];
  private isRagged = false;

  constructor(private readonly warnings: Warnings) {}

  check(row: Row, isUnended: boolean): void {
    if (row.values.length >= row.columns.length) {
      this.isRagged ||= this.run.length > 0;
      return;
    }
    this.warnings.count('read # row(s) with fewer fields than the header', row.place);
    if (this.isRagged) return;
    this.run.push(row);
    const joined = this.run.reduce((fields, { values }) => fields + values.length - 1, 1);
    if (joined === row.columns.length) throw misshapen(this.run[0]);
    if (isUnended && this.run.length === 1) {
      const remedy = 'Export the file again, or delete or complete that row.';
      throw new FileFault(`the file ends in the middle of a row, so it is cut short. ${remedy}`, row.place);
    }
    this.isRagged = joined > row.columns.length || this.run.length === LONGEST_SPLIT;
  }
}

/** Streams a CSV or TSV file. */
export async function* readCsv(
  text: Text,
  dialect: Dialect,
  options: ImportOptions,
  warnings: Warnings,
): AsyncIterable<Row[]> {
  const table = new Table(dialect.header, dialect.firstRows, options, warnings);
  const shortRows = new ShortRows(warnings);
  const hasOneColumn = dialect.header.columns.length === 1;
  let open = '';
  let line = 1;
  const takeRows = (more: boolean): Row[] => {
    if (!dialect.isLiteral && open.includes('"NA"')) open = markQuotedNA(open);
    const { data, errors, meta } = parseRows(open, dialect, more);
    open = open.slice(meta.cursor);
    const rows: Row[] = [];
    for (const [at, cells] of data.entries()) {
      if (errors[0]?.row === at) throw badQuotes(line);
      // A table of one column has no delimiter, so a spreadsheet sees no need to quote one.
      const ready = table.add(
        hasOneColumn && extentOf(cells) > 1 ? [cells.join(dialect.delimiter)] : cells,
        line,
      );
      for (const row of ready) {
        shortRows.check(row, !more && at === data.length - 1);
        rows.push(row);
      }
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
  table.finish();
}
