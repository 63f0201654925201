import { decodeArtifact, encodeArtifact } from '../artifact.js';
import { query, sql, type Connection } from './sql.js';

/** Small enough that the embedded database is free for others between two chunks. */
const CHUNK_BYTES = 2 ** 20;

/** What a job is given, rather than makes, must outlive all its runs, so it is stored under the last there could be. */
export const INPUT_ATTEMPT = 2 ** 31 - 1;

/** The run of a job that an artifact belongs to. A job entity will do. */
export interface ArtifactOwner {
  readonly id: string;
  readonly attempt: number;
}

/** Stores plain data under a job's run. Nothing reads it before that run has succeeded. */
export async function writeArtifact(
  connection: Connection,
  { id, attempt }: ArtifactOwner,
  name: string,
  data: unknown,
): Promise<void> {
  let ordinal = 0;
  for (const chunk of chunks(encodeArtifact(data))) {
    await query(
      connection,
      sql`INSERT INTO artifact_chunks VALUES (${id}, ${attempt}, ${name}, ${ordinal++}, ${chunk})`,
    );
  }
}

/** The stored bytes of an artifact, a chunk at a time. */
export async function* artifactChunks(
  connection: Connection,
  owner: ArtifactOwner,
  name: string,
): AsyncGenerator<Buffer> {
  for (let ordinal = 0; ; ordinal++) {
    const [row] = await query<{ bytes: Buffer }>(
      connection,
      sql`SELECT bytes FROM artifact_chunks WHERE ${of(owner, name)} AND ordinal = ${ordinal}`,
    );
    if (row) yield row.bytes;
    if (row?.bytes.length !== CHUNK_BYTES) return;
  }
}

export async function readArtifactBytes(
  connection: Connection,
  owner: ArtifactOwner,
  name: string,
): Promise<Uint8Array> {
  const [{ size }] = await query(
    connection,
    sql`SELECT sum(length(bytes)) AS size FROM artifact_chunks WHERE ${of(owner, name)}`,
  );
  const bytes = new Uint8Array(Number(size));
  let filled = 0;
  for await (const chunk of artifactChunks(connection, owner, name)) filled += chunk.copy(bytes, filled);
  return bytes;
}

export async function readArtifact<Data>(
  connection: Connection,
  owner: ArtifactOwner,
  name: string,
): Promise<Data> {
  return decodeArtifact<Data>(await readArtifactBytes(connection, owner, name));
}

const of = ({ id, attempt }: ArtifactOwner, name: string) =>
  sql`job_id = ${id} AND attempt = ${attempt} AND name = ${name}`;

/** The same bytes in chunks of one size. Each chunk overwrites the last. */
function* chunks(pieces: readonly Uint8Array[]): Generator<Buffer> {
  const chunk = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let filled = 0;
  for (let piece of pieces) {
    while (piece.length > 0) {
      const taken = Math.min(piece.length, CHUNK_BYTES - filled);
      chunk.set(piece.subarray(0, taken), filled);
      piece = piece.subarray(taken);
      filled = (filled + taken) % CHUNK_BYTES;
      if (filled === 0) yield chunk;
    }
  }
  if (filled > 0) yield chunk.subarray(0, filled);
}
