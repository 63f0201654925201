import { unfinished } from '../runtime/queue.js';
import { DocumentWriter, inBatches } from '../storage/document-writer.js';
import { reclaimSpace, vacuumEmbedded } from '../storage/space.js';
import { query, sql } from '../storage/sql.js';
import { Keys } from './access/keys.js';
import { Service } from './service.js';

const [KEYS_MS, RECOVER_MS, SWEEP_MS] = [5000, 10_000, 600_000];
/** Exports and other readers that are not jobs have this long to finish reading a revision that has been replaced. */
const GRACE = '1 hour';

/** Clears away what crashes, updates and deletions leave behind. */
export class Housekeeping extends Service {
  private timers: NodeJS.Timeout[] = [];
  private readonly running = new Set<Promise<void>>();

  start(): void {
    const every = (milliseconds: number, chore: () => Promise<void>) => {
      this.inBackground(chore);
      return setInterval(() => this.inBackground(chore), milliseconds);
    };
    this.timers = [
      every(KEYS_MS, () => this.app.use(Keys).refresh()),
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
      await inBatches(connection, sql`DELETE FROM documents`, sql`corpus_id = ${id}`);
      await query(connection, sql`DELETE FROM corpora WHERE id = ${id}`);
    });
    await reclaimSpace(this.app.database);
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
    await database.betweenBackups(async () => {
      await this.purgeOldVersions();
      await this.purgeArtifacts();
    });
    await vacuumEmbedded(database);
  }

  /** An old version that a finished job was built on stays as an empty row, from which indexes learn that it has gone. */
  private async purgeOldVersions(): Promise<void> {
    const { pool } = this.app.database;
    const readers = sql`SELECT FROM jobs WHERE jobs.corpus_id = documents.corpus_id AND jobs.revision < removed_in`;
    const dead = sql`removed_in IS NOT NULL AND removed_at < now() - ${GRACE}::interval
      AND removed_in <= (SELECT revision FROM corpora WHERE id = corpus_id)`;
    await inBatches(pool, sql`DELETE FROM documents`, sql`${dead} AND NOT EXISTS (${readers})`);
    await inBatches(
      pool,
      sql`UPDATE documents SET key = '', hash = '', title = NULL, text = '', tags = '{}', date = NULL, url = NULL, metadata = '{}'`,
      sql`${dead} AND hash <> '' AND NOT EXISTS (${readers} AND ${unfinished})`,
    );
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
