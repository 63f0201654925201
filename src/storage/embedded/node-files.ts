/** What PGlite's file system lacks. It is Emscripten's NODEFS, which is no public interface, so tests watch over this. */
import fs from 'node:fs';
import { constants } from 'node:os';
import type { PGlite } from '@electric-sql/pglite';

/** PostgreSQL survives a table that cannot grow, but not a log that cannot. So this much is left for the log. */
const RESERVE_BYTES = 128 * 2 ** 20;
const MEGABYTE = 2 ** 20;
/** Emscripten numbers errors as WASI does. */
const ENOSPC = 51;

interface Stream {
  readonly nfd?: number;
  readonly node: unknown;
  readonly path: string;
}

interface Emscripten {
  FS: { ErrnoError: new (errno: number) => Error };
  NODEFS: {
    stream_ops: {
      fsync?(stream: Stream): number;
      write(stream: Stream, buffer: Int8Array, offset: number, length: number, position: number): number;
    };
    realPath(node: unknown): string;
  };
}

/** Gives the database a real fsync, stops its tables short of a full disk, and reports what it writes to its log. */
export function extendFiles(database: PGlite, directory: string, onLogged: (bytes: number) => void): void {
  const { FS, NODEFS } = database.Module as unknown as Emscripten;
  const { stream_ops: operations } = NODEFS;
  operations.fsync = ({ nfd, node }) => {
    if (nfd === undefined) syncPath(NODEFS.realPath(node));
    else orStop(() => fs.fsyncSync(nfd));
    return 0;
  };

  const { write } = operations;
  operations.write = (stream, buffer, offset, length, position) => {
    const perform = () => write(stream, buffer, offset, length, position);
    if (stream.path.includes('pg_wal')) return (onLogged(length), orStop(perform));
    // Only a step into a new megabyte is checked, so the small tables that record failures and deletions can still grow.
    if (position > 0 && position % MEGABYTE === 0 && position >= fs.fstatSync(stream.nfd!).size) {
      const { bavail, bsize } = fs.statfsSync(directory);
      if (bavail * bsize < RESERVE_BYTES) throw new FS.ErrnoError(ENOSPC);
    }
    return perform();
  };
}

/** After such a failure only recovery is safe. PostgreSQL would abort, but a thread can catch that and carry on. */
function orStop<Result>(write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    const { errno, code } = error as NodeJS.ErrnoException;
    process.exit(errno === ENOSPC || code === 'ENOSPC' ? constants.errno.ENOSPC : constants.errno.EIO);
  }
}

/** Windows syncs neither directories nor files opened for reading. */
export const CAN_SYNC_PATHS = process.platform !== 'win32';

function syncPath(path: string): void {
  if (!CAN_SYNC_PATHS) return;
  const file = fs.openSync(path, 'r');
  try {
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}
