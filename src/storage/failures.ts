import { LatentError, messageOf, type ErrorCode } from '../errors.js';

/** Faults below the product that users can do something about, by SQLSTATE or system error code. */
const knownFaults: [RegExp, ErrorCode, string][] = [
  [/^(22021|22P05)$/, 'BAD_INPUT', 'An argument holds a NUL character, which no stored name or text has.'],
  [/^23503$/, 'NOT_FOUND', 'The corpus or model that this belongs to has just been deleted.'],
  [/^(53100|ENOSPC)$/, 'DISK_FULL', "The database's disk is full. Free some space, and try again."],
  [
    /^(08...|57P0.|53300|ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN)$/,
    'UNAVAILABLE',
    'The database cannot be reached. Try again shortly.',
  ],
  [
    /^ERR_WORKER_OUT_OF_MEMORY$/,
    'OUT_OF_MEMORY',
    'The work ran out of memory. Try it on less text, or with fewer topics.',
  ],
];

export function codeOf(error: unknown): string {
  const { code = '' } = Object(error) as { code?: unknown };
  // The driver gives no code when a connection ends under a query.
  return /^Connection terminated|is not queryable$|^timeout exceeded when trying to connect/.test(
    messageOf(error),
  )
    ? '08006'
    : String(code);
}

/** What to tell a user of any error. One that was not meant for users keeps its SQL, paths and stack to itself. */
export function explain(error: unknown): LatentError {
  if (error instanceof LatentError) return error;
  const [, code = 'INTERNAL', message = 'LatentQL met an error of its own. Its log has the details.'] =
    knownFaults.find(([pattern]) => pattern.test(codeOf(error))) ?? [];
  return new LatentError(code, message, { cause: error });
}

/** Why the first connection to PostgreSQL failed, without the password in its URL. */
export function unreachable(url: string, cause: unknown): LatentError {
  const place = url.replace(/\/\/.*@/, '//').replace(/\?.*/, '');
  const message = `Cannot open ${place}: ${messageOf(cause) || codeOf(cause)}. Check --database-url.`;
  return new LatentError('UNAVAILABLE', message, { cause });
}

export const DEADLOCK = '40P01';
export const UNIQUE_VIOLATION = '23505';
