import { documentSteps } from './document-steps.js';
import type { Snapshot } from './snapshot.js';
import { query, sql, Sql, type Connection } from './sql.js';

/**
 * The given `columns` of a snapshot's documents, with their positions and in that order, about a megabyte at a time.
 * `only` is a condition, or positions in ascending order. The next page is fetched while the caller works on this one.
 */
export async function* documentPages<Row extends object>(
  connection: Connection,
  snapshot: Snapshot,
  columns: Sql,
  only: Sql | Int32Array = sql`TRUE`,
): AsyncGenerator<(Row & { position: number })[]> {
  const steps = documentSteps(connection, snapshot, only instanceof Sql ? { where: only } : { only });
  async function fetch() {
    const step = await steps.next();
    if (step.done) return undefined;
    const statement = sql`SELECT position, ${columns} ${step.value.rows} ORDER BY position`;
    return query<Row & { position: number }>(connection, statement);
  }
  for (let page = await fetch(); page;) {
    const next = fetch();
    // The caller may stop before it awaits the page that was fetched ahead.
    next.catch(() => {});
    yield page;
    page = await next;
  }
}
