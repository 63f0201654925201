import { Kernel } from '../math/workspace.js';
import { capitalsOf, isAcronym } from './names.js';
import { cutUnspaced } from './segmenters.js';
import { StringTable } from './string-table.js';
import { tokenPattern } from './token-pattern.js';
import type { Tokens } from './tokens.js';
import type { WordRules } from './word-rules.js';

/** The kernel reads this many units at a time. It keeps no state, so all scanners share its memory. */
const WINDOW = 16_384;

function openKernel() {
  const space = new Kernel<'findRuns'>(new URL('./scanner.wasm', import.meta.url)).open();
  const units = space.allocate(Uint16Array, WINDOW + 128);
  const bytes = space.allocate(Uint8Array, WINDOW + 128);
  const edges = space.ints(WINDOW + 4);
  const keys = space.ints(2 * WINDOW + 8);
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
  private readonly keepsAcronyms: boolean;

  constructor(
    private readonly rules: WordRules,
    private readonly learn: (written: string) => number,
  ) {
    const { tokenizer, normalize, keepNames = false } = rules.options;
    this.pattern = tokenPattern(rules.options, rules.japanese);
    this.wordsOnly = Number(tokenizer === 'WORDS');
    this.foldCase = Number(normalize);
    this.keepsAcronyms = normalize && keepNames;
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
        if (spelling < 0)
          spelling =
            this.stopWordInCapitals(text, start, end) ??
            packed.add(a, b, c, this.learn(text.slice(start, end)));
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
    const run = found[1] ?? found[2];
    if (run !== undefined) {
      const at = offset + start;
      const segment = found[1] === undefined ? cutUnspaced : this.rules.segment;
      segment(run, (word, from) => tokens.push(this.spellingOf(word), at + from, at + from + word.length));
    } else {
      if (end - start === 3 && text[start - 1] === '.' && /^(net|Net|NET)$/.test(found[0])) start--;
      const spelling = this.stopWordInCapitals(text, start, end) ?? this.spellingOf(text.slice(start, end));
      tokens.push(spelling, offset + start, offset + end);
    }
    return end;
  }

  /** WHO is read as W.H.O. or as who, by its neighbours. So it never enters the table of spellings itself. */
  private stopWordInCapitals(text: string, start: number, end: number): number | undefined {
    if (!this.keepsAcronyms || (text.charCodeAt(start + 1) - 0x41) >>> 0 >= 26) return undefined;
    const capitals = capitalsOf(text.slice(start, end));
    const isStopWord = (word: string) => this.rules.isStopWord(word);
    if (!capitals || !isStopWord(capitals.toLowerCase())) return undefined;
    return this.spellingOf(
      isAcronym(text, { start, end }, isStopWord) ? [...capitals].join('.') : capitals.toLowerCase(),
    );
  }
}
