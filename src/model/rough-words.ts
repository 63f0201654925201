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

enum Kind {
  UNSEEN,
  MARK,
  BLANK,
  NEWLINE,
  /** Ends a sentence if white space follows. */
  POINT,
  FULL_STOP,
  LETTER,
}

/** Scripts without spaces are cut into words of their usual length: 2 Han characters, 3 kana or 5 Thai letters. */
const WORD_WIDTH = 30;
const unspaced: [RegExp, number][] = [
  [/\p{sc=Han}/u, WORD_WIDTH / 2],
  [/[\p{sc=Hiragana}\p{sc=Katakana}]/u, WORD_WIDTH / 3],
  [/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u, WORD_WIDTH / 5],
];
const patterns: [RegExp, Kind][] = [
  [/[\p{L}\p{N}\p{M}\p{Cs}]/u, Kind.LETTER],
  [/[\n\r\u2028\u2029]/, Kind.NEWLINE],
  [/\s/, Kind.BLANK],
  [/[.!?…؟]/, Kind.POINT],
  [/[。！？।]/, Kind.FULL_STOP],
];

/** What is known of each UTF-16 unit, filled in as it is first met. */
const kinds = new Uint8Array(0x10000);
const widths = new Uint8Array(0x10000);
const folded = new Uint16Array(0x10000);

function classify(unit: number): Kind {
  const character = String.fromCharCode(unit);
  widths[unit] = unspaced.find(([script]) => script.test(character))?.[1] ?? 0;
  folded[unit] = character.normalize('NFKC').toLowerCase().charCodeAt(0);
  return (kinds[unit] = patterns.find(([pattern]) => pattern.test(character))?.[1] ?? Kind.MARK);
}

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
    let count = 0;
    let hash = 0;
    /** How much of the open word is filled, or −1 between words. */
    let width = -1;
    let afterPoint = false;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      const kind: Kind = kinds[unit] || classify(unit);
      if (kind === Kind.LETTER) {
        if (width < 0 || width >= WORD_WIDTH) {
          if (count === this.starts.length) this.grow();
          this.starts[count] = at;
          this.gaps[count++] = Gap.SPACE;
          hash = 1;
          width = 0;
          afterPoint = false;
        }
        width += widths[unit];
        this.hashes[count - 1] = hash = mix(hash, folded[unit]);
        continue;
      }
      width = -1;
      if (count === 0 || kind === Kind.MARK) continue;
      if (kind === Kind.POINT) afterPoint = true;
      else if (afterPoint || kind === Kind.FULL_STOP) this.gaps[count - 1] = Gap.SENTENCE;
      else if (kind === Kind.NEWLINE) this.gaps[count - 1] ||= Gap.LINE;
    }
    if (count > 0) this.gaps[count - 1] = Gap.SENTENCE;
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
