/** Pages of a corpus's documents, in any order and from either end. It finds their positions and reads no text. */
import { LatentError } from '../errors.js';
import { bisect } from '../math/ranking.js';
import { documentSteps } from './document-steps.js';
import { codeOf } from './failures.js';
import { labelBytes, numberIn, textIn } from './metadata.js';
import { badCursor, decodeCursor, encodeCursor, type Page } from './paging.js';
import { visibleIn, type Snapshot } from './snapshot.js';
import { allOf, joinSql, query, sql, type Connection, type Sql } from './sql.js';

export interface DocumentOrder {
  readonly field: 'POSITION' | 'DATE' | 'KEY' | 'TITLE';
  /** A field of the metadata, which takes the place of `field`. */
  readonly metadata?: string;
  readonly descending: boolean;
}

export interface Window {
  readonly first: number;
  readonly after?: string;
  /** If given, it takes the place of `first`. */
  readonly last?: number;
  readonly before?: string;
}

export interface DocumentList {
  readonly snapshot: Snapshot;
  /** The positions that a filter has left, in ascending order. */
  readonly only?: Int32Array;
  readonly order: DocumentOrder;
}

/** A place in an order: a position, and what is sorted by before it, as text. */
interface Place {
  readonly position: number;
  readonly values: string[];
}

/** So many characters of a long value decide its place, and go into its cursor. */
const SORTED_CHARACTERS = sql`200`;

/** What to sort by before the position. None of it is ever null. */
function sortValues({ field, metadata }: DocumentOrder): Sql[] {
  const cut = (text: Sql) => sql`left(coalesce(${text}, ''), ${SORTED_CHARACTERS})`;
  if (metadata !== undefined)
    return [sql`coalesce(${numberIn(metadata)}, '-Infinity')`, cut(textIn(metadata))];
  return {
    POSITION: [],
    DATE: [sql`coalesce(date, '-infinity')`],
    KEY: [sql`key`],
    TITLE: [cut(sql`title`)],
  }[field];
}

export async function listPositions(
  connection: Connection,
  list: DocumentList,
  { first, after, last, before }: Window,
  signal?: AbortSignal,
): Promise<Page<number>> {
  const { field, metadata, descending } = list.order;
  const name = metadata === undefined ? field : `metadata ${metadata}`;
  const [low, high] = (descending ? [before, after] : [after, before]).map((cursor) =>
    cursor === undefined ? undefined : placeOf(cursor, name, sortValues(list.order).length),
  );
  const isFromEnd = last !== undefined;
  const count = last ?? first;
  // One more than was asked for tells whether the list goes on.
  const range = { low, high, count: count + 1, isDownward: descending !== isFromEnd };
  const places = await nearest(connection, list, range, signal).catch((error: unknown) => {
    // A sort value that is no date or number is the one way to an error of the class "data exception".
    const cursor = after ?? before;
    throw cursor && !(error instanceof LatentError) && codeOf(error).startsWith('22')
      ? badCursor(cursor)
      : error;
  });
  const edges = places.slice(0, count).map(({ position, values }) => ({
    node: position,
    cursor: encodeCursor(name, position, values.join('\0')),
  }));
  const goesOn = places.length > count;
  return isFromEnd
    ? { edges: edges.reverse(), hasPreviousPage: goesOn, hasNextPage: before !== undefined }
    : { edges, hasPreviousPage: after !== undefined, hasNextPage: goesOn };
}

function placeOf(cursor: string, name: string, length: number): Place {
  const { key, value } = decodeCursor(cursor, name);
  const values = length === 0 ? [] : value.split('\0');
  if (values.length !== length) throw badCursor(cursor);
  return { position: key, values };
}

interface Range {
  /** The places between which to look, in ascending order. */
  readonly low?: Place;
  readonly high?: Place;
  readonly count: number;
  /** Whether to start from the high end. */
  readonly isDownward: boolean;
}

/** The first places of a range, from the end at which it starts. */
async function nearest(
  connection: Connection,
  { snapshot, only, order }: DocumentList,
  range: Range,
  signal?: AbortSignal,
): Promise<Place[]> {
  const { low, high, count, isDownward } = range;
  const values = sortValues(order);
  const columns = [...values, sql`position`];
  const row = (pieces: Sql[]) => sql`(${joinSql(pieces, ',')})`;
  const at = (place: Place) => row([...place.values, place.position].map((value) => sql`${value}`));
  const firstOf = (rows: Sql) =>
    query<Place>(
      connection,
      sql`SELECT position, to_json(ARRAY[${joinSql(
        values.map((value) => sql`${value}::text`),
        ',',
      )}]::text[]) AS values
          ${rows} AND ${allOf(low && sql`${row(columns)} > ${at(low)}`, high && sql`${row(columns)} < ${at(high)}`)}
          ORDER BY ${joinSql(
            columns.map((column) => (isDownward ? sql`${column} DESC` : column)),
            ',',
          )} LIMIT ${count}`,
      signal,
    );
  const all = sql`FROM documents WHERE ${visibleIn(snapshot)}`;
  if (values.length === 0) return only ? sliceOf(only, range) : firstOf(all);

  // No index has this order, so the leaders of each step meet those of the steps before it.
  let leaders: Place[] = [];
  for await (const { rows } of documentSteps(connection, snapshot, { only, bytes: labelBytes, signal })) {
    const rivals = await firstOf(rows);
    const positions = [...leaders, ...rivals].map(({ position }) => position);
    leaders = leaders.length === 0 ? rivals : await firstOf(sql`${all} AND position = ANY(${positions})`);
  }
  return leaders;
}

function sliceOf(positions: Int32Array, { low, high, count, isDownward }: Range): Place[] {
  const start = low ? bisect(0, positions.length, (i) => positions[i] <= low.position) : 0;
  const end = high ? bisect(start, positions.length, (i) => positions[i] < high.position) : positions.length;
  const between = positions.subarray(start, end);
  const taken = isDownward ? between.slice(-count).reverse() : between.subarray(0, count);
  return Array.from(taken, (position) => ({ position, values: [] }));
}
