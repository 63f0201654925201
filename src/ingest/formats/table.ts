import { quote } from '../../errors.js';
import { setting, type ImportOptions } from '../options.js';
import { FileFault, type Place, type Row } from '../rows.js';
import type { Warnings } from '../warnings.js';
import { kindOf } from '../columns/values.js';
import {
  distinct,
  extentOf,
  findHeader,
  HEADER_ROWS,
  isBlank,
  nameIn,
  repeats,
  type Header,
} from './header.js';

/** The label of a row that sums up those above it. The words are model-labelled. */
const TOTAL =
  /^((grand |sub-?)?totals?|total général|totale|totaal|(gesamt)?summe|gesamt(ergebnis)?|итого|всего|[合总總小][计計]|総計|합계)\s?[:：]?$/i;
/** A number, perhaps with its unit: "78.5", "6 answers". */
const FIGURE = /^(\P{L}+|\d[\d.,]* ?\p{L}+)$/u;
/** A report ends in no more lines about itself than this. */
const MOST_FOOTNOTES = 20;

function isTotal(values: unknown[]): boolean {
  const first = values.findIndex(nameIn);
  if (!TOTAL.test(nameIn(values[first]))) return false;
  const figures = values.slice(first + 1).filter(kindOf);
  return figures.length > 0 && figures.every((value) => FIGURE.test(nameIn(value)));
}

/** A row whose length shows that a field was broken in two, or that two were run together. */
export function misshapen({ columns, values, place }: Row): FileFault {
  return new FileFault(
    `the row has ${values.length} field(s), but the header has ${columns.length}. ` +
      'Name every column, and put quotation marks around a field that holds a separator or a line break.',
    place,
  );
}

/** Takes a table's rows one by one, and passes on those that hold data. */
export class Table {
  private index = 0;
  /** The header's rows, which come again wherever files were pasted together. */
  private readonly headings: unknown[][];
  /** Lone first cells since an empty row. They are notes under the table, unless it goes on after them. */
  private footnotes?: Row[];
  /** Whether a row of data may have only its first cell, and so look like a note. */
  private hasLoneCells = false;

  constructor(
    private readonly header: Header,
    firstRows: unknown[][],
    options: ImportOptions,
    private readonly warnings: Warnings,
  ) {
    const { columns, start, end } = header;
    this.headings = options.header ? [columns] : firstRows.slice(start, end);
    const above = firstRows.slice(0, start).filter((cells) => !isBlank(cells));
    if (above.length > 0) {
      const first = quote(above[0].map(nameIn).join(' ').trim());
      warnings.add(`left out ${above.length} row(s) above the header, from ${first}.`);
    }
    if (header.isDoubtful) {
      const remedy = `If it is a document, name the columns with ${setting('header', 'NAME,NAME')}.`;
      warnings.add(`took the row ${quote(columns.join(', '))} for the header. ${remedy}`);
    }
    if (start === end && !options.header && columns.length > 0) {
      warnings.add(
        `found no header, so the first row is a document too. Name the columns with ${setting('header', 'NAME,NAME')}; ` +
          `or, if the first row is the header, name its text with ${setting('textColumn', 'NAME')}.`,
      );
    }
  }

  /** The rows that are now known to hold data. */
  add(values: unknown[], place: Place): Row[] {
    const { columns, start, end } = this.header;
    const index = this.index++;
    if (index > start && index < end) return this.leaveOut('that continue the header', place);
    if (index < end) return [];
    if (isBlank(values)) {
      if (index > end && columns.length > 1 && !this.hasLoneCells) this.footnotes ??= [];
      return [];
    }
    if (this.headings.some((heading) => repeats(values, heading)))
      return this.leaveOut('that repeat the header', place);
    if (isTotal(values)) return this.leaveOut('of totals', place);
    const row = { place, columns, values };
    const extent = extentOf(values);
    if (extent > columns.length) throw misshapen(row);

    const held = this.footnotes ?? [];
    held.push(row);
    if (this.footnotes && extent === 1 && held.length <= MOST_FOOTNOTES) return [];
    this.footnotes = undefined;
    this.hasLoneCells ||= extent === 1 || held.length > 1;
    return held;
  }

  /** Call this after the last row. */
  finish(): void {
    for (const { place, values } of this.footnotes ?? []) {
      this.warnings.count('left out # note(s) under the table', place, `It reads ${quote(values[0])}.`);
    }
  }

  private leaveOut(kind: string, place: Place): Row[] {
    this.warnings.count(`left out # row(s) ${kind}`, place);
    return [];
  }
}

/** The rows of a table that is all in memory, with a cell for every column. */
export function readGrid(
  grid: unknown[][],
  placeOf: (index: number) => Place,
  options: ImportOptions,
  warnings: Warnings,
): { columns: string[]; rows: Row[] } {
  const firstRows = grid.slice(0, 2 * HEADER_ROWS);
  const header = findHeader(firstRows, options);
  // A cell cannot spill as a CSV field can, so one that stands under no name is a note to keep.
  const width = grid.reduce((most, { length }) => Math.max(most, length), header.columns.length);
  const columns = distinct(Array.from({ length: width }, (_, at) => header.columns[at]));
  const table = new Table({ ...header, columns }, firstRows, options, warnings);
  const rows = grid
    .flatMap((cells, index) => table.add(cells, placeOf(index)))
    .map((row) => ({ ...row, values: columns.map((_, at) => row.values[at] ?? null) }));
  table.finish();
  return { columns, rows };
}
