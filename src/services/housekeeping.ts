import { announce } from '../runtime/events.js';
import { unfinished } from '../runtime/queue.js';
import { purgeDerived } from '../storage/derived.js';
import { documentBytes, erased } from '../storage/snapshot.js';
import { DocumentWriter } from '../storage/document-writer.js';
import { deleteVectors } from '../storage/encoder-vectors.js';
import { reclaimSpace, vacuumEmbedded } from '../storage/space.js';
import { inBatches, joinSql, query, sql, Sql } from '../storage/sql.js';
import { Keys } from './access/keys.js';
import { Retention } from './corpora/retention.js';
import { Service } from './service.js';

const KEYS_MS = 5000;
const RECOVER_MS = 10_000;
const SWEEP_MS = 600_000;
/** Exports and other readers that are not jobs have this long to finish reading a revision that has been replaced. */
const GRACE = '1 hour';

/** Clears away what crashes, updates and deletions leave behind. */
export class Housekeeping extends Service {
  private readonly keys = this.app.use(Keys);
  private readonly retention = this.app.use(Retention);
  private timers: NodeJS.Timeout[] = [];
  private readonly running = new Set<Promise<void>>();

  start(): void {
    const every = (milliseconds: number, chore: () => Promise<void>) => {
      this.inBackground(chore);
      return setInterval(() => this.inBackground(chore), milliseconds);
    };
    this.timers = [
      every(KEYS_MS, () => this.keys.refresh()),
      every(RECOVER_MS, () => this.app.queue.recover()),
      every(SWEEP_MS, () => this.sweep()),
    ];
  }

  async stop(): Promise<void> {
    this.timers.forEach(clearInterval);
    await Promise.all(this.running);
  }

  /** Removes a corpus that has lost its name, in steps short enough to leave the database to others. */
  async clearCorpus(id: string): Promise<void> {
    await this.app.queue.delete(sql`corpus_id = ${id}`);
    await this.app.locks.hold(id, async (connection) => {
      const where = sql`corpus_id = ${id}`;
      await inBatches(connection, { table: sql`encoder_vectors`, where });
      await inBatches(connection, { table: sql`documents`, where, bytes: documentBytes });
      // Caches must forget it, since a restore may bring back its id with another history.
      await query(connection, sql`DELETE FROM corpora WHERE id = ${id} RETURNING ${announce('deleted')}`);
    });
    await purgeDerived(this.app.database.pool);
    // The corpus is gone even if the server's `statement_timeout` leaves no time to vacuum.
    await reclaimSpace(this.app.database).catch((err: unknown) =>
      this.app.log.warn({ err }, 'space was not reclaimed'),
    );
  }

  async sweep(): Promise<void> {
    const { database, locks } = this.app;
    for (const { id } of await database.query<{ id: string }>(sql`SELECT id FROM corpora WHERE name IS NULL`))
      await this.clearCorpus(id);
    const interrupted = await database.query<{ id: string }>(sql`
      SELECT id FROM corpora WHERE EXISTS (SELECT FROM documents WHERE corpus_id = corpora.id AND added_in = revision + 1)`);
    for (const { id } of interrupted)
      if (!(await locks.isHeld(id)))
        await locks.hold(id, (connection) => DocumentWriter.begin(connection, id));
    await this.retention.applyDefault();
    await purgeDerived(database.pool);
    await database.betweenBackups(async () => {
      await this.purgeOldVersions();
      await this.purgeArtifacts();
    });
    await vacuumEmbedded(database);
  }

  /** An old version that a job or derived data was built on stays as an empty row, from which indexes learn that it has gone. */
  private async purgeOldVersions(): Promise<void> {
    const { pool } = this.app.database;
    const builtOn = (table: Sql) =>
      sql`SELECT FROM ${table} WHERE ${table}.corpus_id = documents.corpus_id AND ${table}.revision < removed_in`;
    const dead = sql`removed_in IS NOT NULL AND removed_at < now() - ${GRACE}::interval
      AND removed_in <= (SELECT revision FROM corpora WHERE id = documents.corpus_id)`;
    const unread = sql`${dead} AND hash <> '' AND NOT EXISTS (${builtOn(sql`jobs`)} AND ${unfinished})`;
    const documents = { table: sql`documents`, bytes: documentBytes };
    const erasures = Object.entries(erased).map(([column, value]) => sql`${new Sql([column])} = ${value}`);
    await deleteVectors(pool, unread);
    await inBatches(pool, {
      ...documents,
      where: sql`${dead} AND NOT EXISTS (${builtOn(sql`jobs`)}) AND NOT EXISTS (${builtOn(sql`derived`)})`,
    });
    await inBatches(pool, { ...documents, set: joinSql(erasures, ','), where: unread });
  }

  /** An upload counts as failed, but not as finished, while its artifacts are being stored. */
  private async purgeArtifacts(): Promise<void> {
    await this.app.database.query(sql`
      DELETE FROM artifact_chunks USING jobs WHERE jobs.id = job_id AND status IN ('FAILED', 'CANCELLED')
        AND (finished_at IS NOT NULL OR created_at < now() - interval '1 day')`);
  }

  private inBackground(chore: () => Promise<void>): void {
    const done: Promise<void> = chore()
      .catch((err: unknown) => this.app.log.warn({ err }, 'housekeeping failed, and will be tried again'))
      .finally(() => this.running.delete(done));
    this.running.add(done);
  }
}
