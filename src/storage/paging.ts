import type { EntityTarget, ObjectLiteral } from 'typeorm';
import { attempt } from '../attempt.js';
import { LatentError, quote } from '../errors.js';
import type { Database } from './database.js';
import { allOf, joinSql, sql, type Sql } from './sql.js';

/** An ordered list of entities, as SQL. */
export interface Listing<Entity extends ObjectLiteral> {
  readonly entity: new () => Entity;
  readonly table: Sql;
  readonly where: Sql;
  /** A unique integer column, which orders the list. */
  readonly key: Sql;

  readonly descending?: boolean;
}

export interface PageRequest {
  readonly first: number;
  readonly after?: string;
}

export interface Page<Item> {
  readonly edges: { node: Item; cursor: string }[];
  readonly hasNextPage: boolean;
  /** By default, whether the page was asked for with a cursor. */
  readonly hasPreviousPage?: boolean;
}

export const encodeCursor = (...parts: (string | number)[]): string =>
  Buffer.from(JSON.stringify(parts)).toString('base64url');

/** The position and the sort value in a cursor of the ordering `name`. */
export function decodeCursor(cursor: string, name: string): { key: number; value: string } {
  const parts: unknown = attempt(() => JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  const [order, key, value = '']: unknown[] = Array.isArray(parts) ? parts : [];
  const isPlace = typeof key === 'number' && key === (key | 0) && key >= 0;
  if (order === name && isPlace && typeof value === 'string') return { key, value };
  throw badCursor(cursor);
}

export const badCursor = (cursor?: string) =>
  new LatentError('BAD_INPUT', `${quote(cursor)} is not a cursor of this list in this order.`);

/** The statement for one page. It reads one row more than asked for, to learn whether another page follows. */
export function pageStatement(
  { table, where, key, descending }: Listing<ObjectLiteral>,
  { first, after }: PageRequest,
): Sql {
  const order = descending ? sql`${key} DESC` : key;
  const rest =
    after !== undefined && sql`${key} ${descending ? sql`<` : sql`>`} ${decodeCursor(after, '').key}`;
  return sql`
    SELECT *, row_number() OVER (ORDER BY ${order}) AS page_rank, ${key} AS page_key
    FROM (SELECT * FROM ${table} WHERE ${allOf(where, rest)} ORDER BY ${order} LIMIT ${first + 1}) AS page`;
}

type WantedPage = { readonly first: number; readonly statement: Sql };

/** The time to plan a union grows faster than its length. */
const PAGES_PER_STATEMENT = 100;

/** Fetches pages of many lists of one table together. One that is asked for several times is read once. */
export async function fetchPages<Entity extends ObjectLiteral>(
  database: Database,
  entity: EntityTarget<Entity>,
  requests: readonly WantedPage[],
): Promise<Page<Entity>[]> {
  const keys = requests.map(({ statement }) => {
    const parameters: unknown[] = [];
    return statement.render(parameters) + JSON.stringify(parameters);
  });
  const unread = [...new Map(keys.map((key, i) => [key, requests[i]]))];
  const pages = new Map<string, Page<Entity>>();
  while (unread.length > 0) {
    const batch = unread.splice(0, PAGES_PER_STATEMENT);
    const parts = batch.map(
      ([, { statement }], i) => sql`SELECT *, ${i}::integer AS page_number FROM (${statement}) AS page`,
    );
    const edges = batch.map((): Page<Entity>['edges'] => []);
    for (const row of await database.query(
      sql`${joinSql(parts, 'UNION ALL')} ORDER BY page_number, page_rank`,
    )) {
      const cursor = encodeCursor('', row.page_key as number, '');
      edges[row.page_number as number].push({ node: database.hydrate(entity, row), cursor });
    }
    batch.forEach(([key, { first }], i) =>
      pages.set(key, { edges: edges[i].slice(0, first), hasNextPage: edges[i].length > first }),
    );
  }
  return keys.map((key) => pages.get(key)!);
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
