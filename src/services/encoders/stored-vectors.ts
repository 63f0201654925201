/** Reads a corpus's documents with an encoder's vectors. Those that are not stored yet are made and stored on the way. */
import type { EncodeOptions, Encoder, EncoderIdentity } from '../../encoders/contract.js';
import type { Document } from '../../entities/document.js';
import type { EncodingNeed } from '../../entities/encoding.js';
import { denseMatrix, type DenseMatrix } from '../../math/matrix.js';
import { textOf, withText, type ModelDocument } from '../../model/documents.js';
import { ENCODED_TOGETHER, encodeDocuments } from '../../model/encoding.js';
import type { SemanticPlugin } from '../../plugins/contract.js';
import { documentPages } from '../../storage/document-reader.js';
import { encodedBy, ofDocuments, vectorsOfSameText, writeVectors } from '../../storage/encoder-vectors.js';
import { visibleIn, type Snapshot } from '../../storage/snapshot.js';
import { allOf, joinSql, query, sql, type Connection, type Sql } from '../../storage/sql.js';

export type StoredDocument = Exclude<ModelDocument, string> & { readonly position: number };

/** As much of a model, or of a fit under way, as decides what is read of each document. */
export interface ModelReader {
  readonly plugin?: SemanticPlugin;
  readonly encoder?: Encoder;
}

/** A document's bytes are its number of dimensions as a 32-bit integer, and then its passages' vectors as floats. */
const HEADER = 4;

const keyOf = ({ name, revision }: EncoderIdentity): string => `${name} ${revision}`;

function toBytes({ columns, values }: DenseMatrix): Buffer {
  return Buffer.concat([Int32Array.of(columns), values].map(({ buffer }) => new Uint8Array(buffer)));
}

function fromBytes(bytes: Buffer): DenseMatrix {
  const columns = bytes.readInt32LE();
  const matrix = denseMatrix(columns && (bytes.length - HEADER) / 4 / columns, columns);
  bytes.copy(new Uint8Array(matrix.values.buffer), 0, HEADER);
  return matrix;
}

export const TAGGED = sql`tags <> '{}'`;

/** The condition on `documents` that they have yet to be encoded. */
export const unencoded = ({ encoder, taggedOnly }: EncodingNeed): Sql =>
  allOf(taggedOnly && TAGGED, sql`NOT EXISTS ${encodedBy(keyOf(encoder))}`);

/** The length of an encoder's vectors in a snapshot, if it has any there. All later ones must have it too. */
export async function storedDimensions(
  connection: Connection,
  snapshot: Snapshot,
  encoder: EncoderIdentity,
): Promise<number | undefined> {
  const [found] = await query<{ bytes: Buffer }>(
    connection,
    sql`SELECT bytes FROM encoder_vectors
        WHERE corpus_id = ${snapshot.corpusId} AND encoder = ${keyOf(encoder)} AND octet_length(bytes) > ${HEADER}
          AND ${ofDocuments(visibleIn(snapshot))} LIMIT 1`,
  );
  return found && fromBytes(found.bytes).columns;
}

/** The documents that meet `only`, with all that a model reads of them, and with any `more` columns. */
export async function* modelPages<More = unknown>(
  { connection, threads = 1 }: { connection: Connection; threads?: number },
  snapshot: Snapshot,
  { plugin, encoder }: ModelReader,
  only?: Sql | Int32Array,
  more: Sql[] = [],
): AsyncGenerator<(StoredDocument & More)[]> {
  const needsMetadata = plugin?.needs?.includes('metadata') || (encoder && 'field' in encoder);
  const columns = [sql`title, text`, ...(needsMetadata ? [sql`metadata`] : []), ...more];
  const pages = <Row>(...extra: Sql[]) =>
    documentPages<StoredDocument & More & Row>(
      connection,
      snapshot,
      joinSql([...columns, ...extra], ','),
      only,
    );
  if (!encoder) return yield* pages();

  for await (const page of pages<VersionRow>(sql`hash, ${encodedBy(keyOf(encoder))} AS bytes`)) {
    for (let from = 0; from < page.length; from += ENCODED_TOGETHER) {
      const part = page.slice(from, from + ENCODED_TOGETHER);
      await fillIn(connection, snapshot, encoder, part, { threads });
      yield part.map((row) => ({ ...row, bytes: undefined, passageVectors: fromBytes(row.bytes!) }));
    }
  }
}

interface VersionRow {
  readonly hash: string;
  bytes: Buffer | null;
}

/** Gives their bytes to the documents that have none, and stores them: those of all, or if any is faulty of none. */
async function fillIn(
  connection: Connection,
  snapshot: Snapshot,
  encoder: Encoder,
  documents: readonly (StoredDocument & VersionRow)[],
  options: EncodeOptions,
): Promise<void> {
  const unseen = documents.filter(({ bytes }) => bytes === null);
  if (unseen.length === 0) return;
  const dimensions = await storedDimensions(connection, snapshot, encoder);
  const place = { corpusId: snapshot.corpusId, encoder: keyOf(encoder) };
  // A change of tags or metadata makes a new version of a document, but leaves its text's vectors right.
  const known =
    'field' in encoder ? new Map<number, Buffer>() : await vectorsOfSameText(connection, place, unseen);
  const fresh = unseen.filter(({ position }) => !known.has(position));
  const vectors = await encodeDocuments(encoder, fresh, { ...options, dimensions });
  fresh.forEach(({ position }, row) => known.set(position, toBytes(vectors[row])));
  const encoded = unseen.map((document) => Object.assign(document, { bytes: known.get(document.position)! }));
  await writeVectors(connection, place, encoded);
}

/** Gives their stored vectors to those of `documents` that are rows of a corpus, so that they are not encoded again. */
export async function withStoredVectors(
  connection: Connection,
  { encoder }: ModelReader,
  documents: readonly ModelDocument[],
): Promise<readonly ModelDocument[]> {
  const versions = documents.flatMap((document) => (isVersion(document) ? [document] : []));
  if (!encoder || versions.length === 0) return documents;
  const rows = await query<{ position: number; bytes: Buffer | null }>(
    connection,
    sql`SELECT position, ${encodedBy(keyOf(encoder))} AS bytes FROM documents
        WHERE corpus_id = ${versions[0].corpusId} AND (position, added_in) IN (
          SELECT * FROM unnest(${versions.map(({ position }) => position)}::integer[], ${versions.map(({ addedIn }) => addedIn)}::integer[]))`,
  );
  const stored = new Map(rows.map(({ position, bytes }) => [position, bytes]));
  return documents.map((document) => {
    const bytes = isVersion(document) && stored.get(document.position);
    return bytes ? withText(document, textOf(document), fromBytes(bytes)) : document;
  });
}

const isVersion = (document: ModelDocument): document is Document =>
  typeof document !== 'string' && 'addedIn' in document;
