import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf } from '../errors.js';
import { inMegabytes, isOverpacked, limits } from './limits.js';
import { FileFault } from './rows.js';

export type Bytes = AsyncIterable<Uint8Array>;

/** Readers work on this much at a time, which keeps each step short however the bytes arrive. */
const CHUNK = 128 * 1024;

/** The first bytes of a stream, the whole stream again, and a way to let go of it unread. */
export async function peek(source: Bytes, size = 2 * CHUNK) {
  const iterator = source[Symbol.asyncIterator]();
  const taken: Uint8Array[] = [];
  let length = 0;
  while (length < size) {
    const next = await iterator.next();
    if (next.done) break;
    taken.push(next.value);
    length += next.value.length;
  }
  async function* bytes() {
    for (const chunk of taken) yield chunk;
    if (length >= size) yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return {
    head: Buffer.concat(taken, Math.min(length, size)),
    bytes: bytes(),
    close: () => iterator.return?.(),
  };
}

/** The same bytes in chunks of bounded size, refused once they pass `limit`. */
export async function* capped(source: Bytes | Iterable<Uint8Array>, limit: number): Bytes {
  let size = 0;
  for await (const chunk of source) {
    size += chunk.length;
    if (size > limit) {
      const message = `the file is larger than ${inMegabytes(limit)}, the limit for its format. Split it.`;
      throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
    }
    for (let start = 0; start < chunk.length; start += CHUNK) yield chunk.subarray(start, start + CHUNK);
  }
}

/** All the bytes, in memory that other threads can read without a copy. */
export async function collected(source: Bytes): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source) {
    chunks.push(chunk);
    size += chunk.length;
  }
  const bytes = Buffer.from(new SharedArrayBuffer(size));
  for (const chunk of chunks.reverse()) bytes.set(chunk, (size -= chunk.length));
  return bytes;
}

/** Undoes gzip, which is known by its first two bytes (RFC 1952) whatever the file is called. */
export async function* unpacked(source: Bytes): Bytes {
  const { head, bytes, close } = await peek(source, 2);
  try {
    yield* head[0] === 0x1f && head[1] === 0x8b ? gunzipped(bytes) : bytes;
  } finally {
    // Not awaited: gunzip reads ahead, and its last read may be waiting on a silent sender.
    close()?.catch(() => {});
  }
}

async function* gunzipped(bytes: Bytes): Bytes {
  const gunzip = createGunzip({ chunkSize: CHUNK });
  let size = 0;
  try {
    // An error of either stream reaches the loop, through `gunzip`.
    for await (const chunk of pipeline(Readable.from(bytes), gunzip, () => {})) {
      size += chunk.length;
      if (isOverpacked(size, gunzip.bytesWritten)) {
        const message = `the file unpacks to over ${limits.gzipRatio} times its size. Import it uncompressed.`;
        throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
      }
      yield chunk;
    }
  } catch (error) {
    if (!String((error as NodeJS.ErrnoException).code).startsWith('Z_')) throw error;
    throw new FileFault(`the gzip data is damaged or cut short (${messageOf(error)}). Compress it again.`);
  }
}
