import type { EntityTarget, ObjectLiteral } from 'typeorm';
import { LatentError, quote } from '../errors.js';
import type { Database } from './database.js';
import { codeOf } from './failures.js';
import { allOf, joinSql, sql, type Sql } from './sql.js';

/** An ordered list of entities, as SQL. */
export interface Listing<Entity extends ObjectLiteral> {
  readonly entity: new () => Entity;
  readonly table: Sql;
  readonly where: Sql;
  /** A unique integer column, which orders the list after `sort`. */
  readonly key: Sql;
  /** What to order by first. It is never null, and its `name` goes into cursors. */
  readonly sort?: { readonly name: string; readonly value: Sql };
  readonly descending?: boolean;
  /** The length of the list, where it is known without counting. */
  readonly size?: number;
}

export interface PageRequest {
  readonly first: number;
  readonly after?: string;
}

export interface Page<Item> {
  readonly edges: { node: Item; cursor: string }[];
  readonly hasNextPage: boolean;
}

export const encodeCursor = (...parts: (string | number)[]): string =>
  Buffer.from(JSON.stringify(parts)).toString('base64url');

/** The position and the sort value in a cursor of the ordering `name`. */
export function decodeCursor(cursor: string, name: string): { key: number; value: string } {
  try {
    const [order, key, value = ''] = JSON.parse(Buffer.from(cursor, 'base64url').toString()) as unknown[];
    if (
      order === name &&
      typeof key === 'number' &&
      key === (key | 0) &&
      key >= 0 &&
      typeof value === 'string'
    )
      return { key, value };
  } catch {
    // Reported below, like any other cursor that is not ours.
  }
  throw badCursor(cursor);
}

export const badCursor = (cursor?: string) =>
  new LatentError('BAD_INPUT', `${quote(cursor)} is not a cursor of this list in this order.`);

/** The statement for one page. It reads one row more than asked for, to learn whether another page follows. */
export function pageStatement(
  { table, where, key, sort, descending }: Listing<ObjectLiteral>,
  { first, after }: PageRequest,
): Sql {
  const cursor = after === undefined ? undefined : decodeCursor(after, sort?.name ?? '');
  const [direction, beyond] = descending ? [sql`DESC`, sql`<`] : [sql`ASC`, sql`>`];
  const order = joinSql(
    [...(sort ? [sort.value] : []), key].map((value) => sql`${value} ${direction}`),
    ',',
  );
  const rest =
    cursor &&
    (sort
      ? sql`(${sort.value}, ${key}) ${beyond} (${cursor.value}, ${cursor.key})`
      : sql`${key} ${beyond} ${cursor.key}`);
  return sql`
    SELECT *, row_number() OVER (ORDER BY ${order}) AS page_rank, ${key} AS page_key, ${sort?.value ?? sql`''`}::text AS page_value
    FROM (SELECT * FROM ${table} WHERE ${allOf(where, rest)} ORDER BY ${order} LIMIT ${first + 1}) AS page`;
}

type WantedPage<Entity extends ObjectLiteral> = PageRequest & { listing: Listing<Entity>; statement: Sql };

/** The time to plan a union grows faster than its length. */
const PAGES_PER_STATEMENT = 100;

/** Fetches pages of many lists of one table together. One that is asked for several times is read once. */
export async function fetchPages<Entity extends ObjectLiteral>(
  database: Database,
  entity: EntityTarget<Entity>,
  requests: readonly WantedPage<Entity>[],
): Promise<Page<Entity>[]> {
  const keys = requests.map(({ statement }) => {
    const parameters: unknown[] = [];
    return statement.render(parameters) + JSON.stringify(parameters);
  });
  const unread = [...new Map(keys.map((key, i) => [key, requests[i]]))];
  const pages = new Map<string, Page<Entity>>();
  while (unread.length > 0) {
    const batch = unread.splice(0, PAGES_PER_STATEMENT);
    const fetched = await fetchUnion(
      database,
      entity,
      batch.map(([, request]) => request),
    );
    batch.forEach(([key], i) => pages.set(key, fetched[i]));
  }
  return keys.map((key) => pages.get(key)!);
}

async function fetchUnion<Entity extends ObjectLiteral>(
  database: Database,
  entity: EntityTarget<Entity>,
  requests: readonly WantedPage<Entity>[],
): Promise<Page<Entity>[]> {
  const parts = requests.map(
    ({ statement }, i) => sql`SELECT *, ${i}::integer AS page_number FROM (${statement}) AS page`,
  );
  const rows = await database
    .query(sql`${joinSql(parts, 'UNION ALL')} ORDER BY page_number, page_rank`)
    .catch((error: unknown) => {
      // A cursor's sort value that is not a valid date is the one way to an error of this class.
      throw /^2200[789]$/.test(codeOf(error)) ? badCursor(requests.find(({ after }) => after)?.after) : error;
    });
  const edges = requests.map((): Page<Entity>['edges'] => []);
  for (const row of rows) {
    const number = row.page_number as number;
    const cursor = encodeCursor(
      requests[number].listing.sort?.name ?? '',
      row.page_key as number,
      row.page_value as string,
    );
    edges[number].push({ node: database.hydrate(entity, row), cursor });
  }
  return requests.map(({ first }, i) => ({
    edges: edges[i].slice(0, first),
    hasNextPage: edges[i].length > first,
  }));
}

/** Counts many lists in one statement. */
export async function fetchSizes(
  database: Database,
  listings: readonly Listing<ObjectLiteral>[],
): Promise<number[]> {
  const counts = listings.map(
    ({ table, where }) => sql`(SELECT count(*)::integer FROM ${table} WHERE ${where})`,
  );
  const [{ sizes }] = await database.query<{ sizes: number[] }>(
    sql`SELECT ARRAY[${joinSql(counts, ',')}] AS sizes`,
  );
  return sizes;
}
