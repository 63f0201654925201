import { bytesIn } from '../../runtime/byte-cache.js';
import type { TaskContext } from '../../runtime/task.js';
import type { JudgedDocument } from '../../evaluation/tagging.js';
import { indexIn } from '../../math/ranking.js';
import { Tagger } from '../../tagging/tagger.js';
import { readArtifact, readArtifactBytes, type ArtifactOwner } from '../../storage/artifacts.js';
import { documentPages, type Snapshot } from '../../storage/document-reader.js';
import { sql, type Connection } from '../../storage/sql.js';
import { Follower, type Changes } from '../corpora/follower.js';

/** The names of a tagger's artifacts: a tagger file, and the ascending positions of the documents in it. */
export const [TAGGER_ARTIFACT, POSITIONS_ARTIFACT] = ['tagger', 'positions'];

type StoredDocument = JudgedDocument & { key: string; position: number };

/** The pages of a snapshot's documents, or of those written after the revision `since`, as a tagger takes them. */
export async function* taggerPages(
  connection: Connection,
  snapshot: Snapshot,
  { since = 0, metadata = false } = {},
): AsyncGenerator<StoredDocument[]> {
  // Untagged documents are only counted, so their text stays in the database.
  const text = sql`title, CASE WHEN tags = '{}' THEN '' ELSE text END AS text`;
  const columns = sql`key, ${text}, tags ${metadata ? sql`, metadata` : sql``}`;
  yield* documentPages<StoredDocument>(connection, snapshot, columns, sql`added_in > ${since}`);
}

/** A fitted tagger that follows its corpus by feedback, with no refit. */
export class LiveTagger extends Follower {
  /** By position, the keys of the documents that came after the fit. */
  private readonly lateKeys = new Map<number, string>();

  private constructor(
    readonly tagger: Tagger,
    private readonly positions: Int32Array,
    snapshot: Snapshot,
    private readonly storedBytes: number,
  ) {
    super(snapshot);
  }

  static async load(
    { connection, registry, threads }: Pick<TaskContext, 'connection' | 'registry' | 'threads'>,
    owner: ArtifactOwner & Snapshot,
  ): Promise<LiveTagger> {
    const bytes = await readArtifactBytes(connection, owner, TAGGER_ARTIFACT);
    const positions = await readArtifact<Int32Array>(connection, owner, POSITIONS_ARTIFACT);
    return new LiveTagger(await Tagger.load(bytes, registry, { threads }), positions, owner, bytes.length);
  }

  get bytes(): number {
    return this.storedBytes + this.tagger.indexBytes + bytesIn(this.tagger.model.factors.terms);
  }

  close(): void {
    this.tagger.close();
  }

  protected async apply({ since, snapshot, removed }: Changes, connection: Connection): Promise<void> {
    // Housekeeping empties the rows of old versions, so their keys have to be found by position.
    const { keys } = this.tagger.data.examples;
    this.tagger.forget(
      removed.flatMap(
        (position) => this.lateKeys.get(position) ?? keys[indexIn(this.positions, position)] ?? [],
      ),
    );
    for await (const page of taggerPages(connection, snapshot, { since })) {
      for (const { position, key } of page) this.lateKeys.set(position, key);
      await this.tagger.learn(page);
    }
  }
}
