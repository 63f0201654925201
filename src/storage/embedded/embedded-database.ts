import { once } from 'node:events';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import { LatentError, messageOf, type ErrorCode } from '../../errors.js';
import type { DatabaseAddress } from '../address.js';
import { codeOf } from '../failures.js';
import type { Setup } from './database-thread.js';
import { lockDirectory, type DirectoryLock, type Tenure } from './directory-lock.js';

function stopped(status: number): LatentError {
  const full = status === constants.errno.ENOSPC;
  const cause = full ? 'its disk is full. Free some space' : 'it cannot write. Check its disk';
  const message = `The database has stopped, since ${cause}, and start again. Nothing that was acknowledged is lost.`;
  return new LatentError(full ? 'DISK_FULL' : 'UNAVAILABLE', message);
}

/** PGlite in a thread of its own, on a locked directory. */
export class EmbeddedDatabase {
  private constructor(
    private readonly thread: Worker,
    readonly lock: DirectoryLock,
  ) {}

  static async open(directory: string, tenure?: Tenure): Promise<EmbeddedDatabase> {
    const lock = await lockDirectory(directory, tenure);
    const workerData: Setup = { directory: resolve(directory, 'database') };
    const thread = new Worker(new URL('./database-thread.js', import.meta.url), { workerData, execArgv: [] });
    thread.once('exit', () => lock.release());
    await once(thread, 'message').catch((cause: unknown) => {
      // An error loses its class on its way out of a thread.
      if (cause instanceof Error && cause.name === 'LatentError')
        throw new LatentError(codeOf(cause) as ErrorCode, cause.message);
      const message = `Cannot open the database in ${directory}: ${messageOf(cause)}. If it is damaged, restore a backup.`;
      throw new LatentError(codeOf(cause) === 'ENOSPC' ? 'DISK_FULL' : 'UNAVAILABLE', message, { cause });
    });
    // Nothing works without the database, so its loss ends the process. The next start recovers it.
    thread.once('exit', (status) => {
      if (status !== 0) throw stopped(status);
    });
    return new EmbeddedDatabase(thread, lock);
  }

  /** A new address, for one thread. */
  address(): DatabaseAddress {
    const { port1, port2 } = new MessageChannel();
    this.thread.postMessage({ listener: port2 }, [port2]);
    return { port: port1 };
  }

  async close(): Promise<void> {
    this.thread.postMessage({ close: true });
    await once(this.thread, 'exit');
  }
}
