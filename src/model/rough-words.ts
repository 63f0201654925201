/**
 * A quick reading of a text that needs no pipeline and knows no language. Passages, copies and boilerplate rest on
 * it, so they are the same for every model of a corpus. Stored models hold its hashes: do not change them.
 */
import { withRoom } from '../math/sparse-builder.js';

/** What lies between a word and the next. */
export enum Gap {
  SPACE,
  LINE,
  SENTENCE,
}

/** The kinds of character that are no letters. */
const MARK = -1;
const BLANK = -2;
const NEWLINE = -3;
/** Ends a sentence if white space follows. */
const POINT = -4;
const FULL_STOP = -5;

/** Scripts without spaces are cut into words of their usual length: 2 Han characters, 3 kana or 5 Thai letters. */
const WORD_WIDTH = 30;
const unspaced: [RegExp, number][] = [
  [/\p{sc=Han}/u, WORD_WIDTH / 2],
  [/[\p{sc=Hiragana}\p{sc=Katakana}]/u, WORD_WIDTH / 3],
  [/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u, WORD_WIDTH / 5],
];
const others: [RegExp, number][] = [
  [/[\n\r\u2028\u2029]/, NEWLINE],
  [/\s/, BLANK],
  [/[.!?…؟]/, POINT],
  [/[。！？।]/, FULL_STOP],
];

/**
 * For each UTF-16 unit that has been met: its kind, or for a letter its folded form in the low 16 bits and its width
 * above them.
 */
const codes = new Int32Array(0x10000);

function classify(unit: number): number {
  const character = String.fromCharCode(unit);
  const lookUp = (table: [RegExp, number][]) => table.find(([pattern]) => pattern.test(character))?.[1];
  const folded = character.normalize('NFKC').toLowerCase().charCodeAt(0);
  const isLetter = /[\p{L}\p{N}\p{M}\p{Cs}]/u.test(character);
  return (codes[unit] = isLetter ? ((lookUp(unspaced) ?? 0) << 16) | folded : (lookUp(others) ?? MARK));
}

const codeOf = (unit: number): number => codes[unit] || classify(unit);

/** Room for all but the longest texts, which all readers share. */
const shared = new Uint16Array(2 ** 16);
const sharedBytes = Buffer.from(shared.buffer);

/** The UTF-16 units of a text, and a space after them. An array reads twice as fast as a string. */
function unitsOf(text: string): Uint16Array {
  const units = withRoom(shared, text.length + 1);
  (units === shared ? sharedBytes : Buffer.from(units.buffer)).write(text, 'utf16le');
  units[text.length] = 0x20;
  return units;
}

const FNV_PRIME = 0x01000193;

/** Adds `value` to a 32-bit hash of a sequence. The multiplier is 2³² over the golden ratio. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return product ^ (product >>> 15);
}

/** The words of one text at a time, without regard to letter case, width or punctuation. */
export class RoughWords {
  hashes = new Int32Array(256);
  /** Where each word begins in the text. */
  starts = new Int32Array(256);
  /** The `Gap` after each word. */
  gaps = new Int32Array(256);
  length = 0;

  /** Reads `text`, in place of the text before. */
  read(text: string): this {
    const units = unitsOf(text);
    const end = text.length;
    let count = 0;
    let at = 0;
    let code = codeOf(units[at]);
    while (code < 0 && at < end) code = codeOf(units[++at]);
    while (at < end) {
      if (count === this.starts.length) this.grow();
      this.starts[count] = at;
      let hash = 1;
      for (let width = 0; code > 0 && width < WORD_WIDTH; code = codeOf(units[++at])) {
        hash = Math.imul(hash ^ code, FNV_PRIME);
        width += code >> 16;
      }
      let gap = Gap.SPACE;
      for (let afterPoint = false; code < 0 && at < end; code = codeOf(units[++at])) {
        if (code === POINT) afterPoint = true;
        else if (code === FULL_STOP || (afterPoint && code !== MARK)) gap = Gap.SENTENCE;
        else if (code === NEWLINE) gap ||= Gap.LINE;
      }
      this.hashes[count] = hash;
      this.gaps[count++] = at < end ? gap : Gap.SENTENCE;
    }
    this.length = count;
    return this;
  }

  private grow(): void {
    const length = this.starts.length + 1;
    this.hashes = withRoom(this.hashes, length);
    this.starts = withRoom(this.starts, length);
    this.gaps = withRoom(this.gaps, length);
  }
}
