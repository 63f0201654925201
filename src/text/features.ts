import type { Analysis } from './analysis.js';
import { continuesPhrase, Rewriter } from './rewriter.js';
import type { TokenSource } from './tokens.js';

/** The overlapping pieces of each term, with `_` at its ends: shell gives _sh, she, hel, ell and ll_. */
class CharacterGrams extends Rewriter {
  /** The grams of each source spelling. */
  private readonly grams = new Map<number, number[]>();

  constructor(
    source: TokenSource,
    private readonly sizes: { min: number; max: number },
  ) {
    super(source);
  }

  protected rewrite(): void {
    const { spellings, starts, ends, length } = this.input;
    for (let i = 0; i < length; i++) {
      let grams = this.grams.get(spellings[i]);
      if (!grams) this.grams.set(spellings[i], (grams = this.cut(this.termAt(i))));
      if (grams.length === 0) this.drop(i);
      for (const gram of grams) this.output.push(gram, starts[i], ends[i]);
    }
  }

  private cut(term: string | undefined): number[] {
    if (term === undefined) return [];
    const characters = [...`_${term}_`];
    const grams: string[] = [];
    for (let size = this.sizes.min; size <= this.sizes.max; size++) {
      for (let at = 0; at + size <= characters.length; at++)
        grams.push(characters.slice(at, at + size).join(''));
    }
    // A term too short for any gram stands for itself.
    if (grams.length === 0) grams.push(characters.join(''));
    return grams.filter((gram) => gram !== '_').map((gram) => this.lexicon.add(gram, gram));
  }
}

/** Every sequence of so many terms. It passes over dropped words, but not over punctuation. */
class WordGrams extends Rewriter {
  constructor(
    source: TokenSource,
    private readonly sizes: { min: number; max: number },
  ) {
    super(source);
  }

  protected rewrite(text: string): void {
    const { input, sizes } = this;
    for (let first = 0, covered = -1; first < input.length; first++) {
      const gram: number[] = [];
      const kept = this.termAt(first) !== undefined;
      for (let i = first; kept && i < input.length && gram.length < sizes.max; i++) {
        if (i > first && !continuesPhrase(text, input, i)) break;
        if (this.termAt(i) === undefined || gram.push(i) < sizes.min) continue;
        this.join(gram);
        covered = Math.max(covered, i);
      }
      if (!kept || first > covered) this.drop(first);
    }
  }
}

/** The phrases that can follow from some words: by their next term, with `ends` where one is complete. */
interface Branch {
  ends: boolean;
  next(term: string): Branch | undefined;
}

class ListedPhrases implements Branch {
  ends = false;
  private readonly branches = new Map<string, ListedPhrases>();

  next(term: string): ListedPhrases | undefined {
    return this.branches.get(term);
  }

  add([term, ...rest]: readonly string[]): void {
    if (!this.branches.has(term)) this.branches.set(term, new ListedPhrases());
    if (rest.length > 0) this.next(term)!.add(rest);
    else this.next(term)!.ends = true;
  }
}

/** Any phrase of up to so many words. */
function anyPhrase(words: number): Branch {
  const rest = words > 0 ? anyPhrase(words - 1) : undefined;
  return { ends: true, next: () => rest };
}

/** Joins neighbouring terms into the longest phrase that it may, from left to right. */
class Phrases extends Rewriter {
  constructor(
    source: TokenSource,
    private readonly root: Branch,
  ) {
    super(source);
  }

  protected rewrite(text: string): void {
    for (let first = 0; first < this.input.length; first++) {
      if (this.termAt(first) === undefined) {
        this.drop(first);
        continue;
      }
      const last = this.lastWord(text, first);
      const phrase = [first];
      while (first < last) phrase.push(++first);
      this.join(phrase);
    }
  }

  private lastWord(text: string, first: number): number {
    let last = first;
    let branch: Branch | undefined = this.root;
    for (let i = first; i < this.input.length; i++) {
      const term = this.termAt(i);
      branch = term === undefined ? undefined : branch.next(term);
      if (!branch || (i > first && !continuesPhrase(text, this.input, i))) break;
      if (branch.ends) last = i;
    }
    return last;
  }
}

const listedPhrases = new WeakMap<Analysis, ListedPhrases>();

function learnedPhrases(options: Analysis): Branch {
  let root = listedPhrases.get(options);
  if (root) return root;
  listedPhrases.set(options, (root = new ListedPhrases()));
  for (const phrase of options.learned?.phrases ?? []) root.add(phrase);
  return root;
}

/** A size that is not given makes way for one that is. */
export function gramSizes({ features, minGram, maxGram }: Analysis): { min: number; max: number } {
  const [min, max] = features === 'CHARACTER_NGRAMS' ? [3, 3] : [1, 2];
  return { min: minGram ?? Math.min(min, maxGram ?? min), max: maxGram ?? Math.max(max, minGram ?? max) };
}

/** The step that turns the words of `source` into the pipeline's features. */
export function withFeatures(source: TokenSource, options: Analysis): TokenSource {
  switch (options.features) {
    case 'CHARACTER_NGRAMS':
      return new CharacterGrams(source, gramSizes(options));
    case 'WORD_NGRAMS':
      return new WordGrams(source, gramSizes(options));
    case 'COLLOCATIONS':
      return options.learned?.phrases.length ? new Phrases(source, learnedPhrases(options)) : source;
    case 'STOP_WORD_PHRASES':
      return new Phrases(source, anyPhrase(options.maxPhraseWords));
    default:
      return source;
  }
}
