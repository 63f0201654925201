/**
 * Finds Chinese words that jieba's dictionary lacks. Such a word falls into several pieces, which occur
 * together far more often than by chance (cohesion), and in many different surroundings (entropy).
 */
import { numberFor } from '../maps.js';
import { withRoom } from '../math/sparse-builder.js';
import type { Analysis } from './analysis.js';
import { association } from './association.js';
import { jieba } from './jieba.js';
import { KeyTable } from './key-table.js';
import { builtInStopWords } from './stop-words.js';

const MAX_PIECES = 4;
const MAX_CHARACTERS = 6;
/** Most single stop words, such as 小 and 大, also begin names. These hardly do. */
const PARTICLES = new Set('的了吗呢吧啊是很都也就还不没我你您他她这');
/** Stands between runs of Chinese, and for a sequence too rare to count. */
const NONE = -1;

/** The sequences of one length: the number of the one that starts at each place, and the count of each. */
interface Level {
  readonly at: Int32Array;
  readonly counts: Int32Array;
}

export class NewWordFinder {
  private readonly numbers = new Map<string, number>();
  private stream = new Int32Array(256).fill(NONE, 0, 1);
  private length = 1;
  private total = 0;

  constructor(private readonly thresholds: NonNullable<Analysis['newWords']>) {}

  add(text: string): void {
    for (const [run] of text.matchAll(/\p{sc=Han}{1,4096}/gu)) {
      const pieces = jieba().cut(run, false);
      this.stream = withRoom(this.stream, this.length + pieces.length + 1);
      for (const piece of pieces) this.stream[this.length++] = numberFor(this.numbers, piece);
      this.stream[this.length++] = NONE;
      this.total += pieces.length;
    }
  }

  /** The new words, shorter sequences first. `pace` is awaited between the steps. */
  async words(pace: () => Promise<void>): Promise<string[]> {
    const pieces = [...this.numbers.keys()];
    const stream = this.stream.subarray(0, this.length);
    const levels = [levelOf(stream, pieces.length)];
    const words: string[] = [];
    for (let size = 2; size <= MAX_PIECES; size++) {
      await pace();
      levels.push(this.extend(levels[size - 2]));
      for (const places of this.cohesive(levels)) {
        const parts = Array.from(stream.subarray(places[0], places[0] + size), (piece) => pieces[piece]);
        const isFree = (side: number) =>
          entropy(places.map((at) => stream[at + side])) >= this.thresholds.minEntropy;
        if (mayBeWord(parts) && isFree(-1) && isFree(size)) words.push(parts.join(''));
      }
    }
    return words;
  }

  /** A sequence can be frequent only if its two longest parts are, so no others are numbered. */
  private extend({ at, counts }: Level): Level {
    const numbers = new KeyTable();
    const frequent = (place: number) => at[place] !== NONE && counts[at[place]] >= this.thresholds.minCount;
    const longer = at.map((first, place) =>
      frequent(place) && frequent(place + 1) ? numbers.number(first, at[place + 1], 0) : NONE,
    );
    return levelOf(longer, numbers.size);
  }

  /** The places of each sequence of the last level that is frequent, and cohesive wherever it is split. */
  private cohesive(levels: readonly Level[]): number[][] {
    const { minCount, minCohesion } = this.thresholds;
    const size = levels.length;
    const countOf = (place: number, length: number) =>
      levels[length - 1].counts[levels[length - 1].at[place]];
    const holds = (place: number) => {
      for (let cut = 1; cut < size; cut++) {
        const left = countOf(place, cut);
        const right = countOf(place + cut, size - cut);
        if (association(countOf(place, size), left, right, this.total) < minCohesion) return false;
      }
      return true;
    };
    const found = new Map<number, number[] | null>();
    levels[size - 1].at.forEach((sequence, place) => {
      if (sequence === NONE || countOf(place, size) < minCount) return;
      if (!found.has(sequence)) found.set(sequence, holds(place) ? [] : null);
      found.get(sequence)?.push(place);
    });
    return [...found.values()].filter((places) => places !== null);
  }
}

/** Not a phrase: it holds at most one known word of several characters, and no function word or particle. */
function mayBeWord(pieces: readonly string[]): boolean {
  const known = pieces.filter((piece) => piece.length > 1);
  const word = pieces.join('');
  return (
    word.length <= MAX_CHARACTERS &&
    known.length <= 1 &&
    !builtInStopWords.has(known[0]) &&
    !pieces.some((piece) => PARTICLES.has(piece))
  );
}

function levelOf(at: Int32Array, size: number): Level {
  const counts = new Int32Array(size);
  for (const sequence of at) if (sequence !== NONE) counts[sequence]++;
  return { at, counts };
}

/** The entropy of some neighbours. Each edge of a run counts as a different one, since it surely ends a word. */
function entropy(neighbours: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const piece of neighbours) if (piece !== NONE) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  let sum = 0;
  for (const count of counts.values()) sum += count * Math.log(count);
  return Math.log(neighbours.length) - sum / neighbours.length;
}
