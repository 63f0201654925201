import type { Readable } from 'node:stream';
import { LatentError } from '../../errors.js';
import { codeOf } from '../../storage/failures.js';
import { query, sql, type Connection } from '../../storage/sql.js';
import { columnsOf, loadRows, type Column } from '../../storage/table-dump.js';
import { Keys } from '../access/keys.js';
import { Service } from '../service.js';
import { badArchive, unpackArchive, type Table } from './archive.js';

export interface Restored {
  readonly corpora: number;
  readonly documents: number;
  readonly jobs: number;
}

export class Restore extends Service {
  private readonly keys = this.app.use(Keys);

  /** Fills an empty database with all of an archive, or none of it. Jobs that had not finished run again. */
  async read(archive: Readable): Promise<Restored> {
    const restored = await this.app.database.transaction(async (connection) => {
      await requireEmpty(connection);
      await load(connection, archive);
      return settle(connection);
    });
    await this.keys.publish();
    await this.app.queue.recover();
    return restored;
  }
}

async function requireEmpty(connection: Connection): Promise<void> {
  const check = async () => {
    const [{ used }] = await query(
      connection,
      sql`SELECT EXISTS (SELECT FROM corpora) OR EXISTS (SELECT FROM jobs) AS used`,
    );
    if (!used) return;
    const message =
      'The database already holds data, which a restore never replaces. Restore into a new --data-dir or an empty database.';
    throw new LatentError('ALREADY_EXISTS', message);
  };
  // The first check spares a database in use the lock.
  await check();
  await query(connection, sql`LOCK corpora, jobs IN EXCLUSIVE MODE`);
  await check();
}

async function load(connection: Connection, archive: Readable): Promise<void> {
  const columns: Partial<Record<Table, Column[]>> = {};
  for await (const [table, rows] of unpackArchive(archive)) {
    const insert = loadRows(table, (columns[table] ??= await columnsOf(connection, table)), rows);
    // A server that was set up to receive the archive keeps its own keys.
    await query(connection, table === 'api_keys' ? sql`${insert} ON CONFLICT DO NOTHING` : insert).catch(
      (error: unknown) => {
        // Gzip's checksum comes last, so damage may first show as a value or a row that makes no sense.
        throw /^2[23]...$/.test(codeOf(error)) ? badArchive(`its ${table} are malformed`) : error;
      },
    );
  }
}

async function settle(connection: Connection): Promise<Restored> {
  await query(
    connection,
    sql`UPDATE jobs SET status = 'QUEUED', progress = 0, tries = 0 WHERE status = 'RUNNING' AND NOT waiting`,
  );
  for (const table of [sql`corpora`, sql`jobs`])
    await query(
      connection,
      sql`SELECT setval(pg_get_serial_sequence('${table}', 'sequence'), max(sequence)) FROM ${table}`,
    );
  await query(connection, sql`ANALYZE documents (corpus_id, position, added_in, removed_in)`);
  const [restored] = await query<Restored>(
    connection,
    sql`SELECT count(*)::integer AS corpora, coalesce(sum(document_count), 0)::integer AS documents,
          (SELECT count(*)::integer FROM jobs) AS jobs FROM corpora`,
  );
  return restored;
}
