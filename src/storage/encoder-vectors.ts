/**
 * What encoders have made of documents. A vector is slow to make again, so it goes into backups. It belongs to one
 * version of a document, and is deleted with that version's text.
 */
import { inBatches, query, sql, type Connection, type Sql } from './sql.js';

export interface EncodedDocument {
  readonly position: number;
  /** The `hash` column of the version that was encoded. */
  readonly hash: string;
  readonly bytes: Uint8Array;
}

/** An expression on a row of `documents`, for `documentPages`: its stored bytes from `encoder`, or null. */
export const encodedBy = (encoder: string): Sql => sql`(
  SELECT bytes FROM encoder_vectors AS stored
  WHERE (stored.corpus_id, stored.position, stored.hash, encoder) = (documents.corpus_id, documents.position, documents.hash, ${encoder}))`;

/** Stores vectors in one statement, so give it a page at a time. Those already stored stay as they are. */
export async function writeVectors(
  connection: Connection,
  { corpusId, encoder }: { corpusId: string; encoder: string },
  documents: readonly EncodedDocument[],
): Promise<void> {
  const positions = documents.map(({ position }) => position);
  const hashes = documents.map(({ hash }) => hash);
  const vectors = documents.map(({ bytes }) => Buffer.from(bytes));
  await query(
    connection,
    sql`INSERT INTO encoder_vectors (corpus_id, encoder, position, hash, bytes)
        SELECT ${corpusId}, ${encoder}, * FROM unnest(${positions}::integer[], ${hashes}::text[], ${vectors}::bytea[])
        ON CONFLICT DO NOTHING`,
  );
}

/** The condition on rows of `encoder_vectors` that their version is among the `documents` that meet `condition`. */
export const ofDocuments = (condition: Sql): Sql => sql`EXISTS (
  SELECT FROM documents
  WHERE (corpus_id, position, hash) = (encoder_vectors.corpus_id, encoder_vectors.position, encoder_vectors.hash) AND ${condition})`;

/** Deletes the vectors that only the versions meeting `doomed` have. */
export async function deleteVectors(connection: Connection, doomed: Sql): Promise<void> {
  await inBatches(connection, {
    table: sql`encoder_vectors`,
    where: sql`(corpus_id, position, hash) IN (SELECT corpus_id, position, hash FROM documents WHERE ${doomed})
      AND NOT ${ofDocuments(sql`NOT (${doomed})`)}`,
  });
}

/** By position, the vectors of any other versions of these documents that have the same title and text. */
export async function vectorsOfSameText(
  connection: Connection,
  { corpusId, encoder }: { corpusId: string; encoder: string },
  documents: readonly Omit<EncodedDocument, 'bytes'>[],
): Promise<Map<number, Buffer>> {
  const positions = documents.map(({ position }) => position);
  const hashes = documents.map(({ hash }) => hash);
  const rows = await query<{ position: number; bytes: Buffer }>(
    connection,
    sql`SELECT wanted.position, found.bytes FROM unnest(${positions}::integer[], ${hashes}::text[]) AS wanted (position, hash),
        LATERAL (
          SELECT bytes FROM encoder_vectors AS stored
          JOIN documents AS other USING (corpus_id, position, hash)
          JOIN documents AS own USING (corpus_id, position)
          WHERE corpus_id = ${corpusId} AND position = wanted.position AND encoder = ${encoder} AND own.hash = wanted.hash
            AND (own.title, own.text) IS NOT DISTINCT FROM (other.title, other.text)
          LIMIT 1) AS found`,
  );
  return new Map(rows.map(({ position, bytes }) => [position, bytes]));
}
