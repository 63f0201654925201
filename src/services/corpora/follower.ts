import pLimit from 'p-limit';
import type { Snapshot } from '../../storage/snapshot.js';
import { query, sql, type Connection, type Sql } from '../../storage/sql.js';
import { Service } from '../service.js';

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
export interface Following<Subject> {
  readonly subject: Subject;
  readonly snapshot: Snapshot;
  /** Changes the subject, or returns another to take its place. If it fails, it is given the same changes again, perhaps with more. */
  apply(changes: Changes, subject: Subject): Promise<Subject | void>;
}

interface Sized {
  readonly bytes: number;
  close(): void;
}

/** Keeps a subject up to date with its corpus. */
export class Follower<Subject extends Sized> {
  subject: Subject;
  private snapshot: Snapshot;
  private readonly apply: Following<Subject>['apply'];
  private readonly inTurn = pLimit(1);

  constructor({ subject, snapshot, apply }: Following<Subject>) {
    this.subject = subject;
    this.snapshot = snapshot;
    this.apply = apply;
  }

  get revision(): number {
    return this.snapshot.revision;
  }

  /** Brings the subject up to `revision`, if it is behind. */
  catchUp(connection: Connection, revision: number): Promise<void> {
    return this.inTurn(async () => {
      if (revision <= this.revision) return;
      const snapshot = { corpusId: this.snapshot.corpusId, revision };
      const successor = await this.apply(
        await changesBetween(connection, this.revision, snapshot),
        this.subject,
      );
      if (successor) this.subject.close();
      this.subject = successor ?? this.subject;
      this.snapshot = snapshot;
    });
  }

  close(): void {
    this.subject.close();
  }
}

export class Followers extends Service {
  /** The follower that the cache has under `key`, or that `open` starts, no older than `revision`. */
  async get<Subject extends Sized>(
    key: string,
    revision: number,
    open: () => Promise<Following<Subject>>,
  ): Promise<Follower<Subject>> {
    const { cache, database } = this.app;
    const start = async () => new Follower(await open());
    const follower = await cache.get(key, start, ({ subject }) => subject.bytes);
    if (follower.revision >= revision) return follower;
    await follower.catchUp(database.pool, revision);
    cache.set(key, follower, follower.subject.bytes);
    return follower;
  }
}

export async function changesBetween(
  connection: Connection,
  since: number,
  snapshot: Snapshot,
): Promise<Changes> {
  const { corpusId, revision } = snapshot;
  const changed = (column: Sql) =>
    sql`FROM documents WHERE corpus_id = ${corpusId} AND ${column} BETWEEN ${since + 1} AND ${revision}`;
  const [counts] = await query<{ added: number; removed: number[] }>(
    connection,
    sql`SELECT (SELECT count(*)::integer ${changed(sql`added_in`)}) AS added, ARRAY(SELECT position ${changed(sql`removed_in`)}) AS removed`,
  );
  return { since, snapshot, ...counts };
}
