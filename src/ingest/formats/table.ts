import { quote } from '../../errors.js';
import { setting, type ImportOptions } from '../options.js';
import { FileFault, type Place, type Row } from '../rows.js';
import type { Warnings } from '../warnings.js';
import { extentOf, isBlank, nameIn, repeats, type Header } from './header.js';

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

  rowOf(values: unknown[], place: Place): Row | undefined {
    const { columns, start, end } = this.header;
    const index = this.index++;
    if (index > start && index < end)
      this.warnings.count('left out # row(s) that continue the header', place);
    if (index < end || isBlank(values)) return undefined;
    if (this.headings.some((heading) => repeats(values, heading)))
      return void this.warnings.count('left out # row(s) that repeat the header', place);
    const row = { place, columns, values };
    if (values.length > columns.length && extentOf(values) > columns.length) throw misshapen(row);
    return row;
  }
}
