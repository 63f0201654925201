import { inRowBlocks } from '../math/row-blocks.js';
import type { Sequences } from '../vectors/rows.js';

/** Roughly what a term takes in the list and the map. */
const BYTES_PER_TERM = 80;
/** Adding a term to the map takes about as long as visiting this many entries of a matrix. */
const TERM_WORK = 32;

/** Numbers terms in order of first sight. */
export class TermNumbers {
  readonly list: string[] = [];
  private readonly numbers = new Map<string, number>();

  constructor(terms: readonly string[] = []) {
    for (const term of terms) this.add(term);
  }

  get bytes(): number {
    return BYTES_PER_TERM * this.list.length;
  }

  /** −1 for a term that it lacks. */
  numberOf(term: string): number {
    return this.numbers.get(term) ?? -1;
  }

  add(term: string): number {
    let number = this.numbers.get(term);
    if (number === undefined) this.numbers.set(term, (number = this.list.push(term) - 1));
    return number;
  }

  /** Gives `keywords`, which were numbered by `terms`, its own numbers in place. A complement stays one. */
  async adopt(terms: readonly string[], keywords: Sequences): Promise<Sequences> {
    const { indices } = keywords;
    const targets = new Int32Array(terms.length);
    await inRowBlocks({ rows: terms.length, columns: TERM_WORK }, (from, to) => {
      for (let i = from; i < to; i++) targets[i] = this.add(terms[i]);
    });
    if (targets.some((target, i) => target !== i)) {
      await inRowBlocks({ rows: indices.length, columns: 1 }, (from, to) => {
        for (let i = from; i < to; i++)
          indices[i] = indices[i] < 0 ? ~targets[~indices[i]] : targets[indices[i]];
      });
    }
    return { ...keywords, columns: this.list.length };
  }
}
