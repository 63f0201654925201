import pg from 'pg';
import { decodeArtifact, encodeArtifact } from '../artifact.js';
import { copyBytes } from './binary-copy.js';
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
  for (const chunk of inChunks(encodeArtifact(data))) {
    await query(
      connection,
      sql`INSERT INTO artifact_chunks VALUES (${id}, ${attempt}, ${name}, ${ordinal++}, ${chunk})`,
    );
  }
}

/** What is missing stays zero, for the artifact's checksum to find. */
export async function readArtifactBytes(
  pool: pg.Pool,
  { id, attempt }: ArtifactOwner,
  name: string,
): Promise<Uint8Array> {
  const chunks = `FROM artifact_chunks
    WHERE job_id = ${pg.escapeLiteral(id)} AND attempt = ${Number(attempt)} AND name = ${pg.escapeLiteral(name)}`;
  const { rows } = await pool.query<{ size: string | null }>(`SELECT sum(length(bytes)) AS size ${chunks}`);
  const bytes = new Uint8Array(Number(rows[0].size));
  for (let ordinal = 0; ordinal * CHUNK_BYTES < bytes.length; ordinal++) {
    const chunk = await copyBytes(pool, `SELECT bytes ${chunks} AND ordinal = ${ordinal}`);
    chunk?.copy(bytes, ordinal * CHUNK_BYTES);
  }
  return bytes;
}

export async function readArtifact<Data>(pool: pg.Pool, owner: ArtifactOwner, name: string): Promise<Data> {
  return decodeArtifact<Data>(await readArtifactBytes(pool, owner, name));
}

/** The same bytes in chunks of one size. Each chunk overwrites the last. */
function* inChunks(pieces: readonly Uint8Array[]): Generator<Buffer> {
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
