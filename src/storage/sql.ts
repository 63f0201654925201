import pLimit, { type LimitFunction } from 'p-limit';
import type { QueryResultRow } from 'pg';

/** A piece of SQL. Values in it are sent as parameters, and other pieces are spliced in. */
export class Sql {
  constructor(
    private readonly strings: readonly string[],
    private readonly values: readonly unknown[] = [],
  ) {}

  /** The text, with placeholders that go on from `parameters`, to which its values are appended. */
  render(parameters: unknown[]): string {
    return this.values.reduce<string>((text, value, i) => {
      const placed = value instanceof Sql ? value.render(parameters) : `$${parameters.push(value)}`;
      return text + placed + this.strings[i + 1];
    }, this.strings[0]);
  }
}

export const sql = (strings: TemplateStringsArray, ...values: unknown[]): Sql => new Sql(strings, values);

export function joinSql(pieces: readonly Sql[], separator: string): Sql {
  return new Sql(['', ...pieces.map((_, i) => (i + 1 < pieces.length ? ` ${separator} ` : ''))], pieces);
}

/** The conditions that are given, all together. */
export function allOf(...conditions: (Sql | false | null | undefined | '')[]): Sql {
  return joinSql([sql`TRUE`, ...conditions.filter((condition) => condition instanceof Sql)], 'AND');
}

/** A pool, or one connection of it. */
export interface Connection {
  query(text: string, values: unknown[]): Promise<{ rows: QueryResultRow[] }>;
}

const turns = new WeakMap<AbortSignal, LimitFunction>();

/**
 * Statements that are given a request's `signal` run one at a time, and not at all once it is aborted. So however
 * many a request has waiting, another request's statement waits for only one of them.
 */
export async function query<Row = Record<string, unknown>>(
  connection: Connection,
  statement: Sql,
  signal?: AbortSignal,
): Promise<Row[]> {
  async function run() {
    signal?.throwIfAborted();
    const parameters: unknown[] = [];
    return (await connection.query(statement.render(parameters), parameters)).rows as Row[];
  }
  if (!signal) return run();
  if (!turns.has(signal)) turns.set(signal, pLimit(1));
  return turns.get(signal)!(run);
}

export interface BulkChange {
  readonly table: Sql;
  /** The assignments of an UPDATE, which must make `where` false. Without them the rows are deleted. */
  readonly set?: Sql;
  readonly where: Sql;
  /** How many rows one statement changes. */
  readonly rows?: number;
  /** About how many bytes changing a row touches, where rows may be large. */
  readonly bytes?: Sql;
}

/** A statement of either size holds the embedded database for some tens of milliseconds. */
const BULK_ROWS = 2000;
const BULK_BYTES = 8 * 2 ** 20;

/** Changes many rows in statements short enough to leave the database to others. Returns their number. */
export async function inBatches(connection: Connection, change: BulkChange): Promise<number> {
  const { table, set, where, rows = BULK_ROWS, bytes = sql`0` } = change;
  const verb = set ? sql`UPDATE ${table} SET ${set}` : sql`DELETE FROM ${table}`;
  for (let total = 0; ;) {
    const [{ changed, more }] = await query<{ changed: number; more: boolean }>(
      connection,
      sql`WITH next AS (
            SELECT ctid, sum(${bytes}) OVER (ROWS UNBOUNDED PRECEDING) - ${bytes} < ${BULK_BYTES} AS fits
            FROM ${table} WHERE ${where} LIMIT ${rows}),
          changed AS (${verb} WHERE ctid = ANY(ARRAY(SELECT ctid FROM next WHERE fits)) RETURNING 1)
          SELECT (SELECT count(*)::integer FROM changed) AS changed,
            (SELECT count(*) = ${rows} OR bool_or(NOT fits) FROM next) AS more`,
    );
    total += changed;
    if (!more) return total;
  }
}
