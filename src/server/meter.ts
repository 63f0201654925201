import type { FieldNode } from 'graphql';
import pLimit from 'p-limit';
import type { ErrorCode } from '../errors.js';
import { turn } from '../pacer.js';
import { Abandoned } from '../runtime/byte-cache.js';
import { ListItems } from './list-items.js';

export const MAX_VALUES = 5_000_000;
/** An object takes the memory of so many values, besides its fields. */
export const OBJECT_VALUES = 4;
/** An answer of so many bytes takes some milliseconds to write. */
const LARGE_BYTES = 500_000;
/** While it waits, a field holds its arguments, its path and several promises. */
const WAITING_VALUES = 40;
/** Whatever a field queues for, such as the database, another request finds no more than these ahead of it. */
const FIELDS_AT_ONCE = 2;

/** A field of the query that has begun, or waits to. It is resolved once for each object that it is asked of. */
interface OpenField {
  readonly admitted: Promise<() => void>;
  objects: number;
}

/** One request's account: how large its answer has grown, which of its fields may work, and whether it must stop. */
export class Meter {
  private readonly controller = new AbortController();
  readonly signal = this.controller.signal;
  readonly lists = new ListItems(this.signal);
  private readonly places = pLimit(FIELDS_AT_ONCE);
  private readonly open = new Map<FieldNode, OpenField>();
  private values = 0;
  private bytes = 0;

  constructor(private readonly maxBytes: number) {}

  get isLarge(): boolean {
    return this.bytes > LARGE_BYTES;
  }

  stop(code: ErrorCode, message: string): void {
    if (!this.signal.aborted) this.controller.abort(new Abandoned(code, message));
  }

  /** Past a limit, it stops the request. */
  charge(values: number, bytes = 0): void {
    if ((this.values += values) > MAX_VALUES) this.refuse(`${MAX_VALUES} values`, 'nest fewer lists');
    if ((this.bytes += bytes) > this.maxBytes) this.refuse(`${this.maxBytes} bytes`, 'ask for less text');
  }

  /** Resolves a field once it has a place and a turn. All its objects share the place, so that they can be batched. */
  async admit(node: FieldNode, resolve: () => unknown): Promise<unknown> {
    const field = this.open.get(node) ?? { admitted: this.takePlace(), objects: 0 };
    this.open.set(node, field);
    field.objects++;
    this.charge(WAITING_VALUES);
    const leave = await field.admitted;
    try {
      await turn(this.signal);
      return await resolve();
    } finally {
      this.charge(-WAITING_VALUES);
      if (--field.objects === 0 && this.open.delete(node)) leave();
    }
  }

  /** Each message of a subscription is an answer of its own. */
  reset(): void {
    this.values = this.bytes = 0;
  }

  /** Resolves to the function that gives the place up. */
  private takePlace(): Promise<() => void> {
    return new Promise((admit) => void this.places(() => new Promise<void>(admit)));
  }

  private refuse(limit: string, remedy: string): void {
    this.stop('LIMIT_EXCEEDED', `The limit on an answer is ${limit}. Lower \`first\`, or ${remedy}.`);
  }
}
