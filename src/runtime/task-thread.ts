/** A thread that runs tasks, one at a time, with its own connections to the database. */
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parentPort, workerData } from 'node:worker_threads';
import { PluginRegistry } from '../plugins/registry.js';
import { openPool } from '../storage/address.js';
import { explain } from '../storage/failures.js';
import { ByteCache } from './byte-cache.js';
import type { Task, TaskContext, TaskMessage, TaskOrder, ThreadSetup } from './task.js';

const { address, pluginFiles, threads, cacheBytes } = workerData as ThreadSetup;
const send = (message: TaskMessage) => parentPort!.postMessage(message);

const context: TaskContext = {
  connection: openPool(address, { max: 3 }),
  registry: await PluginRegistry.load(pluginFiles),
  threads,
  cache: new ByteCache(cacheBytes),
  progress: (progress, step) => send({ progress, step }),
};

// An idle thread allocates nothing, so it would never collect the kernel memory that a large task has left.
setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;
const LARGE_TASK_MS = 300;

parentPort!.on('message', async ({ module, call }: TaskOrder) => {
  const started = performance.now();
  try {
    const { default: task } = (await import(module)) as { default: Task<unknown> | Task<unknown>['work'] };
    const work = 'work' in task ? task.work : task;
    send({ output: call && (await work(call.input, context)) });
  } catch (error) {
    const { code, message, cause } = explain(error);
    send({ failure: { code, message, cause: cause instanceof Error ? cause.stack : undefined } });
  }
  if (call && performance.now() - started > LARGE_TASK_MS) setImmediate(collectGarbage);
});
