import type { Bytes } from './bytes.js';

/** A file to import, from disk, an upload or an archive. */
export interface Source {
  /** What messages call the file. Its extension tells the format. */
  name: string;
  /** Its path within the folder being imported, kept with a document that is a whole file. */
  path?: string;
  /** Whether it was found in a folder or an archive, and was not named by the user. */
  inFolder?: boolean;
  open(): Bytes | Iterable<Uint8Array>;
}

export type Sources = Iterable<Source> | AsyncIterable<Source>;
