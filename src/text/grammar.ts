import { LatentError } from '../errors.js';
import type { Analysis } from './analysis.js';
import { Rewriter } from './rewriter.js';
import { IGNORED, type TokenSource, type Span } from './tokens.js';

/**
 * Finds the stretches of a text that pass the grammar options, in order and without overlap. A `whole` one is
 * a single term. The taggers stand above this folder, so callers pass in `keptSpans` of linguistics/.
 */
export type Grammar = (text: string, options: Analysis) => readonly (Span & { readonly whole: boolean })[];

export const usesGrammar = ({ partsOfSpeech, keepEntities, nounPhrases }: Analysis) =>
  partsOfSpeech !== null || keepEntities || nounPhrases;

/** Drops the words that lie outside the grammar's spans, and joins those within a whole one. */
class GrammarFilter extends Rewriter {
  constructor(
    source: TokenSource,
    private readonly spansOf: (text: string) => ReturnType<Grammar>,
  ) {
    super(source);
  }

  protected rewrite(text: string): void {
    const { spellings, starts, ends, length } = this.input;
    let i = 0;
    for (const { start, end, whole } of this.spansOf(this.withoutNoise(text))) {
      while (i < length && ends[i] <= start) this.drop(i++);
      const inside: number[] = [];
      while (i < length && starts[i] < end) inside.push(i++);
      const isTerm = (index: number) => this.termAt(index) !== undefined;
      if (whole && inside.some(isTerm) && inside.every((index) => spellings[index] !== IGNORED))
        this.join(inside);
      else inside.forEach((index) => (isTerm(index) ? this.keep(index) : this.drop(index)));
    }
    while (i < length) this.drop(i++);
  }

  /** Markup and addresses would mislead a tagger, so it sees spaces in their place. */
  private withoutNoise(text: string): string {
    const { spellings, starts, ends, length } = this.input;
    let clean = '';
    for (let i = 0; i < length; i++)
      if (spellings[i] === IGNORED)
        clean += text.slice(clean.length, starts[i]) + ' '.repeat(ends[i] - starts[i]);
    return clean + text.slice(clean.length);
  }
}

export function withGrammar(
  source: TokenSource,
  options: Analysis,
  grammar: Grammar | undefined,
): TokenSource {
  if (!usesGrammar(options)) return source;
  if (grammar) return new GrammarFilter(source, (text) => grammar(text, options));
  throw new LatentError(
    'NOT_APPLICABLE',
    'This operation cannot tag text. Use a pipeline without partsOfSpeech, keepEntities and nounPhrases.',
  );
}
