/** Large values are stored as rows of a fixed size, so that no statement holds the database for long. */
import pg from 'pg';
import { query, sql, type Connection, type Sql } from './sql.js';

/** Small enough that the embedded database is free for others between two chunks. */
const CHUNK_BYTES = 2 ** 20;

/**
 * Adds rows to `table` that begin with the values in `owner`, and returns the number of bytes. PostgreSQL marks a page when
 * it is first read, and after a checkpoint has to log and write the whole page again for that. So each row is read at once.
 */
export async function writeChunks(
  connection: Connection,
  { table, owner }: { table: Sql; owner: Sql },
  pieces: readonly Uint8Array[],
): Promise<number> {
  let ordinal = 0;
  let size = 0;
  for (const chunk of inChunks(pieces)) {
    const [{ ctid }] = await query(
      connection,
      sql`INSERT INTO ${table} VALUES (${owner}, ${ordinal++}, ${chunk}) RETURNING ctid`,
    );
    await query(connection, sql`SELECT length(bytes || '') FROM ${table} WHERE ctid = ${ctid}`);
    size += chunk.length;
  }
  return size;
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

/**
 * Fills `bytes` with the rows of `chunks`, a FROM and WHERE clause whose values are escaped. What is missing stays zero,
 * for a checksum to find. The database fetches one row while another is copied.
 */
export async function readChunks(pool: pg.Pool, chunks: string, bytes: Uint8Array): Promise<Uint8Array> {
  const count = Math.ceil(bytes.length / CHUNK_BYTES);
  const readEveryOther = async (first: number) => {
    for (let ordinal = first; ordinal < count; ordinal += 2) {
      const target = bytes.subarray(ordinal * CHUNK_BYTES, (ordinal + 1) * CHUNK_BYTES);
      // A pool answers any query with a promise, though its types say so only of plain ones.
      await (pool.query(
        new CopyInto(target, `SELECT bytes ${chunks} AND ordinal = ${ordinal}`),
      ) as unknown as Promise<unknown>);
    }
  };
  await Promise.all([0, 1].map(readEveryOther));
  return bytes;
}

/** Before the first value of a binary COPY stand its 19-byte header, the number of fields, and the value's length. */
const VALUE_START = 19 + 2 + 4;

/**
 * Writes the one `bytea` that `select` finds into `target`. An ordinary query sends it in hexadecimal, and takes five
 * times as long. COPY takes no parameters, so the values in `select` must be escaped.
 */
class CopyInto extends pg.Query {
  /** Where in `target` the next message begins. */
  private offset = -VALUE_START;

  constructor(
    private readonly target: Uint8Array,
    select: string,
  ) {
    super(`COPY (${select}) TO STDOUT (FORMAT binary)`);
  }

  /** `pg` calls this for each message. */
  handleCopyData({ chunk }: { chunk: Buffer }): void {
    const skipped = Math.max(0, -this.offset);
    if (skipped < chunk.length) chunk.copy(this.target, this.offset + skipped, skipped);
    this.offset += chunk.length;
  }
}
