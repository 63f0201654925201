import { LRUCache } from 'lru-cache';
import { LatentError } from '../errors.js';
import { turn } from '../pacer.js';

/** A value that is not plain data may have kernels, which reserve address space whatever its size. */
const MAX_WITH_KERNELS = 500;
/** About what a key and its place in the cache take. */
const ENTRY_BYTES = 200;

/**
 * Keeps the most recently used values that fit in a number of bytes, and loads each only once at a time. A value
 * that has threads of its own has a `close` method, which is called when it leaves.
 */
export class ByteCache {
  private readonly values: LRUCache<string, object>;
  private readonly loading = new Map<string, Promise<object>>();

  constructor(private readonly capacity: number) {
    this.values = new LRUCache({
      maxSize: capacity,
      dispose: (value: { close?(): void }) => value.close?.(),
    });
  }

  get bytes(): number {
    return this.values.calculatedSize;
  }

  /** Keys start with the id of the job or corpus that the value derives from. */
  async get<Value extends object>(
    key: string,
    load: () => Promise<Value>,
    sizeOf: (value: Value) => number = bytesIn,
  ): Promise<Value> {
    const known = this.values.get(key);
    if (known) return known as Value;
    const shared = this.loading.get(key);
    if (shared) {
      const value = await shared.catch((error: unknown) => {
        if (!(error instanceof Abandoned)) throw error;
      });
      // Those who have waited go on one by one, since each may have work to do with the value.
      await turn(shared);
      return (value as Value | undefined) ?? this.get(key, load, sizeOf);
    }
    const loaded = load();
    this.loading.set(key, loaded);
    try {
      const value = await loaded;
      this.set(key, value, sizeOf(value));
      return value;
    } finally {
      this.loading.delete(key);
    }
  }

  /** For what derives from one revision of a corpus: loading another's drops it, as it is seldom wanted again. */
  atRevision<Value extends object>(
    key: string,
    revision: number,
    load: () => Promise<Value>,
  ): Promise<Value> {
    if (!this.values.has(`${key} at ${revision}`)) this.forget(`${key} at `);
    return this.get(`${key} at ${revision}`, load);
  }

  /** No value counts for more than half the cache, or a huge index and its model would push each other out in turn. */
  set(key: string, value: object, bytes: number): void {
    const isPlain = Array.isArray(value) || ArrayBuffer.isView(value) || value.constructor === Object;
    const size = Math.max(bytes + ENTRY_BYTES, isPlain ? 0 : this.capacity / MAX_WITH_KERNELS);
    this.values.set(key, value, { size: Math.ceil(Math.min(size, this.capacity / 2)) });
  }

  /** Waits for the values that are being loaded now. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.loading.values());
  }

  clear(): void {
    this.values.clear();
  }

  /** Drops all that derives from a job or corpus. */
  forget(id: string): void {
    for (const key of [...this.values.keys()]) if (key.startsWith(id)) this.values.delete(key);
  }
}

/** Roughly the memory that plain data takes. */
export function bytesIn(data: unknown): number {
  if (ArrayBuffer.isView(data)) return data.byteLength;
  if (typeof data === 'string') return 24 + 2 * data.length;
  if (typeof data !== 'object' || data === null) return 8;
  return Object.values(data).reduce((total: number, value) => total + bytesIn(value), 16);
}

/** Why a request's signal was aborted. It says nothing against the work, so whoever shared that does it again. */
export class Abandoned extends LatentError {}
