import { destination, pino, type Logger } from 'pino';
import { messageOf } from '../errors.js';
import { codeOf } from '../storage/failures.js';

/** JSON lines on standard error. */
export const openLog = (level: string): Logger =>
  pino({ level, serializers: { err: outline } }, destination(2));

/** A database error carries its statement's values and the row at fault, and other messages quote their input. */
function outline(error: unknown): object {
  // An error from a task thread arrives as the text of its stack.
  const [heading, ...frames] = ((error instanceof Error && error.stack) || messageOf(error)).split(/\n +at /);
  return { message: heading.replace(/".*"/s, '"…"').slice(0, 300), code: codeOf(error) || undefined, frames };
}
