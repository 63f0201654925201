/** Rows to JSON and back. The database does both, so no number, time or order of keys changes on the way. */
import { joinSql, query, sql, Sql, type Connection } from './sql.js';

/** A page of this size holds the embedded database for some tens of milliseconds. */
const PAGE_ROWS = 2000;
const PAGE_BYTES = 1_000_000;

export interface Column {
  readonly name: Sql;
  readonly type: Sql;
  /** A json value travels as a string. Parsed, one that holds \u0000 would be refused. */
  readonly isJson: boolean;
}

export async function columnsOf(connection: Connection, table: string): Promise<Column[]> {
  const columns = await query<{ name: string; type: string }>(
    connection,
    sql`SELECT quote_ident(attname) AS name, format_type(atttypid, atttypmod) AS type FROM pg_attribute
        WHERE attrelid = ${table}::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
  );
  return columns.map(({ name, type }) => ({
    name: new Sql([name]),
    type: new Sql([type]),
    isJson: type === 'json',
  }));
}

const list = (columns: readonly Column[], piece: (column: Column) => Sql) => joinSql(columns.map(piece), ',');

export interface DumpedRows {
  /** A query for whole rows of the table. */
  readonly rows: Sql;
  /** Columns that tell the rows apart, in the order of an index. */
  readonly key: Sql;
  /** About how many bytes a row has. */
  readonly bytes: Sql;
}

/** The selected rows as JSON arrays, each the answer of one short statement. */
export async function* dumpRows(
  connection: Connection,
  columns: readonly Column[],
  { rows, key, bytes }: DumpedRows,
): AsyncGenerator<string> {
  const fields = list(columns, ({ name, isJson }) => (isJson ? sql`${name}::text` : name));
  let rest = sql`TRUE`;
  let limit = PAGE_ROWS;
  for (;;) {
    const [page] = await query<{ json: string | null; count: number; last: unknown[] }>(
      connection,
      sql`WITH page AS (
            SELECT ${fields} FROM (
              SELECT *, sum(${bytes}) OVER (ORDER BY ${key}) - ${bytes} AS start
              FROM (SELECT * FROM (${rows}) AS selected WHERE ${rest} ORDER BY ${key} LIMIT ${limit}) AS next) AS sized
            WHERE start < ${PAGE_BYTES})
          SELECT '[' || string_agg(row_to_json(page)::text, ',' ORDER BY ${key}) || ']' AS json, count(*)::integer,
            (SELECT json_build_array(${key}) FROM page ORDER BY (${key}) DESC LIMIT 1) AS last
          FROM page`,
    );
    if (page.json === null) return;
    yield page.json;
    const last = page.last.map((value) => sql`${value}`);
    rest = sql`(${key}) > (${joinSql(last, ',')})`;
    limit = Math.min(PAGE_ROWS, 2 * page.count);
  }
}

/** The statement that stores a page from `dumpRows`. */
export function loadRows(table: string, columns: readonly Column[], json: string): Sql {
  return sql`
    INSERT INTO ${new Sql([table])} SELECT ${list(columns, ({ name, type }) => sql`${name}::${type}`)}
    FROM json_to_recordset(${json}) AS page (${list(columns, ({ name, type, isJson }) => sql`${name} ${isJson ? sql`text` : type}`)})`;
}
