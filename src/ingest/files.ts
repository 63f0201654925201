import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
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

const orExplain = <Result>(path: string, work: Promise<Result>) =>
  work.catch((error) => Promise.reject(unreadable(path, error)));

function fileSource(name: string, path: string, size: number): FileSource {
  async function* open() {
    try {
      yield* createReadStream(name);
    } catch (error) {
      throw unreadable(name, error);
    }
  }
  return { name, path, size, open };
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
export async function findFiles(paths: string[], anyName = false) {
  const sources: FileSource[] = [];
  const skipped: string[] = [];

  async function search(folder: string, prefix: string) {
    const entries = await orExplain(folder, readdir(folder, { withFileTypes: true }));
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const name = join(folder, entry.name);
      if (isClutter(entry.name)) continue;
      if (entry.isDirectory()) await search(name, `${prefix}${entry.name}/`);
      else if (!entry.isFile() || !isImportable(name, anyName)) skipped.push(name);
      else {
        const { size } = await orExplain(name, stat(name));
        sources.push({ ...fileSource(name, prefix + entry.name, size), inFolder: true });
      }
    }
  }

  for (const path of paths) {
    const found = await orExplain(path, stat(path));
    if (found.isDirectory()) await search(path, '');
    else sources.push(fileSource(path, basename(path), found.size));
  }
  return { sources, skipped };
}
