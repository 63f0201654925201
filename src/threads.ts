/**
 * Calls to functions in other threads, for tasks, parsers and counting helpers alike. This is not piscina, which gives
 * all its threads the same start-up data and lets no caller choose one: a task thread is handed a database port of its
 * own, and a counting helper keeps its tally from call to call.
 */
import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';
import pLimit from 'p-limit';
import { LatentError, messageOf, type ErrorCode } from './errors.js';

/** What a thread offers. Arguments and results are copied across. */
type Functions = Record<string, (...inputs: never[]) => unknown>;

/** An error as plain data, since copying an error loses its class and its code. */
interface Failure {
  readonly message: string;
  readonly forUsers: boolean;
  readonly code?: ErrorCode;
  readonly stack?: string;
  readonly cause?: Failure;
}

type Reply<News> = { readonly result: unknown } | { readonly failure: Failure } | { readonly news: News };

export interface CallOptions<News> {
  /** Ends the thread, whatever it is doing. */
  readonly signal?: AbortSignal;
  /** Hears what the function passes to `tell`. */
  onNews?(news: News): void;
}

/** A thread whose module has called `serve`. It keeps the process alive only while it owes an answer. */
export class Thread<Offered extends Functions, News = never> {
  private readonly worker: Worker;
  /** The unanswered calls, oldest first. */
  private readonly calls: (CallOptions<News> & {
    resolve(result: never): void;
    reject(error: unknown): void;
  })[] = [];
  /** Why it has ended, once it has. */
  ending?: unknown;

  constructor(module: URL, options?: WorkerOptions) {
    this.worker = new Worker(module, { ...options, execArgv: [] })
      .on('message', (reply: Reply<News>) => this.hear(reply))
      .on('error', (error) => void this.close(error))
      .on('exit', () => void this.close());
    this.worker.unref();
  }

  /** Calls run one at a time, in order. */
  async call<Name extends keyof Offered>(
    name: Name,
    inputs: Parameters<Offered[Name]>,
    { signal, onNews }: CallOptions<News> = {},
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    signal?.throwIfAborted();
    if (this.ending) throw this.ending;
    this.worker.postMessage({ name, inputs });
    this.worker.ref();
    const abort = () => void this.close(signal?.reason);
    signal?.addEventListener('abort', abort);
    return new Promise<never>((resolve, reject) => this.calls.push({ resolve, reject, onNews })).finally(() =>
      signal?.removeEventListener('abort', abort),
    );
  }

  /** Unanswered calls fail with `reason`, once the thread has stopped. */
  async close(reason?: unknown): Promise<void> {
    this.ending ??=
      reason ??
      new LatentError('WORKER_LOST', 'The thread that ran this work exited before it had finished.');
    await this.worker.terminate();
    for (const { reject } of this.calls.splice(0)) reject(this.ending);
  }

  private hear(reply: Reply<News>): void {
    if (this.ending) return;
    if ('news' in reply) return this.calls[0]?.onNews?.(reply.news);
    const { resolve, reject } = this.calls.shift()!;
    if (this.calls.length === 0) this.worker.unref();
    if ('result' in reply) resolve(reply.result as never);
    else reject(errorFrom(reply.failure));
  }
}

/** Lends threads, and keeps those that come back warm. Its user limits how many are lent at once. */
export class ThreadPool<Offered extends Functions, News = never> {
  /** The last is the most recently used, and its caches the most likely to help. */
  private readonly idle: { thread: Thread<Offered, News>; timer?: NodeJS.Timeout }[] = [];
  private readonly lent = new Set<Thread<Offered, News>>();

  /** A thread that is not wanted for `idleMs` ends. */
  constructor(
    private readonly start: () => Thread<Offered, News>,
    private readonly idleMs?: number,
  ) {}

  async call<Name extends keyof Offered>(
    name: Name,
    inputs: Parameters<Offered[Name]>,
    options?: CallOptions<News>,
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    options?.signal?.throwIfAborted();
    const thread = this.take();
    this.lent.add(thread);
    try {
      return await thread.call(name, inputs, options);
    } finally {
      this.lent.delete(thread);
      const timer = this.idleMs ? setTimeout(() => void thread.close(), this.idleMs).unref() : undefined;
      this.idle.push({ thread, timer });
    }
  }

  async close(reason?: unknown): Promise<void> {
    const threads = [...this.lent, ...this.idle.splice(0).map(({ thread }) => thread)];
    await Promise.all(threads.map((thread) => thread.close(reason)));
  }

  private take(): Thread<Offered, News> {
    const kept = this.idle.pop();
    if (!kept) return this.start();
    clearTimeout(kept.timer);
    return kept.thread.ending ? this.take() : kept.thread;
  }
}

/** In a thread: answers calls to these functions. What they put in `moved` leaves with their result, uncopied. */
export function serve(functions: Functions, moved: ArrayBuffer[] = []): void {
  const oneAtATime = pLimit(1);
  parentPort!.on('message', ({ name, inputs }: { name: string; inputs: never[] }) =>
    oneAtATime(async () => {
      try {
        parentPort!.postMessage({ result: await functions[name](...inputs) }, moved.splice(0));
      } catch (error) {
        parentPort!.postMessage({ failure: failureOf(error) });
      }
    }),
  );
}

/** In a thread: sends news to the caller of the function that is running. */
export const tell = <News>(news: News): void => parentPort!.postMessage({ news });

function failureOf(error: unknown): Failure {
  const { code, stack, cause } = Object(error) as LatentError;
  const forUsers = error instanceof LatentError;
  return {
    message: messageOf(error),
    forUsers,
    code,
    stack,
    cause: forUsers && cause ? failureOf(cause) : undefined,
  };
}

function errorFrom({ message, forUsers, code, stack, cause }: Failure): Error {
  const error = forUsers
    ? new LatentError(code!, message, { cause: cause && errorFrom(cause) })
    : new Error(message);
  return Object.assign(error, { code, stack });
}
