import type { Snapshot } from '../../storage/document-reader.js';
import { query, sql, type Connection, type Sql } from '../../storage/sql.js';
import type { App } from '../app.js';

/** What the revisions after `since` have done to a corpus, up to a snapshot. */
export interface Changes {
  readonly since: number;
  readonly snapshot: Snapshot;
  /** How many versions of documents they have added. */
  readonly added: number;
  /** The positions of the versions that they have removed. */
  readonly removed: readonly number[];
}

/** Something made from one revision of a corpus, which takes in later ones without being made again. */
export abstract class Follower {
  private updated: Promise<void> = Promise.resolve();

  protected constructor(private snapshot: Snapshot) {}

  abstract get bytes(): number;

  get revision(): number {
    return this.snapshot.revision;
  }

  /** Brings it up to `revision`, if it is behind. Updates take turns. */
  catchUp(connection: Connection, revision: number): Promise<void> {
    const update = async () => {
      if (revision <= this.revision) return;
      const snapshot = { corpusId: this.snapshot.corpusId, revision };
      await this.apply(await changesBetween(connection, this.revision, snapshot), connection);
      this.snapshot = snapshot;
    };
    return (this.updated = this.updated.then(update, update));
  }

  /** If this fails, it is given the same changes again, perhaps with more. */
  protected abstract apply(changes: Changes, connection: Connection): Promise<void>;
}

/** The follower that the cache has under `key`, or that `open` makes, no older than `revision`. */
export async function cachedFollower<F extends Follower>(
  { cache, database }: App,
  key: string,
  revision: number,
  open: () => Promise<F>,
): Promise<F> {
  const follower = await cache.get(key, open, ({ bytes }) => bytes);
  if (follower.revision >= revision) return follower;
  await follower.catchUp(database.pool, revision);
  cache.set(key, follower, follower.bytes);
  return follower;
}

async function changesBetween(connection: Connection, since: number, snapshot: Snapshot): Promise<Changes> {
  const { corpusId, revision } = snapshot;
  const changed = (column: Sql) =>
    sql`FROM documents WHERE corpus_id = ${corpusId} AND ${column} BETWEEN ${since + 1} AND ${revision}`;
  const [counts] = await query<{ added: number; removed: number[] }>(
    connection,
    sql`SELECT (SELECT count(*)::integer ${changed(sql`added_in`)}) AS added, ARRAY(SELECT position ${changed(sql`removed_in`)}) AS removed`,
  );
  return { since, snapshot, ...counts };
}
