import { destination, pino, type Logger } from 'pino';
import { messageOf, type LatentError } from '../errors.js';
import { codeOf } from '../storage/failures.js';

/** JSON lines on standard error. */
export const openLog = (level: string): Logger =>
  pino({ level, serializers: { err: outline } }, destination(2));

/** Logs the stack of a fault in LatentQL's code or in a plugin's, which users are not shown. */
export function logFault(log: Logger, error: LatentError, what: string): void {
  if (error.code === 'INTERNAL' || (error.code === 'PLUGIN_FAILED' && error.cause))
    log.error({ err: error.cause ?? error }, what);
}

/** A database error carries its statement's values and the row at fault, and other messages quote their input. */
function outline(error: unknown): object {
  const [heading, ...frames] = ((Object(error) as Error).stack || messageOf(error)).split(/\n +at /);
  return { message: heading.replace(/".*"/s, '"…"').slice(0, 300), code: codeOf(error) || undefined, frames };
}
