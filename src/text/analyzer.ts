import type { Analysis } from './analysis.js';
import { EditedText } from './edits.js';
import { withFeatures } from './features.js';
import { withGrammar, type Grammar } from './grammar.js';
import { decodeReferences, repair, unescapeAmpersands } from './repair.js';
import { DROPPED, type Span, type Tokens, type TokenSource } from './tokens.js';
import { WordReader } from './word-reader.js';
import { WordRules } from './word-rules.js';

export interface Token extends Span {
  /** The token as it was written. */
  readonly text: string;
  /** What it counts as, or null if the pipeline drops it. */
  readonly term: string | null;
}

/**
 * Turns texts into terms. Each distinct spelling is normalised, filtered and stemmed once, so an analyzer grows
 * with what it has read: make one for each corpus or request.
 */
export class Analyzer {
  /** The distinct terms so far, in order of first sight. */
  readonly terms: readonly string[];
  /** For each spelling, its normalised form: what people are shown in place of a stem. */
  readonly words: readonly string[];
  /** For each spelling, the number of its term, or `DROPPED`. */
  readonly termOf: readonly number[];
  private readonly source: TokenSource;
  private readonly rules: WordRules;

  constructor(
    private readonly options: Analysis,
    grammar?: Grammar,
  ) {
    this.rules = WordRules.of(options);
    this.source = withFeatures(withGrammar(new WordReader(options), options, grammar), options);
    ({ terms: this.terms, words: this.words, termOf: this.termOf } = this.source.lexicon);
  }

  /** The tokens of `text` as numbers, in order of their starts. The next call overwrites them. */
  scan(text: string): Tokens {
    const { removeMarkup, repairText } = this.options;
    const edited = new EditedText(text);
    if (removeMarkup && repairText) unescapeAmpersands(edited);
    if (removeMarkup) decodeReferences(edited);
    if (repairText) repair(edited);
    const tokens = this.source.read(this.rules.for(edited.text).simplify(edited.text));
    edited.restore(tokens.starts, tokens.length);
    edited.restore(tokens.ends, tokens.length);
    return tokens;
  }

  tokens(text: string): Token[] {
    const { spellings, starts, ends, length } = this.scan(text);
    return Array.from({ length }, (_, i) => {
      const start = starts[i];
      const end = ends[i];
      const term = this.termOf[spellings[i]];
      return { text: text.slice(start, end), start, end, term: term === DROPPED ? null : this.terms[term] };
    });
  }
}
