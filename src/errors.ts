/** Why something was refused or failed. Clients see it as `extensions.code` or as a job's `errorCode`. */
export type ErrorCode =
  | 'BAD_INPUT'
  | 'BAD_FILE'
  | 'NOT_FOUND'
  | 'ALREADY_EXISTS'
  | 'NOT_READY'
  | 'NOT_APPLICABLE'
  | 'EMPTY_CORPUS'
  | 'EMPTY_VOCABULARY'
  | 'NO_TAGS'
  | 'TOO_MANY_TOPICS'
  | 'UNSUITABLE_WEIGHTS'
  | 'UNKNOWN_TERM'
  | 'UNKNOWN_PLUGIN'
  | 'PLUGIN_FAILED'
  | 'ENCODER_FAILED'
  | 'FETCH_FAILED'
  | 'LIMIT_EXCEEDED'
  | 'RATE_LIMITED'
  | 'OUT_OF_MEMORY'
  | 'DISK_FULL'
  | 'DAMAGED_ARTIFACT'
  | 'UNSUPPORTED_VERSION'
  | 'DIRECTORY_IN_USE'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'UNAVAILABLE'
  | 'WORKER_LOST'
  | 'INTERNAL';

/** An error meant for users. Its message names the cause, the offending value and the remedy. */
export class LatentError extends Error {
  override readonly name = 'LatentError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return typeof error === 'object' && error && 'message' in error ? String(error.message) : String(error);
}

/** A user's value as it should appear in a message: quoted, and cut short. */
export function quote(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? String(value));
  return text.length > 80 ? `${text.slice(0, 79).toWellFormed()}…` : text;
}
