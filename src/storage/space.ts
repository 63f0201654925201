import type { Database } from './database.js';
import { sql, Sql } from './sql.js';

/** Rewriting a table locks it, for about a second at this size. A larger one keeps its free pages for new rows. */
const MAX_REWRITE_BYTES = 64 * 2 ** 20;
const MIN_GAIN_BYTES = 2 ** 20;

/** About what the rows of each large table need, with their indexes. It reads no text, and gives up on too many rows. */
const liveBytes = {
  documents: sql`SELECT sum(400 + octet_length(text) + pg_column_size(metadata)) FROM (SELECT * FROM documents LIMIT ${MAX_REWRITE_BYTES / 256}) AS live`,
  artifact_chunks: sql`SELECT sum(length(bytes)) FROM artifact_chunks`,
  derived_chunks: sql`SELECT sum(length(bytes)) FROM derived_chunks`,
  encoder_vectors: sql`SELECT sum(150 + length(bytes)) FROM (SELECT * FROM encoder_vectors LIMIT ${MAX_REWRITE_BYTES / 256}) AS live`,
};

/** Frees the space of deleted documents and artifacts, and hands it back to the system where that is quick. */
export async function reclaimSpace(database: Database): Promise<void> {
  for (const [table, estimate] of Object.entries(liveBytes)) {
    const [{ stored, live }] = await database.query<{ stored: number; live: number }>(
      sql`SELECT pg_total_relation_size(${table})::float8 AS stored, coalesce((${estimate}), 0)::float8 AS live`,
    );
    const vacuum = (options: Sql) => database.query(sql`VACUUM (SKIP_LOCKED ${options}) ${new Sql([table])}`);
    await vacuum(sql``);
    // A rewrite needs room for a copy. Without it, the space is still free for new rows.
    if (live < MAX_REWRITE_BYTES && stored > 2 * live + MIN_GAIN_BYTES)
      await vacuum(sql`, FULL`).catch(() => {});
  }
  if (database.embedded) await database.query(sql`CHECKPOINT`);
}

/** The embedded database has no autovacuum. Pages that have not changed since the last time are skipped. */
export async function vacuumEmbedded(database: Database): Promise<void> {
  if (!database.embedded) return;
  const tables = await database.query<{ name: string }>(
    sql`SELECT relid::regclass::text AS name FROM pg_stat_user_tables WHERE n_dead_tup > 0`,
  );
  for (const { name } of tables) await database.query(sql`VACUUM ${new Sql([name])}`);
}
