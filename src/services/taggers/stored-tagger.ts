import type { Encoder } from '../../encoders/contract.js';
import type { JudgedDocument } from '../../evaluation/tagging.js';
import { indexIn } from '../../math/ranking.js';
import type { Store } from '../../runtime/task.js';
import { readArtifact, readArtifactBytes, type ArtifactOwner } from '../../storage/artifacts.js';
import { documentPages } from '../../storage/document-reader.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { sql, type Connection } from '../../storage/sql.js';
import { Tagger } from '../../tagging/tagger.js';
import type { Changes, Following } from '../corpora/follower.js';
import { modelPages, TAGGED } from '../encoders/stored-vectors.js';

/** The names of a tagger's artifacts: a tagger file, and the ascending positions of the documents in it. */
export const TAGGER_ARTIFACT = 'tagger';
export const POSITIONS_ARTIFACT = 'positions';

type StoredDocument = JudgedDocument & { key: string; position: number };

/** The pages of a snapshot's documents, or of those written after the revision `since`, as a tagger takes them: the tagged first. */
export async function* taggerPages(
  connection: Connection,
  snapshot: Snapshot,
  { since = 0, metadata = false, encoder }: { since?: number; metadata?: boolean; encoder?: Encoder } = {},
): AsyncGenerator<StoredDocument[]> {
  const columns = sql`key, tags ${metadata ? sql`, metadata` : sql``}`;
  const recent = sql`added_in > ${since}`;
  yield* modelPages<StoredDocument>({ connection }, snapshot, { encoder }, sql`${recent} AND ${TAGGED}`, [
    columns,
  ]);
  // Untagged documents are only counted, so their text stays in the database.
  yield* documentPages<StoredDocument>(
    connection,
    snapshot,
    sql`key, tags, '' AS text`,
    sql`${recent} AND NOT ${TAGGED}`,
  );
}

/** A fitted tagger that follows its corpus by feedback, with no refit. */
export async function followTagger(
  { connection, registry, threads }: Store,
  owner: ArtifactOwner & Snapshot,
): Promise<Following<Tagger>> {
  const bytes = await readArtifactBytes(connection, owner, TAGGER_ARTIFACT);
  const tagger = await Tagger.load(bytes, registry, { threads });
  // Housekeeping empties the rows of old versions, so their keys have to be found by position.
  const positions = await readArtifact<Int32Array>(connection, owner, POSITIONS_ARTIFACT);
  const lateKeys = new Map<number, string>();
  const keyAt = (position: number) =>
    lateKeys.get(position) ?? tagger.data.examples.keys[indexIn(positions, position)];

  async function apply({ since, snapshot, removed }: Changes) {
    tagger.forget(removed.flatMap((position) => keyAt(position) ?? []));
    for await (const page of taggerPages(connection, snapshot, { since, encoder: tagger.encoder })) {
      for (const { position, key } of page) lateKeys.set(position, key);
      await tagger.learn(page);
    }
  }
  return { subject: tagger, snapshot: owner, apply };
}
