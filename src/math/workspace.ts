import { readFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { LatentError } from '../errors.js';
import type { SparseMatrix } from './matrix.js';
import { createBoard, Member, type MemberSetup } from './team.js';

const PAGE = 65_536;
/** WebAssembly addresses end here. */
export const WORKSPACE_BYTES = 2 ** 32;
/** Arrays start on a cache line, and a vector load may read this far past the end of one. */
const ALIGNMENT = 64;
/** A workspace up to this size is kept for the next call, which saves mapping a new memory. */
const REUSED_BYTES = 32 * 2 ** 20;
/** Starting a thread takes as long as about this many multiply-adds. */
const WORK_PER_THREAD = 1e8;

type Numbers = Float32Array | Float64Array | Int32Array | Uint16Array | Uint8Array;
type NumbersType<T> = {
  new (buffer: ArrayBuffer, offset: number, length: number): T;
  BYTES_PER_ELEMENT: number;
};
/** A number, or an array of the workspace, which the kernel receives as its address. */
type Argument = number | Numbers;

/** A row length rounded up to whole vectors of four floats. */
export const padded = (length: number): number => (length + 3) & ~3;

/** How many of the `available` threads are worth starting for about `work` multiply-adds. */
export const threadsFor = (work: number, available: number): number =>
  Math.min(available, 1 + Math.floor(work / WORK_PER_THREAD));

/** A compiled `*.kernel.ts`. `Name` lists its exported functions. */
export class Kernel<Name extends string> {
  private module?: WebAssembly.Module;
  private spare?: Workspace<Name>;

  constructor(private readonly file: URL) {}

  /** A workspace that lives until it is closed and nothing refers to its arrays. */
  open(threads = 1): Workspace<Name> {
    this.module ??= new WebAssembly.Module(readFileSync(this.file));
    return new Workspace(this.module, threads);
  }

  /** Lends a workspace to `job`. What it returns must not be an array of the workspace. */
  async borrow<Result>(
    threads: number,
    job: (space: Workspace<Name>) => Result | Promise<Result>,
  ): Promise<Result> {
    const space = (threads === 1 && this.spare) || this.open(threads);
    if (space === this.spare) this.spare = undefined;
    try {
      const result = await job(space);
      if (threads === 1 && space.bytes <= REUSED_BYTES) this.spare = space.cleared();
      return result;
    } finally {
      space.close();
    }
  }
}

/** Shared memory, and the threads that run one kernel on it. New arrays are zeroed. */
export class Workspace<Name extends string> {
  private readonly memory = new WebAssembly.Memory({
    initial: 1,
    maximum: WORKSPACE_BYTES / PAGE,
    shared: true,
  });
  private readonly leader: Member;
  private readonly helpers: Worker[] = [];
  /** The memory has a new buffer after each growth. */
  private readonly buffers = new WeakSet<ArrayBufferLike>();
  private pages = 1;
  /** V8 overlooks shared memory, so closed workspaces would pile up. An untouched buffer of the same size makes it collect them. */
  private ballast?: ArrayBuffer;
  /** The first page holds the kernel's constants. */
  private used = PAGE;

  constructor(
    module: WebAssembly.Module,
    readonly threads: number,
  ) {
    const setup: MemberSetup = { module, memory: this.memory, board: createBoard(), thread: 0 };
    this.leader = new Member(setup);
    for (let thread = 1; thread < threads; thread++) {
      const workerData = { ...setup, thread };
      const helper = new Worker(new URL('./team-thread.js', import.meta.url), { workerData, execArgv: [] });
      // A helper that cannot start claims no task, so the others do its share.
      helper.on('error', () => {}).unref();
      this.helpers.push(helper);
    }
  }

  get bytes(): number {
    return this.pages * PAGE;
  }

  floats(length: number): Float32Array {
    return this.allocate(Float32Array, length);
  }

  doubles(length: number): Float64Array {
    return this.allocate(Float64Array, length);
  }

  ints(length: number): Int32Array {
    return this.allocate(Int32Array, length);
  }

  allocate<T extends Numbers>(Type: NumbersType<T>, length: number): T {
    const start = this.used;
    const end = start + Math.ceil((length * Type.BYTES_PER_ELEMENT) / ALIGNMENT) * ALIGNMENT;
    const needed = Math.ceil((end + ALIGNMENT) / PAGE);
    if (needed * PAGE > WORKSPACE_BYTES) {
      throw new LatentError(
        'OUT_OF_MEMORY',
        'This needs over 4 GB of working memory. Use fewer topics or terms.',
      );
    }
    if (needed > this.pages) {
      // Untouched pages cost nothing, while each growth interrupts every thread.
      const pages = Math.min(Math.max(needed, Math.ceil(1.25 * this.pages)), WORKSPACE_BYTES / PAGE);
      this.memory.grow(pages - this.pages);
      this.pages = pages;
    }
    this.used = end;
    this.buffers.add(this.memory.buffer);
    return new Type(this.memory.buffer, start, length);
  }

  copy<T extends Numbers>(array: T): T {
    const copy = this.allocate(array.constructor as NumbersType<T>, array.length);
    copy.set(array);
    return copy;
  }

  /** The argument that a kernel reads as a `Sparse`. A matrix that is not yet in the workspace is copied in. */
  sparse({ offsets, indices, values }: SparseMatrix): Int32Array {
    const inside = (array: Numbers) => (this.buffers.has(array.buffer) ? array : this.copy(array));
    return this.record(inside(offsets), inside(indices), inside(values));
  }

  /** Lays out 32-bit integers and addresses as the fields of an `@unmanaged` class. */
  record(...fields: Argument[]): Int32Array {
    return this.copy(Int32Array.from(fields, addressOf));
  }

  /** Sets the kernel's `export let` variables. */
  bind(globals: Record<string, Argument>): void {
    for (const [name, value] of Object.entries(globals)) this.leader.bind(name, addressOf(value));
  }

  /** Calls `name(task, ...args)` for each task below `tasks`, spread over the threads. */
  run(name: Name, tasks: number, ...args: Argument[]): void {
    this.begin(name, tasks, ...args)();
  }

  /** `run` in two steps: the helpers set to work, and this thread is free until it calls the function that comes back. */
  begin(name: Name, tasks: number, ...args: Argument[]): () => void {
    this.leader.post(name, tasks, args.map(addressOf), this.pages);
    return () => this.leader.finish(name);
  }

  /** Gives up all arrays. */
  cleared(): this {
    new Uint8Array(this.memory.buffer, PAGE, this.used - PAGE).fill(0);
    this.used = PAGE;
    return this;
  }

  /** Ends the helper threads, whose memory is then free for the results. `run` goes on alone. */
  async dismissHelpers(): Promise<void> {
    await Promise.all(this.helpers.splice(0).map((helper) => (helper.ref(), helper.terminate())));
  }

  /** Ends the helper threads without waiting for them. The arrays stay valid. */
  close(): void {
    void this.dismissHelpers();
    if (this.bytes > REUSED_BYTES) this.ballast = new ArrayBuffer(this.bytes);
  }
}

const addressOf = (argument: Argument): number =>
  typeof argument === 'number' ? argument : argument.byteOffset;
