import { withRoom } from '../math/sparse-builder.js';
import type { SpellingTable } from './spelling-table.js';

/** The tokens of one text: the number of each one's spelling, and where it starts. */
export class Tokens {
  spellings = new Int32Array(64);
  starts = new Int32Array(64);
  length = 0;

  push(spelling: number, start: number): void {
    if (this.length === this.starts.length) {
      this.spellings = withRoom(this.spellings, this.length + 1);
      this.starts = withRoom(this.starts, this.length + 1);
    }
    this.spellings[this.length] = spelling;
    this.starts[this.length++] = start;
  }
}

/** Appends the tokens of `text` to `tokens`. */
export type Scanner = (text: string, table: SpellingTable, tokens: Tokens) => void;

/** Cuts a run of Chinese characters into words. */
export type Segmenter = (run: string) => string[];

const [UNSEEN, OTHER, LETTER, HAN] = [0, 1, 2, 3];
/** The class of each UTF-16 unit, filled in on first sight. Surrogates stay unseen, and take the slow path. */
const classes = new Uint8Array(0x10000);

function classify(text: string, index: number): number {
  const unit = text.charCodeAt(index);
  const known = classes[unit];
  if (known !== UNSEEN) return known;
  const trailing = unit >= 0xdc00 && unit <= 0xdfff && index > 0;
  const point = String.fromCodePoint(text.codePointAt(trailing ? index - 1 : index)!);
  const found = /\p{sc=Han}/u.test(point) ? HAN : /(?!\p{VS})[\p{L}\p{N}\p{M}]/u.test(point) ? LETTER : OTHER;
  if (unit < 0xd800 || unit > 0xdfff) classes[unit] = found;
  return found;
}

const isLetter = (text: string, index: number) => index < text.length && classify(text, index) === LETTER;

/** Where the word that has reached `end` really ends: after "’t" in "don’t", "++" in "C++" or "#" in "F#". */
function wordEnd(text: string, start: number, end: number): number {
  const next = end < text.length ? text.charCodeAt(end) : 0;
  if ((next === 0x27 || next === 0x2019) && isLetter(text, end + 1)) {
    do end++;
    while (isLetter(text, end));
  } else if (next === 0x2b && end - start <= 2 && text[end + 1] === '+') end += 2;
  else if (next === 0x23 && end - start === 1 && /[cfj]/i.test(text[start])) end++;
  return end;
}

/** Whether the word from `start` to `end` is the "NET" of a ".NET" that does not end an address. */
function isDotNet(text: string, start: number, end: number): boolean {
  if (end - start !== 3 || start === 0 || text.charCodeAt(start - 1) !== 0x2e) return false;
  const word = text.slice(start, end);
  return word.toLowerCase() === 'net' && (start === 1 || !isLetter(text, start - 2));
}

/** Finds runs of letters and digits in any script, and hands runs of Chinese to `segment`. */
export function wordScanner(segment: Segmenter): Scanner {
  return (text, table, tokens) => {
    const { length } = text;
    for (let start = 0; start < length;) {
      const kind = classify(text, start);
      let end = start + 1;
      if (kind !== OTHER) while (end < length && classify(text, end) === kind) end++;
      if (kind === LETTER) {
        end = wordEnd(text, start, end);
        if (isDotNet(text, start, end)) start--;
        tokens.push(table.intern(text, start, end), start);
      } else if (kind === HAN) {
        for (const word of segment(text.slice(start, end))) {
          tokens.push(table.intern(word, 0, word.length), start);
          start += word.length;
        }
      }
      start = end;
    }
  };
}

export const whiteSpaceScanner: Scanner = (text, table, tokens) => {
  for (const { 0: token, index } of text.matchAll(/\S+/g))
    tokens.push(table.intern(token, 0, token.length), index);
};
