/** Large values are stored as rows of a fixed size, so that no statement holds the database for long. */
import type pg from 'pg';
import { copyBytes } from './binary-copy.js';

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
