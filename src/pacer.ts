/**
 * Shares this thread's event loop. Long work proceeds in turns; whoever has had the least time so far goes next; and
 * input and output are served every few milliseconds, however many are waiting. A thread has one event loop, so this
 * module has one schedule.
 */
import { setImmediate } from 'node:timers/promises';

/** A small query needs some ten rounds of the event loop, and should take well under 100 ms beside long work. */
const SLICE_MS = 4;

/** The waiting work of one owner. What its last turn has started comes first, so little is half done at any time. */
class Lane {
  milliseconds = 0;
  readonly started: (() => void)[] = [];
  /** The last is the next. */
  readonly older: (() => void)[] = [];

  next(): (() => void) | undefined {
    while (this.started.length > 0) this.older.push(this.started.pop()!);
    return this.older.pop();
  }
}

const lanes = new WeakMap<object, Lane>();
const waiting = new Set<Lane>();
let sliceStart = 0;
/** The time that the latest lane to get a turn had had. Others join at that, or a stream of new ones would starve the old. */
let fairShare = 0;

/** Whether the event loop is due to run. */
export const sliceIsOver = (): boolean => performance.now() - sliceStart > SLICE_MS;

/** Waits for a turn of `owner`, which is usually a request's signal. With `last`, all its other work goes first. */
export function turn(owner: object, { last = false } = {}): Promise<void> {
  const lane = lanes.get(owner) ?? new Lane();
  lanes.set(owner, lane);
  lane.milliseconds = Math.max(lane.milliseconds, fairShare);
  const wasIdle = waiting.size === 0;
  waiting.add(lane);
  if (wasIdle) void giveTurns();
  return new Promise((resume) => (last ? lane.older.unshift(resume) : lane.started.push(resume)));
}

/** Node runs a tick that a promise has asked for only when no other promise is left to continue. */
const promisesSettled = () => new Promise((resolve) => queueMicrotask(() => process.nextTick(resolve)));

async function giveTurns(): Promise<void> {
  await promisesSettled();
  while (waiting.size > 0) {
    if (sliceIsOver()) {
      await setImmediate();
      sliceStart = performance.now();
    }
    const lane = [...waiting].reduce((least, other) =>
      other.milliseconds < least.milliseconds ? other : least,
    );
    const resume = lane.next();
    if (!resume) {
      waiting.delete(lane);
      continue;
    }
    fairShare = lane.milliseconds;
    const began = performance.now();
    resume();
    await promisesSettled();
    lane.milliseconds += performance.now() - began;
  }
}

/**
 * Returns a function to await between the steps of a long computation. It lets other work have its turn every few
 * milliseconds, and it throws once `signal` is aborted.
 */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  const owner = signal ?? {};
  let rested = performance.now();
  return async () => {
    if (performance.now() - rested > SLICE_MS) {
      await turn(owner);
      rested = performance.now();
    }
    signal?.throwIfAborted();
  };
}
