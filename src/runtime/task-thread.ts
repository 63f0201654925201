/** A thread that runs tasks, one at a time, with its own connections to the database. */
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { workerData } from 'node:worker_threads';
import { encoderFrom } from '../encoders/sources.js';
import { PluginRegistry } from '../plugins/registry.js';
import { openPool } from '../storage/address.js';
import { serve, tell } from '../threads.js';
import { ByteCache } from './byte-cache.js';
import type { Progress, Task, TaskContext, ThreadSetup } from './task.js';

const { address, pluginFiles, encoders, threads, cacheBytes } = workerData as ThreadSetup;

const context: TaskContext = {
  connection: openPool(address, { max: 3 }),
  registry: await PluginRegistry.load(
    pluginFiles,
    encoders.map((source) => encoderFrom(source)),
  ),
  threads,
  cache: new ByteCache(cacheBytes),
  progress: (fraction, step) => tell<Progress>({ fraction, step }),
};

// An idle thread allocates nothing, so it would never collect the kernel memory that a large task has left.
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;
const LARGE_TASK_MS = 300;

const functions = {
  load: async (module: string) => void (await import(module)),

  async run(module: string, input: unknown): Promise<unknown> {
    const started = performance.now();
    const { default: task } = (await import(module)) as { default: Task<unknown> };
    try {
      return await task.work(input, context);
    } finally {
      if (performance.now() - started > LARGE_TASK_MS) setImmediate(collectGarbage);
    }
  },
};

export type TaskFunctions = typeof functions;
serve(functions);
