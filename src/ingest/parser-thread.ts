import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Reply, Tasks } from './parser-worker.js';
import { FileFault } from './rows.js';

const HEAP_MB = 2048;
const IDLE_MS = 10_000;
const MS_PER_MEGABYTE = 2000;

/**
 * Runs the parsers that take a whole file in one step (pages, feeds, Markdown, workbooks) on another thread, one
 * file at a time. Requests are answered meanwhile, and a file that would take endless time or memory costs only
 * this thread. The thread starts when needed and ends when idle.
 */
export class ParserThread {
  private worker?: Worker;
  private idle?: NodeJS.Timeout;
  private queue: Promise<unknown> = Promise.resolve();

  /** `patience` is the milliseconds allowed for a small file; a large one gets more. */
  constructor(private readonly patience = 30_000) {}

  run<Task extends keyof Tasks>(task: Task, ...inputs: Parameters<Tasks[Task]>) {
    const result = this.queue.then(() => this.send(task, inputs));
    this.queue = result.then(
      () => {},
      () => {},
    );
    return result as ReturnType<Tasks[Task]>;
  }

  async close(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    clearTimeout(this.idle);
    await worker?.terminate();
  }

  private async send(task: keyof Tasks, inputs: [{ length: number }, ...unknown[]]): Promise<unknown> {
    clearTimeout(this.idle);
    const worker = (this.worker ??= this.start());
    // A workbook is about a tenth of the size of the XML in it.
    const megabytes = (inputs[0].length / 2 ** 20) * (task === 'workbook' ? 10 : 1);
    const allowed = this.patience + megabytes * MS_PER_MEGABYTE;
    const late = new AbortController();
    // This timer, and not the thread, keeps the process alive while a file is parsed.
    const timer = setTimeout(() => late.abort(), allowed);
    let reply: Reply;
    try {
      worker.postMessage({ task, inputs });
      [reply] = await once(worker, 'message', { signal: late.signal });
    } catch (error) {
      await this.close();
      const tooLarge = (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
      if (!tooLarge && !late.signal.aborted) throw error;
      const limit = tooLarge ? `${HEAP_MB} MB of memory` : `${Math.round(allowed / 1000)} s`;
      const message = `parsing it takes more than ${limit}. Split it, or save its text in a simpler format.`;
      throw new FileFault(message, undefined, 'LIMIT_EXCEEDED');
    } finally {
      clearTimeout(timer);
    }
    this.idle = setTimeout(() => void this.close(), IDLE_MS).unref();
    if ('result' in reply) return reply.result;
    const { message, place, code, columns } = reply.fault;
    throw new FileFault(message, place, code, columns);
  }

  private start(): Worker {
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB };
    const worker = new Worker(new URL('./parser-worker.js', import.meta.url), {
      resourceLimits,
      execArgv: [],
    });
    worker.on('error', () => void (this.worker === worker && this.close())).unref();
    return worker;
  }
}
