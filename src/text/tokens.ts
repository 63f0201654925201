import { withRoom } from '../math/sparse-builder.js';
import { StringTable } from './string-table.js';

/** The term number of a token that the pipeline drops. */
export const DROPPED = -1;
/** The spelling of a token that is dropped for where it stands, however it is written. */
export const IGNORED = 0;

/** A stretch of a text, in UTF-16 units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The tokens of one text: the number of each one's spelling, and where it starts and ends. */
export class Tokens {
  spellings = new Int32Array(16);
  starts = new Int32Array(16);
  ends = new Int32Array(16);
  length = 0;

  push(spelling: number, start: number, end: number): void {
    this.reserve(1);
    this.spellings[this.length] = spelling;
    this.starts[this.length] = start;
    this.ends[this.length++] = end;
  }

  /** Makes room for `count` more tokens. */
  reserve(count: number): void {
    if (this.length + count <= this.starts.length) return;
    this.spellings = withRoom(this.spellings, this.length + count);
    this.starts = withRoom(this.starts, this.length + count);
    this.ends = withRoom(this.ends, this.length + count);
  }
}

/** Numbers spellings and their terms in order of first sight. */
export class Lexicon {
  readonly terms: string[] = [];
  /** For each spelling, its normalised form: what people are shown in place of a stem. */
  readonly words: string[] = [''];
  /** For each spelling, the number of its term, or `DROPPED`. */
  readonly termOf: number[] = [DROPPED];
  private readonly termNumbers = new StringTable();
  private readonly addTerm = (term: string) => this.terms.push(term) - 1;

  /** Adds a spelling, and returns its number. A null term drops it. */
  add(word: string, term: string | null): number {
    this.words.push(word);
    return this.termOf.push(term === null ? DROPPED : this.termNumbers.intern(term, this.addTerm)) - 1;
  }
}

/** One step of an analyzer. Its tokens refer to its own lexicon, and the next call overwrites them. */
export interface TokenSource {
  readonly lexicon: Lexicon;
  read(text: string): Tokens;
}
