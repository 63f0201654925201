import type { Analysis } from './analysis.js';
import { findAddresses, findEncoded, findMarkup } from './noise.js';
import { Scanner } from './scanner.js';
import { IGNORED, Lexicon, Tokens, type TokenSource, type Span } from './tokens.js';
import { WordRules } from './word-rules.js';

/** Adds the spans that it finds in a text. */
type Finder = (text: string, spans: Span[]) => void;

/** The first step of every analyzer: a text as single words. */
export class WordReader implements TokenSource {
  readonly lexicon = new Lexicon();
  private readonly tokens = new Tokens();
  private readonly scanner: Scanner;
  /** Each finds tokens in what those before it have left, so that a long address is not taken for data. */
  private readonly passes: { find: Finder; kept: boolean }[] = [];

  constructor(options: Analysis) {
    const rules = WordRules.of(options);
    this.scanner = new Scanner(options, rules.segment, (written) => rules.learn(written, this.lexicon));
    if (options.removeMarkup) this.passes.push({ find: findMarkup, kept: false });
    if (options.removeAddresses) this.passes.push({ find: findAddresses, kept: false });
    if (options.removeEncodedData) this.passes.push({ find: findEncoded, kept: false });
    if (rules.findListed) this.passes.push({ find: rules.findListed, kept: true });
  }

  read(text: string): Tokens {
    this.tokens.length = 0;
    this.readPart(text, 0, 0);
    return this.tokens;
  }

  private readPart(text: string, offset: number, pass: number): void {
    if (pass === this.passes.length) return this.scanner.scan(text, offset, this.tokens);
    const { find, kept } = this.passes[pass];
    const spans: Span[] = [];
    find(text, spans);
    if (spans.length > 1) spans.sort((a, b) => a.start - b.start || b.end - a.end);
    let at = 0;
    for (const { start, end } of spans) {
      if (end <= at) continue;
      if (start > at) this.readPart(text.slice(at, start), offset + at, pass + 1);
      const spelling = kept ? this.scanner.spellingOf(text.slice(start, end)) : IGNORED;
      this.tokens.push(spelling, offset + Math.max(at, start), offset + end);
      at = end;
    }
    if (at < text.length) this.readPart(text.slice(at), offset + at, pass + 1);
  }
}
