import { quote } from '../../errors.js';
import { FIELDS, findColumns, hasText, missingColumn } from '../columns.js';
import { setting, type ImportOptions } from '../options.js';
import { FileFault, type Place, type Row } from '../rows.js';

/** The header is looked for in this many rows. */
export const HEADER_ROWS = 50;

export interface Header {
  /** The header's position among the rows, or -1 where the user supplied it. */
  index: number;
  columns: string[];
  /** How many of a document's fields it names. */
  fields: number;
  /** A row must be at least this long to hold its text. */
  shortest: number;
}

const isEmpty = (cell: unknown) => cell === null || (typeof cell === 'string' && !cell.trim());
export const isBlank = (cells: unknown[]) => cells.every(isEmpty);
const namesIn = (cells: unknown[]) => cells.map((cell) => String(cell ?? '').trim());

/** Gives every column a name of its own, so that none overwrites another in the metadata. */
function distinct(names: string[]): string[] {
  const seen = new Set<string>();
  return names.map((name, index) => {
    const unique = name && !seen.has(name) ? name : `${name || 'column'} ${index + 1}`;
    seen.add(unique);
    return unique;
  });
}

function asHeader(cells: unknown[], index: number, options: ImportOptions): Header | undefined {
  const names = namesIn(cells);
  const columns = distinct(names.slice(0, names.findLastIndex(Boolean) + 1));
  const layout = findColumns(columns, options);
  const fields = FIELDS.filter((field) => layout[field].length > 0).length;
  // A cell such as "great content" is a document's text, unless it is in the first row or among other usual names.
  const mostWords = index <= 0 || fields > 1 ? 3 : 1;
  const isProse = (at: number) => !options.textColumn && columns[at].split(/[\s,;|]/).length > mostWords;
  if (!hasText(layout, options) || layout.text.some(isProse)) return undefined;
  return { index, columns, fields, shortest: Math.max(...layout.text, ...layout.title) + 1 };
}

/** Of a table's first rows, the one that names most fields. Titles and notes may stand above it. */
export function findHeader(rows: unknown[][], options: ImportOptions): Header | undefined {
  if (options.header) return asHeader(options.header.split(','), -1, options);
  let best: Header | undefined;
  for (const [index, cells] of rows.slice(0, HEADER_ROWS).entries()) {
    const header = asHeader(cells, index, options);
    // A title such as "Sample text" could pass for the header of a table with one column.
    const mayBeTitle = best?.columns.length === 1 && !/^(text|body|content)$/i.test(best.columns[0]);
    const outdoesTitle = mayBeTitle && header && header.columns.length > 1;
    if (header && (header.fields > (best?.fields ?? 0) || outdoesTitle)) best = header;
  }
  // A row of data may hold a word such as "comment". It is no header if whole rows run on into it from above.
  if (best?.fields !== 1 || options.textColumn) return best;
  const above = rows.slice(0, best.index);
  const widths = above
    .slice(above.findLastIndex(isBlank) + 1)
    .map((cells) => namesIn(cells).filter(Boolean).length);
  return Math.max(...widths) >= Math.max(2, best.columns.length) ? undefined : best;
}

/** Says what is wrong with a table that has no usable header, judging by its first full row. */
export function headerFault(rows: unknown[][], options: ImportOptions, placeOf: (index: number) => Place) {
  const names = rows.slice(0, HEADER_ROWS).map((cells) => namesIn(cells).filter(Boolean));
  const widths = names.map(({ length }) => length);
  const index = widths.findIndex((width) => 2 * width > Math.max(...widths));
  const columns = options.header?.split(',') ?? names[index] ?? [];
  const remedy = options.header ? '' : ` If there is no header, give one: ${setting('header', 'id,text')}.`;
  return new FileFault(
    missingColumn('text', columns, options) + remedy,
    placeOf(Math.max(index, 0)),
    'BAD_FILE',
    columns,
  );
}

export function ignoredAbove({ index }: Header, rows: unknown[][]): string[] {
  const above = rows.slice(0, Math.max(index, 0)).filter((cells) => !isBlank(cells));
  if (above.length === 0) return [];
  return [
    `left out ${above.length} row(s) above the header, from ${quote(namesIn(above[0]).join(' ').trim())}.`,
  ];
}

export function tableRow({ columns, shortest }: Header, values: unknown[], place: Place): Row {
  if (
    values.length < shortest ||
    (values.length > columns.length && !isBlank(values.slice(columns.length)))
  ) {
    throw new FileFault(
      `the row has ${values.length} field(s), but the header has ${columns.length}. ` +
        'Name every column, and put quotation marks around a field that holds a separator or a line break.',
      place,
    );
  }
  return { place, columns, values };
}
