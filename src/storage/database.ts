import { LRUCache } from 'lru-cache';
import pg from 'pg';
import { DataSource, type EntityTarget, type ObjectLiteral } from 'typeorm';
import { Corpus } from '../entities/corpus.js';
import { Document } from '../entities/document.js';
import { Job, type JobClass } from '../entities/job.js';
import { LatentError } from '../errors.js';
import { openPool, poolConfig, type DatabaseAddress } from './address.js';
import type { EmbeddedDatabase } from './embedded/embedded-database.js';
import { codeOf, DEADLOCK, unreachable } from './failures.js';
import { migrations } from './migrations/index.js';
import type { DatabaseSource } from './source.js';
import { query, sql, type Connection, type Sql } from './sql.js';

/** Any number that no other user of the database takes an advisory lock on. */
const MIGRATION_LOCK = 0x4c61_7465;
/** The answer to a statement of more characters, with its values, is not kept. */
const MAX_LOOK_UP = 1000;

/** Either database, behind the same driver, entities and SQL. */
export class Database {
  readonly pool: pg.Pool;
  readonly orm: DataSource;
  /** This thread's address. */
  readonly address: DatabaseAddress;
  readonly embedded?: EmbeddedDatabase;
  private readonly answers = new LRUCache<string, { version: number; rows: Record<string, unknown>[] }>({
    max: 200,
  });
  private turn: Promise<unknown> = Promise.resolve();

  /** `close` closes an embedded `source` too. */
  constructor(
    private readonly source: DatabaseSource,
    jobKinds: readonly JobClass[],
  ) {
    if (typeof source !== 'string') this.embedded = source;
    this.address = this.share();
    this.pool = openPool(this.address);
    this.orm = new DataSource({
      type: 'postgres',
      driver: pg,
      extra: { ...poolConfig(this.address), max: 2 },
      schema: 'public',
      installExtensions: false,
      entities: [Corpus, Document, Job, ...jobKinds],
      migrations,
    });
  }

  /** Connects and migrates. Processes that start together take turns, so each migration runs once. */
  async open(): Promise<void> {
    await this.orm.initialize().catch((error: unknown) => {
      throw typeof this.source === 'string' ? unreachable(this.source, error) : error;
    });
    const client = await this.pool.connect();
    try {
      await query(client, sql`SELECT pg_advisory_lock(${MIGRATION_LOCK})`);
      await this.refuseUnfit();
      await this.orm.runMigrations({ transaction: 'all' });
    } finally {
      await query(client, sql`SELECT pg_advisory_unlock(${MIGRATION_LOCK})`).finally(() => client.release());
    }
  }

  /** An address for another thread. If it has a port, that must be transferred. */
  share(): DatabaseAddress {
    return typeof this.source === 'string' ? { url: this.source } : this.source.address();
  }

  /** A statement that PostgreSQL has undone to break a deadlock is run again. */
  query<Row = Record<string, unknown>>(statement: Sql): Promise<Row[]> {
    return query<Row>(this.pool, statement).catch((error: unknown) => {
      if (codeOf(error) === DEADLOCK) return this.query<Row>(statement);
      throw error;
    });
  }

  /** On the embedded database it stops all others until it ends, and `work` must not use the pool. */
  async transaction<Result>(
    work: (connection: Connection) => Promise<Result>,
    mode = sql``,
  ): Promise<Result> {
    const client = await this.pool.connect();
    try {
      await query(client, sql`BEGIN ${mode}`);
      const result = await work(client);
      await query(client, sql`COMMIT`);
      client.release();
      return result;
    } catch (error) {
      // Ending the connection rolls back, whatever state it is in.
      client.release(true);
      throw error;
    }
  }

  /**
   * A backup of the embedded database cannot hold a transaction open, so it takes turns with whatever destroys
   * published data. On PostgreSQL nothing waits.
   */
  betweenBackups<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.embedded) return work();
    return (this.turn = this.turn.then(work, work));
  }

  /** Runs a statement that returns whole rows of an entity's table. */
  async select<Entity extends ObjectLiteral>(
    entity: EntityTarget<Entity>,
    statement: Sql,
  ): Promise<Entity[]> {
    return (await this.query(statement)).map((row) => this.hydrate(entity, row));
  }

  /**
   * `select`, for the few rows that nearly every request begins with. The embedded database is asked again only if
   * something has been written to it since.
   */
  async lookUp<Entity extends ObjectLiteral>(
    entity: EntityTarget<Entity>,
    statement: Sql,
  ): Promise<Entity[]> {
    if (!this.embedded) return this.select(entity, statement);
    const [{ version }, values] = [this.embedded, []];
    const key = statement.render(values) + JSON.stringify(values);
    if (key.length > MAX_LOOK_UP) return this.select(entity, statement);
    let answer = this.answers.get(key);
    if (answer?.version !== version)
      this.answers.set(key, (answer = { version, rows: await this.query(statement) }));
    return answer.rows.map((row) => this.hydrate(entity, row));
  }

  /** The entity that a row stands for. A row of `jobs` becomes an entity of its kind. */
  hydrate<Entity extends ObjectLiteral>(entity: EntityTarget<Entity>, row: Record<string, unknown>): Entity {
    const base = this.orm.getMetadata(entity);
    const metadata = base.childEntityMetadatas.find((child) => child.discriminatorValue === row.kind) ?? base;
    const result = new (metadata.target as new () => Record<string, unknown>)();
    for (const column of metadata.columns) result[column.propertyName] = row[column.databaseName];
    return result as Entity;
  }

  /** What the `kind` column holds for a kind of job. */
  kindOf(entity: JobClass): string {
    return this.orm.getMetadata(entity).discriminatorValue!;
  }

  async close(): Promise<void> {
    await Promise.all([this.pool.end(), this.orm.isInitialized && this.orm.destroy()]);
    await this.embedded?.close();
  }

  private async refuseUnfit(): Promise<void> {
    const [{ present, encoding }] = await this.query(
      sql`SELECT to_regclass('public.migrations') IS NOT NULL AS present, current_setting('server_encoding') AS encoding`,
    );
    if (encoding !== 'UTF8')
      throw new LatentError(
        'BAD_INPUT',
        `The database's encoding is ${encoding}. Create one with ENCODING 'UTF8'.`,
      );
    if (!present) return;
    const known = migrations.map((Migration) => new Migration().name);
    const [newer] = await this.query(sql`SELECT name FROM public.migrations WHERE name <> ALL(${known})`);
    if (!newer) return;
    throw new LatentError(
      'UNSUPPORTED_VERSION',
      `A newer LatentQL has migrated this database (${newer.name}). Upgrade to open it.`,
    );
  }
}
