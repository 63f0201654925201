/** Hands the items of a list to graphql-js so that it completes them in turns. It asks for all of them in one loop. */
import { responsePathAsArray, type GraphQLResolveInfo } from 'graphql';
import { sliceIsOver, turn } from '../pacer.js';
import { MAX_PAGE_SIZE } from '../schema/arguments.js';

/** So many small items take about a millisecond. */
const BLOCK = 100;
/** So many items are under way together and can be batched. The next wait until those are complete, which saves memory. */
const WAVE = 1000;

/** What graphql-js hands to the `then` of an item. */
type Complete = (item: unknown) => unknown;

/** The lists of one answer. */
export class ListItems {
  /** The keys that lead to each field that has a list of blocks in place of a list of items. */
  private readonly inBlocks = new Map<string, string[]>();

  constructor(private readonly signal: AbortSignal) {}

  of(items: readonly unknown[], { path }: GraphQLResolveInfo): Iterable<unknown> {
    if (items.length <= MAX_PAGE_SIZE) return this.oneByOne(items);
    const keys = responsePathAsArray(path).filter((key) => typeof key === 'string');
    this.inBlocks.set(keys.join(), keys);
    return this.byBlock(items);
  }

  /** Must be called on the answer's data before it is sent. */
  join(data: unknown): void {
    for (const keys of this.inBlocks.values()) joinBlocks(data, keys);
  }

  /** Each item is completed before the next is asked for, so the rest can wait once the time is up. */
  private *oneByOne(items: readonly unknown[]): Generator<unknown> {
    const { signal } = this;
    const begun: Promise<unknown>[] = [];
    let wave: Promise<unknown> = Promise.resolve();
    let waits = false;
    for (const [i, item] of items.entries()) {
      waits ||= i === WAVE || sliceIsOver();
      if (i % WAVE === 0 && i > 0) wave = Promise.allSettled(begun.splice(0));
      const due = wave;
      const then = (complete: Complete) => {
        begun.push(due.then(() => turn(signal)).then(() => !signal.aborted && complete(item)));
        return begun.at(-1);
      };
      // A promise is handed over at once, or nobody would be listening if it failed.
      yield waits && !(item instanceof Promise) ? { then } : item;
    }
  }

  /**
   * Only the tokens and findings of a long text come in lists longer than a page. A promise for each would itself take
   * a second to make. So one stands for a whole block, and applies what graphql-js gives its `then` to every item.
   * The path of an error in such a list has the number of the block.
   */
  private *byBlock(items: readonly unknown[]): Generator<unknown> {
    for (let from = 0; from < items.length; from += BLOCK) {
      yield {
        then: async (complete: Complete) => {
          await turn(this.signal);
          if (this.signal.aborted) return [];
          return Promise.all(items.slice(from, from + BLOCK).map(async (item) => complete(item)));
        },
      };
    }
  }
}

function joinBlocks(value: unknown, keys: readonly string[]): void {
  if (Array.isArray(value)) return value.forEach((item) => joinBlocks(item, keys));
  const object = value as Record<string, unknown[] | null> | null | undefined;
  const [key, ...rest] = keys;
  if (!object?.[key]) return;
  if (rest.length > 0) joinBlocks(object[key], rest);
  else object[key] = Array.prototype.concat(...object[key]);
}
