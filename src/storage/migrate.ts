/** Brings a database to the latest format, or says why it cannot be used. */
import { MigrationExecutor, type DataSource } from 'typeorm';
import { LatentError } from '../errors.js';
import { migrations } from './migrations/index.js';
import { SCHEMA } from './session.js';
import { query, sql, Sql, type Connection } from './sql.js';

/** Any number that no other user of the database takes an advisory lock on. */
const MIGRATION_LOCK = 0x4c61_7465;
/** The first major version that has every feature that our statements use. */
const OLDEST_POSTGRES = 14;

export interface Installation {
  /** The schema that holds our tables, or will. */
  readonly schema: string;
  readonly isCurrent: boolean;
}

export async function inspect(connection: Connection): Promise<Installation> {
  // Other applications have a `migrations` table too, so ours is known by its neighbour.
  const [{ found, encoding, version }] = await query<{
    found: string | null;
    encoding: string;
    version: number;
  }>(
    connection,
    sql`SELECT current_setting('server_encoding') AS encoding, current_setting('server_version_num')::integer / 10000 AS version,
          (SELECT schemaname FROM pg_tables WHERE tablename = 'artifact_chunks' AND schemaname IN (${SCHEMA}, 'public')
           ORDER BY schemaname = 'public' LIMIT 1) AS found`,
  );
  if (encoding !== 'UTF8')
    throw new LatentError(
      'BAD_INPUT',
      `The database's encoding is ${encoding}. Create one with ENCODING 'UTF8'.`,
    );
  if (version < OLDEST_POSTGRES)
    throw new LatentError(
      'UNSUPPORTED_VERSION',
      `The server is PostgreSQL ${version}. Use ${OLDEST_POSTGRES} or later.`,
    );
  if (!found) return { schema: SCHEMA, isCurrent: false };

  const known: string[] = migrations.map((Migration) => new Migration().name);
  const applied = await query<{ name: string }>(
    connection,
    sql`SELECT name FROM ${new Sql([found])}.migrations`,
  );
  const newer = applied.find(({ name }) => !known.includes(name));
  if (!newer) return { schema: found, isCurrent: applied.length === known.length };
  throw new LatentError(
    'UNSUPPORTED_VERSION',
    `A newer LatentQL has migrated this database (${newer.name}). Upgrade to open it.`,
  );
}

/** Runs all that is pending in one transaction. Processes that start together take turns, so each runs once. */
export async function migrate(orm: DataSource, schema: string): Promise<void> {
  await orm.transaction(async ({ queryRunner }) => {
    const runner = queryRunner!;
    await runner.query(`
      SET LOCAL statement_timeout = 0;
      SET LOCAL lock_timeout = 0;
      SET LOCAL search_path = ${schema};
      SELECT pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    if (!(await runner.hasSchema(schema))) await runner.query(`CREATE SCHEMA ${schema}`);
    await new MigrationExecutor(orm, runner).executePendingMigrations();
  });
}
