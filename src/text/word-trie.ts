import { KeyTable } from './key-table.js';

/** Finds the words of a list in a text, reading forward (`step` 1) or backward (−1). */
export class WordTrie {
  private readonly edges = new KeyTable();
  /** A word is stored as the edge from its last node by this unit. */
  private static readonly END = -1;

  constructor(
    words: Iterable<string>,
    private readonly step: 1 | -1 = 1,
  ) {
    for (const word of words) {
      let node = -1;
      for (let i = 0; i < word.length; i++)
        node = this.edges.number(node, word.charCodeAt(step > 0 ? i : word.length - 1 - i), 0);
      this.edges.number(node, WordTrie.END, 0);
    }
  }

  /** The length of the longest word whose first unit in reading order is at `from`, or 0. */
  longest(text: string, from: number, accept?: (length: number) => boolean): number {
    let longest = 0;
    for (let length = 1, i = from, node = -1; i >= 0 && i < text.length; i += this.step, length++) {
      node = this.edges.get(node, text.charCodeAt(i), 0);
      if (node < 0) break;
      if (this.edges.get(node, WordTrie.END, 0) >= 0 && (!accept || accept(length))) longest = length;
    }
    return longest;
  }
}
