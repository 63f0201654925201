import { attempt } from '../../attempt.js';
import type { ImportOptions } from '../options.js';
import { isRecord, type Row } from '../rows.js';
import { locate, without, type Cell } from './cells.js';
import { byField, FIELDS, usualColumns, type Field } from './names.js';
import type { Plan } from './plan.js';
import { isAbsent, type Sample } from './sample.js';
import type { Typing } from './values.js';

/** A plan, worked out for rows with certain columns. */
export interface Layout {
  cells: Record<Field, Cell[]>;
  /** `taken` has the paths of the nested fields that went to a document's own fields. */
  metadata: { name: string; position: number; typing: Typing; taken: string[][] }[];
}

const holdsObjects = (name: string, { parents }: Sample) =>
  [...parents.values()].some((parent) => parent.startsWith(`${name}.`));

export function layoutOf(
  columns: string[],
  plan: Plan,
  options: ImportOptions,
  sample: Sample,
  typingOf: (name: string) => Typing,
): Layout {
  const cellsOf = (names: string[]) =>
    names.map((name) => locate(name, columns)).filter((cell) => cell !== undefined);
  const cells = byField((field) => cellsOf(plan.columns[field]));
  const isTaken = (name: string) => FIELDS.some((field) => cells[field].some((cell) => cell.name === name));
  // A record that lacks the planned column may have one of a usual name in its place.
  const usual = usualColumns(columns);
  for (const field of FIELDS.filter((field) => cells[field].length === 0 && !options[`${field}Column`])) {
    const mayHold = (name: string) => field === 'text' || field === 'tags' || !holdsObjects(name, sample);
    cells[field] = cellsOf(usual(field).filter((name) => !isTaken(name) && mayHold(name))).slice(0, 1);
  }

  const moved = FIELDS.filter((field) => field !== 'date' || !plan.isDateGuessed).flatMap(
    (field) => cells[field],
  );
  const metadata = columns.flatMap((name, position) => {
    const taken = moved.filter((cell) => cell.position === position).map(({ path }) => path);
    return taken.some((path) => path.length === 0) ? [] : { name, position, typing: typingOf(name), taken };
  });
  return { cells, metadata };
}

/** A column called "metadata" that holds an object, as in an export, is the metadata itself. */
function membersOf(value: unknown): Record<string, unknown> | undefined {
  const parsed: unknown = typeof value === 'string' ? attempt(() => JSON.parse(value)) : value;
  return isRecord(parsed) ? parsed : undefined;
}

export function metadataOf({ values }: Row, layout: Layout): Record<string, unknown> {
  const metadata: Record<string, unknown> = {};
  for (const { name, position, typing, taken } of layout.metadata) {
    const value = typing(taken.reduce(without, values[position]));
    const members = name === 'metadata' && membersOf(value);
    if (members) Object.assign(metadata, members);
    else if (!isAbsent(value)) metadata[name] = value;
  }
  return metadata;
}
