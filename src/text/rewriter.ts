import { withRoom } from '../math/sparse-builder.js';
import { KeyTable } from './key-table.js';
import { DROPPED, IGNORED, Lexicon, Tokens, type TokenSource } from './tokens.js';

/** White space within a paragraph, or a hyphen. Anything else between two words ends a phrase. */
const PHRASE_GAP = /^(?:[^\S\n]*(?:\n[^\S\n]*)?|[-‐‑])$/;

/** Whether token `index` follows the one before it with no punctuation in between. */
export function continuesPhrase(text: string, { starts, ends }: Tokens, index: number): boolean {
  const from = ends[index - 1];
  const to = starts[index];
  return to <= from || (to === from + 1 && text[from] === ' ') || PHRASE_GAP.test(text.slice(from, to));
}

/** A step that makes its tokens from those of the step before. */
export abstract class Rewriter implements TokenSource {
  readonly lexicon = new Lexicon();
  protected readonly output = new Tokens();
  protected input = this.output;
  /** Numbers the sequences of source spellings, each by its prefix and its last member. */
  private readonly sequences = new KeyTable();
  private readonly spellings = new KeyTable();
  /** What each source spelling has become on its own, or 0. */
  private kept = new Int32Array(16);

  constructor(protected readonly source: TokenSource) {}

  read(text: string): Tokens {
    this.input = this.source.read(text);
    this.output.length = 0;
    this.rewrite(text);
    return this.output;
  }

  protected abstract rewrite(text: string): void;

  /** The term of an input token, unless it was dropped. */
  protected termAt(index: number): string | undefined {
    const term = this.source.lexicon.termOf[this.input.spellings[index]];
    return term === DROPPED ? undefined : this.source.lexicon.terms[term];
  }

  protected drop(index: number): void {
    this.output.push(IGNORED, this.input.starts[index], this.input.ends[index]);
  }

  /** Puts out an input token as it is. */
  protected keep(index: number): void {
    const { spellings, starts, ends } = this.input;
    const from = spellings[index];
    this.kept = withRoom(this.kept, from + 1);
    this.kept[from] ||= this.lexicon.add(this.source.lexicon.words[from], this.termAt(index) ?? null);
    this.output.push(this.kept[from], starts[index], ends[index]);
  }

  /** Puts out the input tokens at `indices` as one. A dropped one among them counts as its word. */
  protected join(indices: readonly number[]): void {
    if (indices.length === 1) return this.keep(indices[0]);
    const { spellings, starts, ends } = this.input;
    let sequence = -1;
    for (const index of indices) sequence = this.sequences.number(sequence, spellings[index], 0);
    let spelling = this.spellings.get(sequence, 0, 0);
    if (spelling < 0) {
      const words = indices.map((index) => this.source.lexicon.words[spellings[index]]);
      const terms = indices.map((index, i) => this.termAt(index) ?? words[i]);
      spelling = this.spellings.add(sequence, 0, 0, this.lexicon.add(phraseOf(words), phraseOf(terms)));
    }
    this.output.push(spelling, starts[indices[0]], ends[indices[indices.length - 1]]);
  }
}

/** Words with spaces between them, except between Chinese characters. */
export function phraseOf(words: readonly string[]): string {
  return words.join(' ').replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, '');
}
