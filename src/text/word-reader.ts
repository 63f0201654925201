import type { Analysis } from './analysis.js';
import { findMixedWords } from './names.js';
import { findAddresses, findEncoded, findHandles, findMarkup } from './noise.js';
import { Scanner } from './scanner.js';
import { IGNORED, Lexicon, Tokens, type TokenSource, type Span } from './tokens.js';
import { WordRules } from './word-rules.js';

/** Adds the spans that it finds in a text. */
type Finder = (text: string, spans: Span[]) => void;

/** The first step of every analyzer: a text as single words. */
export class WordReader implements TokenSource {
  readonly lexicon = new Lexicon();
  private readonly tokens = new Tokens();
  private readonly rules: WordRules;
  /** One spelling may be a stop word in some texts only, so each mix of languages has a table of its own. */
  private readonly cutters = new Map<string, Cutter>();

  constructor(options: Analysis) {
    this.rules = WordRules.of(options);
  }

  read(text: string): Tokens {
    const rules = this.rules.for(text);
    const spoken = rules.languages?.spokenIn(text) ?? [];
    const key = spoken.reduce((codes, { code }) => `${codes} ${code}`, rules.japanese ? 'ja' : '');
    let cutter = this.cutters.get(key);
    if (!cutter) {
      const scanner = new Scanner(rules, (written) => rules.learn(written, this.lexicon, spoken));
      this.cutters.set(key, (cutter = new Cutter(rules, scanner, this.tokens)));
    }
    this.tokens.length = 0;
    cutter.readPart(text, 0, 0);
    return this.tokens;
  }
}

/** Takes the noise and the listed words out of a text, and leaves the rest to a scanner. */
class Cutter {
  /** Each finds tokens in what those before it have left, so that a long address is not taken for data. */
  private readonly passes: { find: Finder; kept: boolean }[] = [];

  constructor(
    { options, findListed, japanese }: WordRules,
    private readonly scanner: Scanner,
    private readonly tokens: Tokens,
  ) {
    if (options.removeMarkup) this.passes.push({ find: findMarkup, kept: false });
    if (options.removeAddresses) this.passes.push({ find: findAddresses, kept: false });
    if (options.removeEncodedData) this.passes.push({ find: findEncoded, kept: false });
    if (findListed) this.passes.push({ find: findListed, kept: true });
    if (options.removeHandles) this.passes.push({ find: findHandles, kept: false });
    if (options.keepNames && options.tokenizer === 'WORDS' && !japanese)
      this.passes.push({ find: findMixedWords, kept: true });
  }

  readPart(text: string, offset: number, pass: number): void {
    if (pass === this.passes.length) return this.scanner.scan(text, offset, this.tokens);
    const { find, kept } = this.passes[pass];
    const spans: Span[] = [];
    find(text, spans);
    if (spans.length === 0) return this.readPart(text, offset, pass + 1);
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
