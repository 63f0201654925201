import Papa from 'papaparse';

/** A list goes into JSON Lines as it is, and into CSV as one cell for each of its numbers. */
type Cell = string | number | null | undefined | readonly number[];

export interface Table {
  /** For a column of lists, also their length. In CSV its cells are headed `prefix0`, `prefix1` and so on. */
  readonly columns: readonly (string | { name: string; prefix: string; length: number })[];
  readonly pages: AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
}

/**
 * Spreadsheets run a cell that starts like this as a formula, so it gets an apostrophe in front. Papa Parse's own
 * pattern misses cells of several lines.
 */
const FORMULA = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/** Excel reads a file as UTF-8 only if it starts with this mark. */
const BYTE_ORDER_MARK = '\uFEFF';

export async function* toCsv({ columns, pages }: Table): AsyncGenerator<string> {
  // Numbers need no quoting, and a list of them prints with its commas.
  const field = (cell: Cell) =>
    typeof cell === 'string' ? Papa.unparse([[cell]], { escapeFormulae: FORMULA }) : cell;
  const line = (row: Cell[]) => `${row.map(field).join()}\r\n`;
  const header = columns.flatMap((column) =>
    typeof column === 'string' ? column : Array.from({ length: column.length }, (_, i) => column.prefix + i),
  );
  yield BYTE_ORDER_MARK + line(header);
  for await (const rows of pages) yield rows.map(line).join('');
}

export async function* toJsonLines({ columns, pages }: Table): AsyncGenerator<string> {
  const names = columns.map((column) => (typeof column === 'string' ? column : column.name));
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
