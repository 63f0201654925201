import pg from 'pg';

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
export async function copyBytes(pool: pg.Pool, select: string): Promise<Buffer | undefined> {
  const copy = new CopyOut(`COPY (${select}) TO STDOUT (FORMAT binary)`);
  // A pool answers any query with a promise, though its types say so only of plain ones.
  await (pool.query(copy) as unknown as Promise<unknown>);
  const answer = Buffer.concat(copy.messages);
  if (answer.length < VALUE_START) return undefined;
  return answer.subarray(VALUE_START, VALUE_START + answer.readInt32BE(VALUE_START - 4));
}
