import { sizeOf, type Row } from '../rows.js';
import { eachField } from './cells.js';

/** What a table's columns hold is judged by its first rows: this many, or fewer if they are long or wide. */
const SAMPLE_ROWS = 1000;
/** In characters, of which each cell counts at least `CELL_COST`. Judging that much takes tens of milliseconds. */
const SAMPLE_SIZE = 1_500_000;
const CELL_COST = 40;
/** Objects keyed by ids have no end of fields. */
const MOST_COLUMNS = 2000;

export interface Sample {
  rowCount: number;
  /** The values in each column that are not empty. */
  columns: Map<string, unknown[]>;
  /** For a nested field, the name of the object that holds it, with its dot. */
  parents: Map<string, string>;
}

export const isAbsent = (value: unknown) => value === undefined || value === null || value === '';

/** Collects the first rows of a table. */
export class FirstRows {
  readonly rows: Row[] = [];
  private size = 0;

  /** Tells whether there are now enough. */
  add(row: Row): boolean {
    this.size += sizeOf(row.values) + CELL_COST * row.values.length;
    return this.rows.push(row) === SAMPLE_ROWS || this.size > SAMPLE_SIZE;
  }
}

/** Whether a row of several columns fills only one. Such a row is often a note under the table, or a heading in it. */
export const isLone = ({ values }: Row) =>
  values.length > 2 && values.filter((value) => !isAbsent(value)).length === 1;

export function sampleOf(rows: Row[]): Sample {
  const columns = new Map<string, unknown[]>();
  const parents = new Map<string, string>();
  for (const row of rows) {
    eachField(row, (name, value) => {
      if (!columns.has(name) && columns.size < MOST_COLUMNS) {
        columns.set(name, []);
        if (!row.columns.includes(name)) parents.set(name, name.slice(0, name.lastIndexOf('.') + 1));
      }
      if (!isAbsent(typeof value === 'string' ? value.trim() : value)) columns.get(name)?.push(value);
    });
  }
  return { rowCount: rows.length, columns, parents };
}
