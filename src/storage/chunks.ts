/** Large values are stored as rows of a fixed size, so that no statement holds the database for long. */
import pg from 'pg';

/** Small enough that the embedded database is free for others between two chunks. */
const CHUNK_BYTES = 2 ** 20;

/** The same bytes in chunks of one size. Each chunk overwrites the last. */
export function* inChunks(pieces: readonly Uint8Array[]): Generator<Buffer> {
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
 * Joins the rows of `chunks`, a FROM and WHERE clause whose values are escaped. What is missing stays zero, for a
 * checksum to find.
 */
export async function readChunks(pool: pg.Pool, chunks: string, size: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(size);
  for (let ordinal = 0; ordinal * CHUNK_BYTES < size; ordinal++) {
    const chunk = await copyBytes(pool, `SELECT bytes ${chunks} AND ordinal = ${ordinal}`);
    chunk?.copy(bytes, ordinal * CHUNK_BYTES);
  }
  return bytes;
}

/** Before the first value of a binary COPY stand its 19-byte header, the number of fields, and the value's length. */
const VALUE_START = 19 + 2 + 4;

class CopyOut extends pg.Query {
  readonly messages: Buffer[] = [];

  /** `pg` calls this for each message, and then reuses the chunk's memory. */
  handleCopyData({ chunk }: { chunk: Buffer }): void {
    this.messages.push(Buffer.from(chunk));
  }
}

/**
 * The one `bytea` that `select` finds, or nothing. An ordinary query sends it in hexadecimal, and takes five times as
 * long. COPY takes no parameters, so the values in `select` must be escaped.
 */
async function copyBytes(pool: pg.Pool, select: string): Promise<Buffer | undefined> {
  const copy = new CopyOut(`COPY (${select}) TO STDOUT (FORMAT binary)`);
  // A pool answers any query with a promise, though its types say so only of plain ones.
  await (pool.query(copy) as unknown as Promise<unknown>);
  const answer = Buffer.concat(copy.messages);
  if (answer.length < VALUE_START) return undefined;
  return answer.subarray(VALUE_START, VALUE_START + answer.readInt32BE(VALUE_START - 4));
}
