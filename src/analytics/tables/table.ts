import Papa from 'papaparse';

/** A list goes into JSON Lines as it is. In CSV, numbers take a cell each, and texts share one. */
export type Cell =
  string | number | boolean | Date | null | undefined | readonly number[] | readonly string[];

export interface Table {
  /** For a column of lists of numbers, also their length. In CSV its cells are headed `prefix0`, `prefix1` and so on. */
  readonly columns: readonly (string | { name: string } | { name: string; prefix: string; length: number })[];
  readonly pages: AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
}

/** A float has single precision, a number double, and a list holds texts. */
export type ColumnType = 'text' | 'integer' | 'float' | 'number' | 'boolean' | 'date' | 'list';

/** A table whose size and types are known beforehand, as the binary formats need them. */
export interface TidyTable extends Table {
  readonly columns: readonly { name: string; type: ColumnType }[];
  readonly rows: number;
}

/** A page of about this many cells is written in a few milliseconds. */
export const PAGE_CELLS = 8192;

/** Items are parted by semicolons, or written as JSON if one of them has a semicolon itself. */
export const textOfList = (items: readonly unknown[]): string =>
  items.some((item) => String(item).includes(';')) ? JSON.stringify(items) : items.join('; ');

const nameOf = (column: Table['columns'][number]) => (typeof column === 'string' ? column : column.name);

/**
 * Spreadsheets run a cell that starts like this as a formula, so it gets an apostrophe in front. Papa Parse's own
 * pattern misses cells of several lines.
 */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Excel reads a file as UTF-8 only if it starts with this mark. */
const BYTE_ORDER_MARK = '\uFEFF';

export async function* toCsv({ columns, pages }: Table): AsyncGenerator<string> {
  const field = (cell: Cell): unknown => {
    if (typeof cell === 'string') return Papa.unparse([[cell]], { escapeFormulae: FORMULA });
    if (cell instanceof Date) return cell.toISOString();
    // Numbers need no quoting, and a list of them prints with its commas.
    return Array.isArray(cell) && typeof cell[0] === 'string' ? field(textOfList(cell)) : cell;
  };
  const line = (row: Cell[]) => `${row.map(field).join()}\r\n`;
  const header = columns.flatMap((column) =>
    typeof column === 'object' && 'prefix' in column
      ? Array.from({ length: column.length }, (_, i) => column.prefix + i)
      : nameOf(column),
  );
  yield BYTE_ORDER_MARK + line(header);
  for await (const rows of pages) yield rows.map(line).join('');
}

export async function* toJsonLines({ columns, pages }: Table): AsyncGenerator<string> {
  const names = columns.map(nameOf);
  const line = (row: Cell[]) =>
    JSON.stringify(Object.fromEntries(names.map((name, i) => [name, row[i] ?? null])));
  for await (const rows of pages) yield rows.map((row) => `${line(row)}\n`).join('');
}

/** The powers of ten that a double holds exactly. */
const POWERS = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

/** Nine digits are enough to get a 32-bit float back exactly, and half as many as JavaScript would print. */
export function float32(value: number): number {
  const scale = POWERS[8 - Math.floor(Math.log10(Math.abs(value)))];
  return scale ? Math.round(value * scale) / scale : Number(value.toPrecision(9));
}
