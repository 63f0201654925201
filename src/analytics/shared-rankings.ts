import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Leaders } from '../math/column-leaders.js';
import { range } from '../math/row-blocks.js';

const [LEAST_DEPTH, MOST_DEPTH] = [16, 128];

/**
 * Whoever asks for the head of one topic's ranking soon asks for the other topics', and one pass finds them all. So
 * short rankings are made for all topics at once, and the latest few are kept. Long ones are made one at a time.
 */
export class SharedRankings {
  private readonly made = new LRUCache<string, Promise<Leaders[]>>({ max: 8 });
  private lastLong: Promise<unknown> = Promise.resolve();

  constructor(private readonly topicCount: number) {}

  /** At least the `first` leaders of a topic, in the ranking that `rank` makes and `name` stands for. */
  async get(
    name: string,
    topic: number,
    first: number,
    rank: (topics: Int32Array, depth: number) => Promise<Leaders[]>,
  ): Promise<Leaders> {
    if (first > MOST_DEPTH) {
      const next = () => setImmediate().then(() => rank(Int32Array.of(topic), first));
      return (await (this.lastLong = this.lastLong.then(next, next)))[0];
    }
    const depth = Math.max(LEAST_DEPTH, 2 ** Math.ceil(Math.log2(first)));
    const key = `${name} ${depth}`;
    if (!this.made.has(key)) this.made.set(key, rank(range(this.topicCount), depth));
    return (await this.made.get(key)!)[topic];
  }
}
