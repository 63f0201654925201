import { bytesIn } from '../../jobs/byte-cache.js';
import type { TaskContext } from '../../jobs/task.js';
import type { JudgedDocument } from '../../evaluation/tagging.js';
import { Tagger } from '../../retrieval/tagging/tagger.js';
import { readArtifactBytes, type ArtifactOwner } from '../../storage/artifacts.js';
import { documentPages, type Snapshot } from '../../storage/document-reader.js';
import { query, sql, type Connection } from '../../storage/sql.js';

export const TAGGER_ARTIFACT = 'tagger';

/**
 * The pages of a snapshot's documents, or of those written after the revision `since`, as a tagger takes them. It
 * knows a document by its position, which outlasts the key when the document is deleted.
 */
export async function* taggerPages(
  connection: Connection,
  snapshot: Snapshot,
  { since = 0, metadata = false } = {},
): AsyncGenerator<(JudgedDocument & { key: string })[]> {
  // Untagged documents are only counted, so their text stays in the database.
  const text = sql`title, CASE WHEN tags = '{}' THEN '' ELSE text END AS text`;
  const columns = sql`position::text AS key, ${text}, tags ${metadata ? sql`, metadata` : sql``}`;
  yield* documentPages<JudgedDocument & { key: string }>(
    connection,
    snapshot,
    columns,
    sql`added_in > ${since}`,
  );
}

/** A fitted tagger that follows its corpus by feedback, with no refit. */
export class LiveTagger {
  private updated: Promise<void> = Promise.resolve();

  private constructor(
    readonly tagger: Tagger,
    private snapshot: Snapshot,
    private readonly storedBytes: number,
  ) {}

  static async load(
    { connection, registry }: Pick<TaskContext, 'connection' | 'registry'>,
    owner: ArtifactOwner & Snapshot,
  ): Promise<LiveTagger> {
    const bytes = await readArtifactBytes(connection, owner, TAGGER_ARTIFACT);
    return new LiveTagger(await Tagger.load(bytes, registry), owner, bytes.length);
  }

  get revision(): number {
    return this.snapshot.revision;
  }

  get bytes(): number {
    return this.storedBytes + this.tagger.indexBytes + bytesIn(this.tagger.model.factors.terms);
  }

  /** Brings the tagger up to `revision`, if it is behind. An update that fails can simply be made again. */
  catchUp(connection: Connection, revision: number): Promise<void> {
    const update = async () => (revision > this.revision ? this.update(connection, revision) : undefined);
    return (this.updated = this.updated.then(update, update));
  }

  private async update(connection: Connection, revision: number): Promise<void> {
    const snapshot = { corpusId: this.snapshot.corpusId, revision };
    const [{ keys }] = await query<{ keys: string[] }>(
      connection,
      sql`SELECT ARRAY(SELECT position::text FROM documents
          WHERE corpus_id = ${snapshot.corpusId} AND removed_in BETWEEN ${this.revision + 1} AND ${revision}) AS keys`,
    );
    this.tagger.forget(keys);
    for await (const page of taggerPages(connection, snapshot, { since: this.revision }))
      await this.tagger.learn(page);
    this.snapshot = snapshot;
  }
}
