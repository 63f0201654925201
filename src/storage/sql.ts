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

export async function query<Row = Record<string, unknown>>(
  connection: Connection,
  statement: Sql,
): Promise<Row[]> {
  const parameters: unknown[] = [];
  return (await connection.query(statement.render(parameters), parameters)).rows as Row[];
}
