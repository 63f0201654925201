import { Kernel } from '../math/workspace.js';
import type { Analysis } from './analysis.js';
import type { Segmenter } from './segmenters.js';
import { StringTable } from './string-table.js';
import type { Tokens } from './tokens.js';

// The patterns define a token. The kernel only finds the common, plain ones faster.

/** Bounds the pattern's backtracking stack, and what a segmenter is handed at once. */
const RUN = '{1,4096}';
const LETTER = String.raw`[[\p{L}\p{N}]--\p{sc=Han}]`;
/** After its first letter, a word may hold accents, soft hyphens and zero-width joiners. */
const WORD = String.raw`(?=${LETTER})[${LETTER}[\p{M}--\p{VS}]\xAD\u200C\u200D]${RUN}`;
const NUMBER = String.raw`\p{Nd}{1,99}(?:[.．]\p{Nd}{1,99}|,\d{3}(?!\d)){1,9}(?:${WORD})?`;
const LANGUAGE = String.raw`[A-Za-zＣｃ]{1,2}[+＋]{2}|[CFJcfjＣｃ][#＃]`;

const patterns = {
  WORDS: new RegExp(String.raw`(\p{sc=Han}${RUN})|${LANGUAGE}|${NUMBER}|${WORD}(?:['’]${WORD}){0,8}`, 'vy'),
  WHITESPACE: /\S+/y,
};

/** The kernel reads this many units at a time. It keeps no state, so all scanners share its memory. */
const WINDOW = 16_384;

function openKernel() {
  const space = new Kernel<'findRuns'>(new URL('./scanner.wasm', import.meta.url)).open();
  const [units, bytes] = [
    space.allocate(Uint16Array, WINDOW + 128),
    space.allocate(Uint8Array, WINDOW + 128),
  ];
  const [edges, keys] = [space.ints(WINDOW + 4), space.ints(2 * WINDOW + 8)];
  space.bind({ units, bytes: bytes.subarray(16), edges, keys });
  return { space, input: Buffer.from(units.buffer, units.byteOffset, units.byteLength), edges, keys };
}

let kernel: ReturnType<typeof openKernel> | undefined;

/** Appends the runs from `run` on, up to the first whose spelling is not yet known, and returns that one. */
function pushKnown(keys: Int32Array, edges: Int32Array, run: number, tokens: Tokens, offset: number): number {
  const runs = edges[0];
  tokens.reserve(runs - run);
  const { spellings, starts, ends } = tokens;
  let { length } = tokens;
  for (; run < runs && keys[4 * run + 3] >= 0; run++) {
    spellings[length] = keys[4 * run + 3];
    starts[length] = offset + edges[2 * run + 1];
    ends[length++] = offset + edges[2 * run + 2];
  }
  tokens.length = length;
  return run;
}

/** Cuts text into tokens, and asks `learn` for the number of each spelling that it has not seen. */
export class Scanner {
  private readonly spellings = new StringTable();
  private readonly pattern: RegExp;
  private readonly wordsOnly: number;
  private readonly foldCase: number;

  constructor(
    { tokenizer, normalize }: Analysis,
    private readonly segment: Segmenter,
    private readonly learn: (written: string) => number,
  ) {
    this.pattern = patterns[tokenizer];
    this.wordsOnly = Number(tokenizer === 'WORDS');
    this.foldCase = Number(normalize);
  }

  /** Appends the tokens of `text`, which stands at `offset` of a longer text. */
  scan(text: string, offset: number, tokens: Tokens): void {
    for (let from = 0; from < text.length;) from = this.scanWindow(text, from, offset, tokens);
  }

  spellingOf(written: string): number {
    return this.spellings.intern(written, this.learn);
  }

  /** Appends the tokens that start in the window at `from`, and returns where to go on. */
  private scanWindow(text: string, from: number, offset: number, tokens: Tokens): number {
    const { space, input, edges, keys } = (kernel ??= openKernel());
    const { packed } = this.spellings;
    const to = Math.min(from + WINDOW, text.length);
    input.write(text.slice(from, to), 'utf16le');
    space.run('findRuns', 1, to - from, this.wordsOnly, this.foldCase);
    const runs = edges[0];
    // A run at the edge of the window may depend on what lies beyond it.
    if (from > 0) keys[0] = 0;
    if (to < text.length && runs > 0) keys[4 * runs - 4] = 0;

    packed.peekAll(keys, runs);

    let done = from;
    for (let run = 0; run < runs; run++) {
      if (done <= from + edges[2 * run + 1]) run = pushKnown(keys, edges, run, tokens, offset + from);
      if (run === runs) break;
      const start = from + edges[2 * run + 1];
      const end = from + edges[2 * run + 2];
      if (keys[4 * run] === 0 || start < done) {
        for (done = Math.max(done, start); done < end;) done = this.match(text, done, offset, tokens);
      } else {
        const a = keys[4 * run];
        const b = keys[4 * run + 1];
        const c = keys[4 * run + 2];
        let spelling = packed.get(a, b, c);
        if (spelling < 0) spelling = packed.add(a, b, c, this.learn(text.slice(start, end)));
        tokens.push(spelling, offset + start, offset + end);
      }
    }
    return Math.max(done, to);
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
