/** Files on disk. The calls are synchronous, as waiting for the thread pool costs far more than reading a small file. */
import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LatentError, quote } from '../errors.js';
import { formatOfName } from './format.js';
import type { Source } from './source.js';

export interface FileSource extends Source {
  size: number;
}

function unreadable(path: string, error: unknown): LatentError {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return new LatentError('NOT_FOUND', `There is no file or folder ${quote(path)}.`);
  return new LatentError('BAD_FILE', `${quote(path)} cannot be read (${code}). Check its permissions.`);
}

function orExplain<Result>(path: string, work: (path: string) => Result): Result {
  try {
    return work(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** Every file is read through this buffer, as large as a stream's. */
const room = Buffer.alloc(64 * 1024);

function* chunksOf(name: string): Iterable<Uint8Array> {
  const file = orExplain(name, () => openSync(name, 'r'));
  const read = () => orExplain(name, () => readSync(file, room));
  try {
    for (let size = read(); size > 0; size = read()) yield Buffer.from(room.subarray(0, size));
  } finally {
    closeSync(file);
  }
}

const statOf = (path: string) => orExplain(path, () => statSync(path));

function fileSource(name: string, path: string, inFolder?: boolean): FileSource {
  return { name, path, inFolder, size: statOf(name).size, open: () => chunksOf(name) };
}

/** Hidden files, Office's lock files and installed packages are nobody's writing. */
export const isClutter = (name: string) => /^(\.|~\$|node_modules$|__MACOSX$)/.test(name);

/** In a folder or an archive, a file is taken if its extension is known or `anyName` is set. */
export const isImportable = (name: string, anyName: boolean) => anyName || formatOfName(name) !== undefined;

export const skippedWarning = (skipped: string[]) =>
  `left out ${skipped.length} link(s) or file(s) of no known format, such as ${quote(skipped[0])}.`;

/**
 * The files that `paths` name, with folders searched in name order. Those that cannot be imported are `skipped`.
 * Links are not followed in a folder, as they may lead out of it.
 */
export function findFiles(paths: string[], anyName = false) {
  const sources: FileSource[] = [];
  const skipped: string[] = [];

  function search(folder: string, prefix: string) {
    const entries = orExplain(folder, () => readdirSync(folder, { withFileTypes: true }));
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = join(folder, entry.name);
      if (isClutter(entry.name)) continue;
      if (entry.isDirectory()) search(name, `${prefix}${entry.name}/`);
      else if (!entry.isFile() || !isImportable(name, anyName)) skipped.push(name);
      else sources.push(fileSource(name, prefix + entry.name, true));
    }
  }

  for (const path of paths) {
    if (statOf(path).isDirectory()) search(path, '');
    else sources.push(fileSource(path, basename(path)));
  }
  return { sources, skipped };
}
