import type { Pool } from 'pg';
import type { EncoderSource } from '../encoders/sources.js';
import type { PluginRegistry } from '../plugins/registry.js';
import type { TraceStep } from '../plugins/trace.js';
import type { DatabaseAddress } from '../storage/address.js';
import type { ByteCache } from './byte-cache.js';

/** What a task has in its thread. It needs no abort signal: to cancel it, the thread is ended. */
export interface TaskContext {
  readonly connection: Pool;
  readonly registry: PluginRegistry;
  /** How many threads its kernels may use. */
  readonly threads: number;
  /** Outlives the task, for the next one on this thread. */
  readonly cache: ByteCache;
  progress(fraction: number, step?: TraceStep): void;
}

/** As much of that as it takes to read what is stored. The request thread has one too. */
export type Store = Omit<TaskContext, 'progress'>;

/** Heavy work, which `threads.run` has a thread do. Input and output are copied across. */
export interface Task<Input = never, Output = unknown> {
  /** The URL of the module whose default export this is. */
  readonly module: string;
  readonly work: (input: Input, context: TaskContext) => Promise<Output>;
}

/** To be the default export of the file whose `import.meta.url` is `module`. */
export const defineTask = <Input, Output>(
  module: string,
  work: Task<Input, Output>['work'],
): Task<Input, Output> => ({ module, work });

export interface ThreadSetup {
  readonly address: DatabaseAddress;
  readonly pluginFiles: readonly string[];
  readonly encoders: readonly EncoderSource[];
  readonly threads: number;
  readonly cacheBytes: number;
}

export interface Progress {
  readonly fraction: number;
  readonly step?: TraceStep;
}
