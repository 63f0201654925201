import { LatentError, type ErrorCode } from '../errors.js';

/** A line number, or a phrase such as `sheet "Posts", row 4`. */
export type Place = number | string;

export const placeName = (place: Place) => (typeof place === 'number' ? `line ${place}` : place);

export const originOf = (file: string, place?: Place) => (place ? `${file}, ${placeName(place)}` : file);

/** What every format is read into: named values that are not yet a document. */
export interface Row {
  /** Absent where the row is the whole file. */
  place?: Place;
  /** Rows of one table share this array, so that their columns are matched once. */
  columns: string[];
  values: unknown[];
  sheet?: string;
}

export interface SheetSummary {
  name: string;
  hidden: boolean;
  /** Whether its rows are imported. */
  used: boolean;
  columns: string[];
}

/** The rows of a file that was parsed in one piece, and what the user should know of the rest. */
export interface ParsedFile<Rows = Row[]> {
  rows: Rows;
  warnings: string[];
  sheets?: SheetSummary[];
}

export function rowFrom(fields: object, place?: Place): Row {
  return { place, columns: Object.keys(fields), values: Object.values(fields) };
}

/** A fault in a file. Readers know the place, and `inFile` adds the file's name. */
export class FileFault extends Error {
  constructor(
    message: string,
    public place?: Place,
    readonly code: ErrorCode = 'BAD_FILE',
    /** Where the text was not found, the columns to choose it from. */
    readonly columns?: string[],
  ) {
    super(message);
  }

  inFile(name: string): LatentError {
    return new LatentError(this.code, `${originOf(name, this.place)}: ${this.message}`, { cause: this });
  }
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** About how many characters a value takes as JSON. One that is nested too deep to be stored counts only in part. */
export function sizeOf(value: unknown, depth = 0): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null || depth > 64) return 8;
  let size = 0;
  if (Array.isArray(value)) for (const item of value) size += 1 + sizeOf(item, depth + 1);
  else
    for (const name in value)
      size += name.length + sizeOf((value as Record<string, unknown>)[name], depth + 1);
  return size;
}
