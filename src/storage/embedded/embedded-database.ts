import { once } from 'node:events';
import { resolve } from 'node:path';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { DatabaseAddress } from '../address.js';
import { lockDirectory, type DirectoryLock } from './directory-lock.js';

/** PGlite in a thread of its own, on a locked directory. */
export class EmbeddedDatabase {
  private constructor(
    private readonly thread: Worker,
    readonly lock: DirectoryLock,
  ) {}

  static async open(directory: string): Promise<EmbeddedDatabase> {
    const lock = await lockDirectory(directory);
    const workerData = resolve(directory, 'database');
    const thread = new Worker(new URL('./database-thread.js', import.meta.url), { workerData, execArgv: [] });
    thread.once('exit', () => lock.release());
    await once(thread, 'message');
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
