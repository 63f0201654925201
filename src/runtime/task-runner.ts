import pLimit, { type LimitFunction } from 'p-limit';
import { LatentError } from '../errors.js';
import type { TraceStep } from '../plugins/trace.js';
import { Thread, ThreadPool } from '../threads.js';
import type { TaskFunctions } from './task-thread.js';
import type { Progress, Task, ThreadSetup } from './task.js';

/** With two, and one at most to a request, no single request can make another wait for a thread. */
const QUERY_THREADS = 2;
/** A new thread takes about this long to start and has empty caches, so an abandoned query has this long to finish. */
const GRACE_MS = 300;

export interface TaskOptions {
  /** Ends the task's thread, whatever it is doing. Tasks under one signal belong to one request. */
  readonly signal?: AbortSignal;
  /** Whether it is a job's work, for which threads are kept that requests cannot take. */
  readonly forJob?: boolean;
  onProgress?(fraction: number, step?: TraceStep): void;
}

interface RequestTasks {
  readonly oneAtATime: LimitFunction;
  /** Aborted once the request has been abandoned and its grace is over. */
  readonly overdue: AbortSignal;
}

function tasksOf(signal: AbortSignal): RequestTasks {
  const overdue = new AbortController();
  signal.addEventListener('abort', () => setTimeout(() => overdue.abort(signal.reason), GRACE_MS).unref());
  return { oneAtATime: pLimit(1), overdue: overdue.signal };
}

/** Runs tasks off the request thread. Jobs have threads of their own, and requests take turns on the others. */
export class TaskRunner {
  private readonly pool: ThreadPool<TaskFunctions, Progress>;
  private readonly forJobs: LimitFunction;
  private readonly forQueries = pLimit(QUERY_THREADS);
  private readonly ofRequest = new WeakMap<AbortSignal, RequestTasks>();
  private warming?: Promise<void>;
  private closing?: LatentError;

  constructor(jobs: number, setup: () => ThreadSetup) {
    this.forJobs = pLimit(Math.max(jobs, 1));
    this.pool = new ThreadPool(() => {
      if (this.closing) throw this.closing;
      const workerData = setup();
      const transferList = 'port' in workerData.address ? [workerData.address.port] : [];
      return new Thread(new URL('./task-thread.js', import.meta.url), { workerData, transferList });
    });
  }

  run<Input, Output>(
    task: Task<Input, Output>,
    input: Input,
    { signal, forJob, onProgress }: TaskOptions = {},
  ): Promise<Output> {
    const onNews = ({ fraction, step }: Progress) => onProgress?.(fraction, step);
    const call = async (ending?: AbortSignal) => {
      await this.warming;
      signal?.throwIfAborted();
      return this.pool.call('run', [task.module, input], { signal: ending, onNews }) as Promise<Output>;
    };
    if (forJob) return this.forJobs(call, signal);
    if (!signal) return this.forQueries(call);
    const request = this.ofRequest.get(signal) ?? tasksOf(signal);
    this.ofRequest.set(signal, request);
    return request.oneAtATime(() => this.forQueries(call, request.overdue));
  }

  /** Starts a thread and loads a task in it. Tasks wait for that thread, which is ready sooner than a new one. */
  warm({ module }: Task): Promise<void> {
    const loaded = this.pool.call('load', [module]);
    this.warming = loaded.catch(() => {});
    return loaded;
  }

  close(): Promise<void> {
    this.closing = new LatentError('UNAVAILABLE', 'The server is shutting down. Try again shortly.');
    return this.pool.close(this.closing);
  }
}
