import pg from 'pg';
import { decodeArtifact, encodeArtifact } from '../artifact.js';
import { readChunks, writeChunks } from './chunks.js';
import { sql, type Connection } from './sql.js';

/** A run's artifacts are deleted when a later run begins. A job's input must outlive them all, so it has the highest attempt. */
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
  const rows = { table: sql`artifact_chunks`, owner: sql`${id}, ${attempt}, ${name}` };
  await writeChunks(connection, rows, encodeArtifact(data));
}

export async function readArtifactBytes(
  pool: pg.Pool,
  { id, attempt }: ArtifactOwner,
  name: string,
): Promise<Uint8Array> {
  const chunks = `FROM artifact_chunks
    WHERE job_id = ${pg.escapeLiteral(id)} AND attempt = ${Number(attempt)} AND name = ${pg.escapeLiteral(name)}`;
  const { rows } = await pool.query<{ size: string | null }>(`SELECT sum(length(bytes)) AS size ${chunks}`);
  return readChunks(pool, chunks, new Uint8Array(Number(rows[0].size)));
}

export async function readArtifact<Data>(pool: pg.Pool, owner: ArtifactOwner, name: string): Promise<Data> {
  return decodeArtifact<Data>(await readArtifactBytes(pool, owner, name));
}
