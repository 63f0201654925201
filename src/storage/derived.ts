/**
 * Keeps what has been worked out from a corpus, such as an index, so that a restart need not work it out again. All
 * of it is safe to throw away: it is in no backup, and a reader must expect to find nothing.
 */
import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { decodeArtifact, encodeArtifact } from '../artifact.js';
import { LatentError } from '../errors.js';
import { readChunks, writeChunks } from './chunks.js';
import { inBatches, query, sql, type Connection, type Sql } from './sql.js';

/** The data goes when its corpus does, or its job if it has one. */
export interface DerivedPlace {
  readonly corpusId: string;
  readonly jobId?: string;
  /** It should name the layout of the data too, so that a later release never reads an earlier one's. */
  readonly key: string;
}

export interface Derived<Data> {
  /** The revision of the corpus that the data was made from. */
  readonly revision: number;
  readonly data: Data;
}

/** A month spans the gaps between monthly reports. */
const UNUSED = '35 days';
const ABANDONED = '1 day';
const CHUNKS_PER_STEP = 16;

const at = ({ corpusId, jobId, key }: DerivedPlace): Sql =>
  sql`corpus_id = ${corpusId} AND key = ${key} AND job_id IS NOT DISTINCT FROM ${jobId}`;

/** Stores plain data. Once all of it is there, it takes the place of any that is not of a later revision. */
export async function writeDerived(
  connection: Connection,
  place: DerivedPlace,
  { revision, data }: Derived<unknown>,
): Promise<void> {
  const id = randomUUID();
  await query(
    connection,
    sql`INSERT INTO derived (id, corpus_id, job_id, key, revision)
        VALUES (${id}, ${place.corpusId}, ${place.jobId}, ${place.key}, ${revision})`,
  );
  const rows = { table: sql`derived_chunks`, owner: sql`${id}` };
  const size = await writeChunks(connection, rows, encodeArtifact(data));
  await query(
    connection,
    sql`WITH replaced AS (DELETE FROM derived WHERE ${at(place)} AND size IS NOT NULL AND revision <= ${revision})
        UPDATE derived SET size = ${size} WHERE id = ${id}`,
  );
}

/**
 * The latest data in a place, or with `onlyRevision` none if that is of another. Data that is damaged, or is replaced
 * while it is read, counts as none. Its arrays are in shared memory, so another thread can take them uncopied.
 */
export async function readDerived<Data>(
  pool: pg.Pool,
  place: DerivedPlace,
  onlyRevision?: number,
): Promise<Derived<Data> | undefined> {
  const [found] = await query<{ id: string; revision: number; size: string }>(
    pool,
    sql`UPDATE derived SET used_at = now()
        WHERE id = (SELECT id FROM derived WHERE ${at(place)} AND size IS NOT NULL ORDER BY revision DESC LIMIT 1)
        RETURNING id, revision, size`,
  );
  if (!found || found.revision !== (onlyRevision ?? found.revision)) return undefined;
  const chunks = `FROM derived_chunks WHERE derived_id = ${pg.escapeLiteral(found.id)}`;
  const bytes = await readChunks(pool, chunks, new Uint8Array(new SharedArrayBuffer(Number(found.size))));
  try {
    return { revision: found.revision, data: decodeArtifact<Data>(bytes) };
  } catch (error) {
    if (!(error instanceof LatentError)) throw error;
    await query(pool, sql`DELETE FROM derived WHERE id = ${found.id}`);
    return undefined;
  }
}

/** Frees what has been replaced, has lost its owner, was never finished or is no longer read. */
export async function purgeDerived(connection: Connection): Promise<void> {
  await query(
    connection,
    sql`DELETE FROM derived WHERE used_at < now() - (CASE WHEN size IS NULL THEN ${ABANDONED} ELSE ${UNUSED} END)::interval`,
  );
  await inBatches(connection, {
    table: sql`derived_chunks`,
    where: sql`NOT EXISTS (SELECT FROM derived WHERE id = derived_id)`,
    rows: CHUNKS_PER_STEP,
  });
}
