/** A task that counts its start in shared memory, and then returns or never ends. */
export default {
  module: import.meta.url,
  async work({ started, endless }) {
    Atomics.add(started, 0, 1);
    if (endless) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    return 'done';
  },
};
