import pLimit from 'p-limit';
import pg from 'pg';
import { DataSource, type EntityTarget, type ObjectLiteral } from 'typeorm';
import { Corpus } from '../entities/corpus.js';
import { Document } from '../entities/document.js';
import { Job, type JobClass } from '../entities/job.js';
import { openPool, poolConfig, type DatabaseAddress } from './address.js';
import type { EmbeddedDatabase } from './embedded/embedded-database.js';
import { cannotOpen, codeOf, DEADLOCK } from './failures.js';
import { inspect, migrate } from './migrate.js';
import { migrations } from './migrations/index.js';
import type { DatabaseSource } from './source.js';
import { query, sql, type Connection, type Sql } from './sql.js';

/** Either database, behind the same driver, entities and SQL. */
export class Database {
  readonly pool: pg.Pool;
  readonly orm: DataSource;
  /** This thread's address. */
  readonly address: DatabaseAddress;
  readonly embedded?: EmbeddedDatabase;
  private readonly inTurn = pLimit(1);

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
      extra: { ...poolConfig(this.address), max: 4 },
      installExtensions: false,
      entities: [Corpus, Document, Job, ...jobKinds],
      migrations,
    });
  }

  /** Connects and migrates. */
  async open(): Promise<void> {
    try {
      const { schema, isCurrent } = await inspect(this.pool);
      await this.orm.setOptions({ schema }).initialize();
      if (!isCurrent) await migrate(this.orm, schema);
    } catch (error) {
      throw typeof this.source === 'string' ? cannotOpen(this.source, error) : error;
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
    return this.embedded ? this.inTurn(work) : work();
  }

  /** Runs a statement that returns whole rows of an entity's table. */
  async select<Entity extends ObjectLiteral>(
    entity: EntityTarget<Entity>,
    statement: Sql,
  ): Promise<Entity[]> {
    return (await this.query(statement)).map((row) => this.hydrate(entity, row));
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
}
