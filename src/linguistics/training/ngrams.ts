/** An n-gram language model with interpolated Kneser-Ney smoothing (Chen and Goodman 1998). */
import { numberFor, placesOf } from '../../maps.js';
import { bisect } from '../../math/ranking.js';
import { withRoom } from '../../math/sparse-builder.js';
import { KeyTable } from '../../text/key-table.js';
import type { TrainingContext } from './kind.js';

/** The first words of every vocabulary. One mark stands both before a sentence and after it. */
const RESERVED = ['</s>', '<unk>'];
export const BOUNDARY = 0;
export const UNKNOWN = 1;

/** Contexts form a trie that reads backwards from the latest word. Node 0 is the empty context. */
export interface Ngrams {
  readonly words: readonly string[];
  /** Sorted triples of a node, the word before its context, and the node of that longer context. */
  readonly edges: Int32Array;
  /** Sorted triples of a node, a word that follows its context, and a count. */
  readonly grams: Int32Array;
  /** The sum of each node's counts. */
  readonly totals: Int32Array;
  /** For each length of context. */
  readonly discounts: readonly number[];
}

/** Triples that are found by their first two numbers. */
class Triples {
  readonly numbers = new KeyTable();
  values = new Int32Array(96);

  /** Where the third number of a triple is. It starts at 0. */
  at(node: number, word: number): number {
    const at = 3 * this.numbers.number(node, word, 0);
    this.values = withRoom(this.values, at + 3);
    this.values[at] = node;
    this.values[at + 1] = word;
    return at + 2;
  }

  sorted(): Int32Array {
    const { values } = this;
    const order = Int32Array.from({ length: this.numbers.size }, (_, i) => 3 * i);
    order.sort((a, b) => values[a] - values[b] || values[a + 1] - values[b + 1]);
    return new Int32Array(3 * order.length).map((_, i) => values[order[Math.floor(i / 3)] + (i % 3)]);
  }
}

/** Where the triple of `node` and `word` starts, or would start. */
function search(triples: Int32Array, node: number, word: number): number {
  const isBefore = (i: number) => (triples[3 * i] - node || triples[3 * i + 1] - word) < 0;
  return 3 * bisect(0, triples.length / 3, isBefore);
}

function lookUp(triples: Int32Array, node: number, word: number): number {
  const at = search(triples, node, word);
  return triples[at] === node && triples[at + 1] === word ? triples[at + 2] : 0;
}

export async function countNgrams(
  sentences: readonly (readonly string[])[],
  order: number,
  context: TrainingContext,
): Promise<Ngrams> {
  const numbers = placesOf(RESERVED);
  const edges = new Triples();
  const grams = new Triples();
  const once = new Int32Array(order);
  const twice = new Int32Array(order);
  for (const [done, sentence] of sentences.entries()) {
    const words = [BOUNDARY, ...sentence.map((word) => numberFor(numbers, word)), BOUNDARY];
    for (let i = 1; i < words.length; i++) {
      const nodes = [0];
      while (nodes.length < order && nodes.length <= i) {
        const at = edges.at(nodes.at(-1)!, words[i - nodes.length]);
        nodes.push((edges.values[at] ||= edges.numbers.size));
      }
      // A shorter n-gram counts the distinct words before it, so it rises only when the longer one is new.
      for (let length = nodes.length - 1, count = 1; length >= 0 && count === 1; length--) {
        const at = grams.at(nodes[length], words[i]);
        count = ++grams.values[at];
        once[length] += Number(count === 1) - Number(count === 2);
        twice[length] += Number(count === 2) - Number(count === 3);
      }
    }
    await context.step(done / sentences.length);
  }

  const totals = new Int32Array(edges.numbers.size + 1);
  for (let at = 0; at < 3 * grams.numbers.size; at += 3) totals[grams.values[at]] += grams.values[at + 2];
  const discounts = Array.from(once, (ones, i) =>
    ones > 0 && twice[i] > 0 ? ones / (ones + 2 * twice[i]) : 0.75,
  );
  return { words: [...numbers.keys()], edges: edges.sorted(), grams: grams.sorted(), totals, discounts };
}

/** p(word | the first `length` words of `history`), as a function of the word. The history starts with `BOUNDARY`. */
export function predictor(
  { words, edges, grams, totals, discounts }: Ngrams,
  history: readonly number[],
  length = history.length,
) {
  const nodes = [0];
  while (nodes.length < discounts.length && nodes.length <= length) {
    const longer = lookUp(edges, nodes.at(-1)!, history[length - nodes.length]);
    if (longer === 0) break;
    nodes.push(longer);
  }
  const followers = nodes.map((node) => (search(grams, node + 1, 0) - search(grams, node, 0)) / 3);
  return (word: number) =>
    nodes.reduce(
      (shorter, node, i) =>
        (Math.max(lookUp(grams, node, word) - discounts[i], 0) + discounts[i] * followers[i] * shorter) /
        totals[node],
      1 / words.length,
    );
}
