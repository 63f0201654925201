import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Leaders } from '../math/column-leaders.js';
import { range } from '../math/row-blocks.js';

/** Gives the value that it has under `key`, or else the one that `work` makes. */
export type Keeper = <Value extends object>(
  key: string,
  work: () => Promise<Value>,
  sizeOf?: (value: Value) => number,
) => Promise<Value>;

/** Rankings of up to this length are made for all topics at once. Their lengths are powers of two, from the least. */
const MOST_DEPTH = 128;
const LEAST_DEPTH = 16;

/**
 * What analytics have worked out, so that the fields of all topics, and later requests, share one answer. A server
 * keeps it in its cache. In the library it lasts as long as the analytics do.
 */
export class Answers {
  constructor(
    readonly kept: Keeper = everything(),
    private readonly turns = pLimit(1),
  ) {}

  /** For work that a request may ask of every topic: one piece runs at a time, with a pause before it. */
  inTurn<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    return this.turns(() => setImmediate().then(work));
  }

  /**
   * At least the `first` leaders of a topic, in the ranking that `rank` makes and `name` stands for. Whoever asks
   * for the head of one topic's ranking soon asks for the other topics', and one pass finds them all.
   */
  async leaders(
    { name, topic, topicCount, first }: { name: string; topic: number; topicCount: number; first: number },
    rank: (topics: Int32Array, depth: number) => Promise<Leaders[]>,
  ): Promise<Leaders> {
    if (first > MOST_DEPTH) return (await this.inTurn(() => rank(Int32Array.of(topic), first)))[0];
    const depth = Math.max(LEAST_DEPTH, 2 ** Math.ceil(Math.log2(first)));
    return (await this.kept(`${name} ${depth}`, () => rank(range(topicCount), depth)))[topic];
  }
}

function everything(): Keeper {
  const values = new Map<string, Promise<object>>();
  return <Value extends object>(key: string, work: () => Promise<Value>) => {
    if (!values.has(key)) values.set(key, work());
    return values.get(key) as Promise<Value>;
  };
}
