/**
 * Chinese words that mean much the same often share a character, and a segmenter does not always cut one phrase
 * the same way. So a tagger also counts each character and each pair of neighbouring ones.
 */
import { numberFor, placesOf } from '../maps.js';
import { forEachEntry } from '../math/matrix.js';
import { buildRows, SparseBuilder } from '../math/sparse-builder.js';
import { countCorpus } from '../model/counting.js';
import type { RunContext } from '../plugins/contract.js';
import type { Counts } from '../text/counter.js';
import type { Analysis } from '../text/pipeline.js';
import { simplify } from '../text/simplify.js';
import { forEachText } from '../text/texts.js';

/** Counts the characters and pairs of texts, one text to a row. */
class CharacterCounter {
  private readonly columns = new Map<string, number>();
  private readonly builder = new SparseBuilder();

  add(text: string): void {
    for (const run of text.match(/\p{sc=Han}+/gu) ?? []) {
      let previous = '';
      for (const character of run) {
        this.count(character);
        if (previous) this.count(previous + character);
        previous = character;
      }
    }
    this.builder.endRow();
  }

  /** Adds them to the counts of the same texts' words, which stay first in each row. */
  join(counted: Counts): Counts {
    if (this.columns.size === 0) return counted;
    const terms = [...counted.terms];
    const words = [...counted.words];
    const known = placesOf(terms);
    const targets = Int32Array.from(this.columns.keys(), (term) => {
      return known.get(term) ?? (words.push(term), terms.push(term) - 1);
    });
    const own = this.builder.build(targets.length);
    const matrix = buildRows(own.rows, terms.length, (joined, row) => {
      forEachEntry(counted.matrix, row, (column, count) => joined.add(column, count));
      forEachEntry(own, row, (column, count) => joined.add(targets[column], count));
    });
    return { ...counted, matrix, terms, words };
  }

  private count(term: string): void {
    this.builder.add(numberFor(this.columns, term), 1);
  }
}

/** Counts the words of texts, and then the words and characters together. Text that came tokenized stays so. */
export async function countWithCharacters(
  pages: AsyncIterable<readonly string[]> | Iterable<readonly string[]>,
  analysis: Analysis,
  context: RunContext,
): Promise<{ words: Counts; all: Counts }> {
  const characters = new CharacterCounter();
  const add = (text: string) => characters.add(analysis.simplifyChinese ? simplify(text) : text);
  async function* counted() {
    for await (const page of pages) {
      if (analysis.tokenizer === 'WORDS') await forEachText(page, add, context.signal);
      yield page;
    }
  }
  const words = await countCorpus(counted(), analysis, context);
  return { words, all: characters.join(words) };
}
