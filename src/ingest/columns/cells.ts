/** Finding a value in a row by the name of its column. A field nested in JSON has a dotted name: "user.name". */
import { isRecord, type Row } from '../rows.js';
import { plain } from './names.js';

/** Deep enough for the comments of YouTube's API, at "snippet.topLevelComment.snippet.textOriginal". */
const DEEPEST_FIELD = 5;
/** A survey's question, as a column's name, may hold this many. */
const MOST_COMMAS = 12;

export interface Cell {
  name: string;
  position: number;
  /** The way down from the column's value to a nested field. */
  path: string[];
}

/** The one of `names` that `wanted` means: itself, or else one that is spelt much the same. */
export const matchName = (wanted: string, names: string[]): string | undefined =>
  names.includes(wanted) ? wanted : names.find((name) => plain(name) === plain(wanted));

/** The names in a list separated by commas. Those among `known` may hold commas themselves. */
export function splitNames(list: string, known: string[]): string[] {
  const spellings = new Map(known.toReversed().map((name) => [plain(name), name]));
  const parts = list.split(',');
  const names: string[] = [];
  while (parts.length > 0) {
    const matches = parts.slice(0, MOST_COMMAS + 1).map((_, last) => {
      const wanted = parts.slice(0, last + 1).join(',');
      return known.includes(wanted) ? wanted : spellings.get(plain(wanted));
    });
    const last = matches.findLastIndex((name) => name !== undefined);
    names.push(matches[last] ?? parts[0].trim());
    parts.splice(0, Math.max(last, 0) + 1);
  }
  return names;
}

export function locate(name: string, columns: string[]): Cell | undefined {
  const column = matchName(name, columns);
  if (column !== undefined) return { name: column, position: columns.indexOf(column), path: [] };
  const [outermost, ...path] = name.split('.');
  const position = columns.indexOf(outermost);
  return position < 0 ? undefined : { name, position, path };
}

export function valueAt({ values }: Row, { position, path }: Cell): unknown {
  let value = values[position];
  for (const step of path) value = isRecord(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  return value;
}

/** A copy of a nested value that lacks the field at `path`, or nothing if it had no other. */
export function without(value: unknown, [step, ...rest]: string[]): unknown {
  if (!isRecord(value) || !Object.hasOwn(value, step)) return value;
  const { [step]: inner, ...others } = value;
  const left = rest.length > 0 ? without(inner, rest) : undefined;
  if (left !== undefined) others[step] = left;
  return Object.keys(others).length > 0 ? others : undefined;
}

/** The text that a value stands for, or nothing if it is a list or an object of some other kind. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  if (Array.isArray(value)) {
    if (value.every((item) => typeof item === 'string')) return value.join('\n');
    // Chat programs cut a message into pieces where its formatting changes.
    const pieces: unknown[] = value.map((item) => (isRecord(item) && 'type' in item ? item.text : item));
    return pieces.every((piece) => typeof piece === 'string') ? pieces.join('') : undefined;
  }
  // WordPress's API wraps text as `rendered`, and MongoDB wraps ids, dates and long numbers.
  const { rendered, $oid, $date, $numberLong } = value as Record<string, unknown>;
  const wrapped = rendered ?? $oid ?? $date ?? $numberLong;
  return wrapped === undefined ? undefined : textOf(wrapped);
}

/** Calls `visit` with every column of a row, and in place of one that holds an object with the fields inside it. */
export function eachField({ columns, values }: Row, visit: (name: string, value: unknown) => void): void {
  const descend = (name: string, value: unknown, depth: number) => {
    if (!isRecord(value) || depth === DEEPEST_FIELD || textOf(value) !== undefined) return visit(name, value);
    for (const [step, inner] of Object.entries(value)) descend(`${name}.${step}`, inner, depth + 1);
  };
  columns.forEach((name, position) => descend(name, values[position], 1));
}
