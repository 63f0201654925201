import type { Analysis } from './analysis.js';
import { KeyTable } from './key-table.js';
import type { Segmenter } from './segmenters.js';
import type { Tokens } from './tokens.js';

/**
 * Most tokens are short runs of ASCII. These are packed, seven bits a character, into a key of three integers
 * as they are read, so that no string is made for a spelling seen before. All others go by a pattern.
 */
const PACKED_LENGTH = 13;
/** The codes of characters. Those in between are ASCII characters of a token. */
const [SEPARATOR, BY_PATTERN, JOINER] = [0, 128, 129];
const isPacked = (code: number) => (code - 1) >>> 0 < 127;
const [SPACE, FULL_STOP] = [0x20, 0x2e];

/** Bounds the pattern's backtracking stack, and what a segmenter is handed at once. */
const RUN = '{1,4096}';
const LETTER = String.raw`[[\p{L}\p{N}]--\p{sc=Han}]`;
/** After its first letter, a word may hold accents, soft hyphens and zero-width joiners. */
const WORD = String.raw`(?=${LETTER})[${LETTER}[\p{M}--\p{VS}]\xAD\u200C\u200D]${RUN}`;
const NUMBER = String.raw`\p{Nd}{1,99}(?:[.．]\p{Nd}{1,99}|,\d{3}(?!\d)){1,9}(?:${WORD})?`;
const LANGUAGE = String.raw`[A-Za-zＣｃ]{1,2}[+＋]{2}|[CFJcfjＣｃ][#＃]`;

const patterns = {
  WORDS: new RegExp(String.raw`(\p{sc=Han}${RUN})|${LANGUAGE}|${NUMBER}|${WORD}(?:['’]${WORD})?`, 'vy'),
  WHITESPACE: /\S+/y,
};

const codeTables = new Map<string, Uint8Array>();

/** The code of each UTF-16 unit. */
function codesFor({ tokenizer, normalize }: Analysis): Uint8Array {
  let codes = codeTables.get(tokenizer + normalize);
  if (codes) return codes;
  codeTables.set(tokenizer + normalize, (codes = new Uint8Array(0x10000).fill(BY_PATTERN)));
  for (let unit = 1; unit < 128; unit++) {
    const character = String.fromCharCode(unit);
    if ((tokenizer === 'WORDS' ? /[A-Za-z0-9]/ : /\S/).test(character))
      codes[unit] = normalize ? character.toLowerCase().charCodeAt(0) : unit;
    else if (character !== '#') codes[unit] = "'+.,".includes(character) ? JOINER : SEPARATOR;
  }
  return codes;
}

/** Typed arrays read several times as fast as strings. Texts up to this size share one. */
const scratch = Buffer.alloc(2 ** 18);
const scratchUnits = unitsIn(scratch);

function unitsIn({ buffer, byteOffset, length }: Buffer): Uint16Array {
  return new Uint16Array(buffer, byteOffset, length / 2);
}

/** The UTF-16 units of `text` and two spaces, which end every loop. The next call overwrites them. */
function unitsOf(text: string): Uint16Array {
  const bytes = 2 * text.length + 4 <= scratch.length ? scratch : Buffer.alloc(2 * text.length + 4);
  bytes.write(text, 'utf16le');
  const units = bytes === scratch ? scratchUnits : unitsIn(bytes);
  units[text.length] = units[text.length + 1] = SPACE;
  return units;
}

/** Cuts text into tokens, and asks `learn` for the number of each spelling that it has not seen. */
export class Scanner {
  private readonly packed = new KeyTable();
  private readonly others = new Map<string, number>();
  private readonly codes: Uint8Array;
  private readonly pattern: RegExp;

  constructor(
    options: Analysis,
    private readonly segment: Segmenter,
    private readonly learn: (written: string) => number,
  ) {
    this.codes = codesFor(options);
    this.pattern = patterns[options.tokenizer];
  }

  /** Appends the tokens of `text`, which stands at `offset` of a longer text. */
  scan(text: string, offset: number, tokens: Tokens): void {
    const { codes, packed } = this;
    const { length } = text;
    const units = unitsOf(text);
    for (let i = 0; i < length;) {
      let code = codes[units[i]];
      if (!isPacked(code)) {
        i = code === BY_PATTERN ? this.match(text, i, offset, tokens) : i + 1;
        continue;
      }
      const start = i;
      let low = 0;
      let middle = 0;
      let high = 0;
      do {
        high = (high << 7) | (middle >>> 25);
        middle = (middle << 7) | (low >>> 25);
        low = (low << 7) | code;
        code = codes[units[++i]];
      } while (isPacked(code));

      const goesOn = code === BY_PATTERN || (code === JOINER && units[i + 1] > SPACE);
      const afterStop = start > 0 && units[start - 1] === FULL_STOP;
      if (goesOn || afterStop || i - start > PACKED_LENGTH) {
        i = this.match(text, start, offset, tokens);
      } else {
        let spelling = packed.get(low, middle, high);
        if (spelling < 0)
          spelling = packed.add(low, middle, high, this.learn(detached(text.slice(start, i))));
        tokens.push(spelling, offset + start, offset + i);
      }
    }
  }

  spellingOf(written: string): number {
    let spelling = this.others.get(written);
    if (spelling !== undefined) return spelling;
    written = detached(written);
    this.others.set(written, (spelling = this.learn(written)));
    return spelling;
  }

  /** Appends what the pattern finds at `start`, if anything, and returns where to go on. */
  private match(text: string, start: number, offset: number, tokens: Tokens): number {
    this.pattern.lastIndex = start;
    const found = this.pattern.exec(text);
    if (!found) return start + (text.codePointAt(start)! > 0xffff ? 2 : 1);
    const end = this.pattern.lastIndex;
    if (found[1] !== undefined) {
      const at = offset + start;
      this.segment(found[1], (word, from) =>
        tokens.push(this.spellingOf(word), at + from, at + from + word.length),
      );
    } else {
      if (end - start === 3 && text[start - 1] === '.' && /^(net|Net|NET)$/.test(found[0])) start--;
      tokens.push(this.spellingOf(text.slice(start, end)), offset + start, offset + end);
    }
    return end;
  }
}

/** V8 copies slices of up to 12 characters; a longer one would keep its whole text in memory. Joining copies. */
const detached = (slice: string) => (slice.length < 13 ? slice : ` ${slice}`.slice(1));
