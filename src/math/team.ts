/**
 * How threads share one parallel loop. The leader posts a call and all threads claim its tasks, so the leader
 * never waits for a helper to start, and which thread runs a task never affects the result.
 */

/** Slots of `Board.state`. The two counters that threads compete for have a cache line each. */
enum Slot {
  UNCLAIMED = 0,
  UNFINISHED = 16,
  TASKS = 32,
  FUNCTION,
  ARGUMENTS,
  BINDINGS,
  PAGES,
  FAILED,
}
const MAX_ARGUMENTS = 16;
const MAX_GLOBALS = 64;
/** Calls follow each other within microseconds, so a thread polls briefly before it sleeps. */
const SPINS = 20_000;

export interface Board {
  readonly state: Int32Array;
  /** The call's arguments, then the values of the kernel's globals. */
  readonly values: Float64Array;
}

export interface MemberSetup {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly board: Board;
  readonly thread: number;
}

export function createBoard(): Board {
  return {
    state: new Int32Array(new SharedArrayBuffer(4 * (Slot.FAILED + 1))),
    values: new Float64Array(new SharedArrayBuffer(8 * (MAX_ARGUMENTS + MAX_GLOBALS))),
  };
}

/** One thread's instance of a kernel. Its exports take the task number first; `thread` is a global. */
export class Member {
  private readonly functions = new Map<string, number>();
  private readonly globals = new Map<string, number>();
  private readonly exports: WebAssembly.ExportValue[];
  private bindings = 0;
  private pages = 0;

  constructor(private readonly setup: MemberSetup) {
    const { thread, ...exports } = new WebAssembly.Instance(setup.module, { env: { memory: setup.memory } })
      .exports;
    if (thread) (thread as WebAssembly.Global).value = setup.thread;
    this.exports = Object.values(exports);
    Object.entries(exports).forEach(([name, value], index) => {
      if (typeof value === 'function') this.functions.set(name, index);
      else if ('value' in value) this.globals.set(name, index);
    });
  }

  /** Sets a global of the kernel in every thread. */
  bind(name: string, value: number): void {
    const { state, values } = this.setup.board;
    values[MAX_ARGUMENTS + this.globals.get(name)!] = value;
    state[Slot.BINDINGS]++;
  }

  /** Offers the helpers `name(task, ...args)` for each task below `tasks`. */
  post(name: string, tasks: number, args: number[], pages: number): void {
    const { state, values } = this.setup.board;
    values.set(args);
    state[Slot.ARGUMENTS] = args.length;
    state[Slot.FUNCTION] = this.functions.get(name)!;
    state[Slot.PAGES] = pages;
    state[Slot.TASKS] = state[Slot.UNFINISHED] = tasks;
    Atomics.store(state, Slot.UNCLAIMED, tasks);
    if (tasks > 1) Atomics.notify(state, Slot.UNCLAIMED);
  }

  /** Does the tasks of the posted call that no helper has claimed, and returns when all are done. */
  finish(name: string): void {
    const { state } = this.setup.board;
    this.work();
    for (let left; (left = Atomics.load(state, Slot.UNFINISHED)) > 0;) this.waitWhile(Slot.UNFINISHED, left);
    if (state[Slot.FAILED]) throw new Error(`The kernel function ${name} trapped.`);
  }

  /** Serves the leader until the thread is terminated. */
  help(): never {
    for (;;) {
      this.waitWhile(Slot.UNCLAIMED, 0);
      this.work();
    }
  }

  private work(): void {
    const { state, values } = this.setup.board;
    for (let left; (left = Atomics.load(state, Slot.UNCLAIMED)) > 0;) {
      if (Atomics.compareExchange(state, Slot.UNCLAIMED, left, left - 1) !== left) continue;
      // The call is read only after the claim: the leader cannot post another while a task is unfinished.
      try {
        this.catchUp();
        const run = this.exports[state[Slot.FUNCTION]] as (...args: number[]) => void;
        const args = [state[Slot.TASKS] - left];
        for (let i = 0; i < state[Slot.ARGUMENTS]; i++) args.push(values[i]);
        run(...args);
      } catch {
        state[Slot.FAILED] = 1;
      }
      if (Atomics.sub(state, Slot.UNFINISHED, 1) === 1) Atomics.notify(state, Slot.UNFINISHED);
    }
  }

  private catchUp(): void {
    const { state, values } = this.setup.board;
    // Growing by nothing makes this thread see how far the leader has grown the memory.
    if (this.pages !== state[Slot.PAGES]) this.setup.memory.grow(0);
    this.pages = state[Slot.PAGES];
    if (this.bindings === state[Slot.BINDINGS]) return;
    this.bindings = state[Slot.BINDINGS];
    for (const index of this.globals.values()) {
      (this.exports[index] as WebAssembly.Global).value = values[MAX_ARGUMENTS + index];
    }
  }

  private waitWhile(slot: number, value: number): void {
    const { state } = this.setup.board;
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(state, slot) !== value) return;
    Atomics.wait(state, slot, value);
  }
}
