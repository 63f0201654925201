import { LatentError, messageOf, type ErrorCode } from '../errors.js';

export const DEADLOCK = '40P01';
export const UNIQUE_VIOLATION = '23505';
const NO_PRIVILEGE = '42501';

const GRANT_REMEDY =
  "The role must own LatentQL's tables, and be able to create their schemas: GRANT CREATE ON DATABASE the_database TO the_role.";

/** Faults below the product that users can do something about, by SQLSTATE or system error code. */
const knownFaults: [RegExp, ErrorCode, string][] = [
  [/^(22021|22P05)$/, 'BAD_INPUT', 'An argument holds a NUL character, which no stored name or text has.'],
  [/^23503$/, 'NOT_FOUND', 'The corpus or model that this belongs to has just been deleted.'],
  [/^42501$/, 'FORBIDDEN', `The database has refused LatentQL's role a privilege. ${GRANT_REMEDY}`],
  [/^25006$/, 'UNAVAILABLE', 'The database is read-only. Point --database-url at the primary server.'],
  [
    /^(57014|55P03)$/,
    'UNAVAILABLE',
    "The database has cancelled a statement. Try again, or raise the statement_timeout or lock_timeout of LatentQL's role.",
  ],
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
  // `pg` gives no code when a connection ends under a query or cannot be had in time, so only the text tells.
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

/** Why PostgreSQL could not be made ready for use, without the password in its URL. */
export function cannotOpen(url: string, cause: unknown): LatentError {
  if (cause instanceof LatentError) return cause;
  const place = url.replace(/\/\/.*@/, '//').replace(/\?.*/, '');
  const problem = `Cannot open ${place}: ${messageOf(cause) || codeOf(cause)}.`;
  if (codeOf(cause) === NO_PRIVILEGE)
    return new LatentError('FORBIDDEN', `${problem} ${GRANT_REMEDY}`, { cause });
  const remedy = /CERT|SIGNATURE/.test(codeOf(cause))
    ? "Name the server's authority with sslrootcert=FILE in the URL, or use sslmode=require, which does not check it."
    : 'Check --database-url.';
  return new LatentError('UNAVAILABLE', `${problem} ${remedy}`, { cause });
}
