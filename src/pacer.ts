import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 10;

/**
 * Returns a function to await between the steps of a long computation. It lets the event loop run every few
 * milliseconds, so that other requests are answered, and it throws once `signal` is aborted.
 */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let rested = performance.now();
  return async () => {
    if (performance.now() - rested > SLICE_MS) {
      await setImmediate();
      rested = performance.now();
    }
    signal?.throwIfAborted();
  };
}
