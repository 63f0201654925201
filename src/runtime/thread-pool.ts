import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { LatentError } from '../errors.js';
import type { TraceStep } from '../plugins/trace.js';
import type { Task, TaskMessage, TaskOrder, ThreadSetup } from './task.js';

export interface TaskOptions {
  /** Ends the task's thread, whatever it is doing. */
  readonly signal?: AbortSignal;
  onProgress?(fraction: number, step?: TraceStep): void;
}

/** Runs tasks off the request thread, on up to `size` threads that are kept warm. */
export class ThreadPool {
  private readonly threads = new Set<Worker>();
  /** The last is the most recently used, and its cache the most likely to help. */
  private readonly idle: Worker[] = [];
  private readonly waiting: (() => void)[] = [];
  private busy = 0;
  private closed = false;

  constructor(
    private readonly size: number,
    private readonly setup: () => ThreadSetup,
  ) {}

  run<Input, Output>(task: Task<Input, Output>, input: Input, options?: TaskOptions): Promise<Output>;
  /** @deprecated Use `defineTask`. */
  run<T extends Task['work']>(
    module: URL,
    input: Parameters<T>[0],
    options?: TaskOptions,
  ): Promise<Awaited<ReturnType<T>>>;
  run(task: Task | URL, input: unknown, options: TaskOptions = {}): Promise<unknown> {
    return this.send({ module: task instanceof URL ? task.href : task.module, call: { input } }, options);
  }

  /** Starts a thread and loads `module` in it, so that the first task need not wait for that. */
  async warm(module: string): Promise<void> {
    await this.send({ module }, {});
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(Array.from(this.threads, (thread) => thread.terminate()));
  }

  private async send(order: TaskOrder, { signal, onProgress }: TaskOptions): Promise<unknown> {
    await this.takeTurn(signal);
    const thread = this.idle.pop() ?? this.start();
    let answered = false;
    try {
      thread.postMessage(order);
      for await (const [message] of on(thread, 'message', { signal, close: ['exit'] }) as AsyncIterable<
        [TaskMessage]
      >) {
        if ('progress' in message) onProgress?.(message.progress, message.step);
        else {
          answered = true;
          if ('output' in message) return message.output;
          throw new LatentError(message.failure.code, message.failure.message, {
            cause: message.failure.cause,
          });
        }
      }
      throw new LatentError('WORKER_LOST', 'The thread that ran this work exited before it had finished.');
    } finally {
      if (answered) this.idle.push(thread);
      else await thread.terminate();
      this.busy--;
      this.waiting.splice(0).forEach((wake) => wake());
    }
  }

  /** A task that is called off while it waits leaves at once, and costs no warm thread its life. */
  private async takeTurn(signal?: AbortSignal): Promise<void> {
    for (;;) {
      signal?.throwIfAborted();
      if (this.closed)
        throw new LatentError('UNAVAILABLE', 'The server is shutting down. Try again shortly.');
      if (this.busy < this.size) return void this.busy++;
      let wake!: () => void;
      await new Promise<void>((resolve) => {
        this.waiting.push((wake = resolve));
        signal?.addEventListener('abort', wake);
      });
      signal?.removeEventListener('abort', wake);
    }
  }

  private start(): Worker {
    const workerData = this.setup();
    const transferList = 'port' in workerData.address ? [workerData.address.port] : [];
    const thread = new Worker(new URL('./task-thread.js', import.meta.url), {
      workerData,
      transferList,
      execArgv: [],
    });
    this.threads.add(thread);
    // A running task hears of an error itself. An idle thread that dies is simply forgotten.
    return thread
      .on('error', () => {})
      .on('exit', () => {
        this.threads.delete(thread);
        if (this.idle.includes(thread)) this.idle.splice(this.idle.indexOf(thread), 1);
      });
  }
}
