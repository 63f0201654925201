/** How an operator writes an encoder: as a hub name, a folder or MODEL@URL. */
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';

export const isHubName = (given: string): boolean =>
  /^\w[\w.-]*\/\w[\w.-]*$/.test(given) && !existsSync(given);

/** The two parts of MODEL@URL, if this holds an address at all. */
export function serviceParts(given: string): { model?: string; address: string } | undefined {
  const parts = /^(?:(.*?)@)??(https?:\/\/.*)$/i.exec(given);
  return parts ? { model: parts[1], address: parts[2] } : undefined;
}

/** What a fit calls it: the hub name, the service's model, or the last part of the folder's path. */
export const encoderName = (given: string): string =>
  serviceParts(given)?.model ?? (isHubName(given) || !existsSync(given) ? given : basename(resolve(given)));
