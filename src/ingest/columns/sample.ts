import type { Row } from '../rows.js';
import { eachField } from './cells.js';

/** What a table's columns hold is judged by its first rows: this many, or fewer if they reach this many characters. */
export const SAMPLE_ROWS = 1000;
export const SAMPLE_SIZE = 4_000_000;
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
