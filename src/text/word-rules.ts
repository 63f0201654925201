import { stem as porter2 } from 'porter2';
import { stemmer as porter } from 'stemmer';
import type { Analysis } from './analysis.js';
import { isChinese, wordFinder } from './dictionary.js';
import { segmenterFor, type Segmenter } from './segmenters.js';
import { simplify } from './simplify.js';
import { builtInStopWords } from './stop-words.js';
import type { Lexicon, Span } from './tokens.js';

const stemmers = { NONE: undefined, PORTER: porter, PORTER2: porter2 };

function isLowerAscii(word: string): boolean {
  for (let i = 0; i < word.length; i++) if ((word.charCodeAt(i) - 0x61) >>> 0 >= 26) return false;
  return true;
}

function normalize(written: string): string {
  if (isLowerAscii(written)) return written;
  if (/^[!-&(-~\u4e00-\u9fff]*$/.test(written)) return written.toLowerCase();
  const word = written.normalize('NFKC').toLowerCase().replaceAll('’', "'");
  return word.replace(/\xAD|(?<=.)'s$/g, '').replace(/\s/g, ' ');
}

const compiled = new WeakMap<Analysis, WordRules>();

/** What a pipeline makes of single words. Its lists are compiled once, and shared by all its analyzers. */
export class WordRules {
  readonly segment: Segmenter;
  /** Adds the spans of listed words that the tokenizer might cut up. */
  readonly findListed?: (text: string, spans: Span[]) => void;
  private readonly stemmer?: (word: string) => string;
  private readonly alwaysKept: ReadonlySet<string>;
  private readonly stopTerms: ReadonlySet<string>;
  /** From the stem of each word in the thesaurus to the word that stands for it. */
  private readonly heads = new Map<string, string>();

  static of(options: Analysis): WordRules {
    let rules = compiled.get(options);
    if (!rules) compiled.set(options, (rules = new WordRules(options)));
    return rules;
  }

  private constructor(private readonly options: Analysis) {
    const { dictionary, stopWords, thesaurus, learned, segmenter, tokenizer } = options;
    this.stemmer = stemmers[options.stemmer];
    const fold = (entry: string) => (options.simplifyChinese ? simplify(entry) : entry);
    const wordOf = (entry: string) => (options.normalize ? normalize(fold(entry)) : fold(entry));

    const synonyms = thesaurus.flatMap(({ term, synonyms }) => [term, ...synonyms]);
    for (const { term, synonyms } of thesaurus)
      for (const entry of [term, ...synonyms]) this.heads.set(this.stem(wordOf(entry)), wordOf(term));
    this.alwaysKept = new Set([...dictionary, ...synonyms].map(wordOf));
    const stopStems = stopWords.map((entry) => this.stem(wordOf(entry)));
    this.stopTerms = new Set([...stopStems, ...(learned?.stopTerms ?? [])]);

    const listed = [...dictionary, ...synonyms, ...stopWords, ...(learned?.words ?? [])].map(fold);
    const matched = tokenizer === 'WORDS' && segmenter.endsWith('MATCHING');
    this.segment = segmenterFor(segmenter, listed.filter(isChinese));
    const sought = listed.filter(
      (word) => !/^(?:[A-Za-z0-9]+|.)$/u.test(word) && !(matched && isChinese(word)),
    );
    if (sought.length > 0) this.findListed = wordFinder(sought, options);
  }

  /** Adds a spelling to `lexicon`, with the term that it counts as. */
  learn(written: string, lexicon: Lexicon): number {
    let word = this.options.normalize ? normalize(written) : written;
    if (!this.keeps(word)) return lexicon.add(word, null);
    let term = this.stem(word);
    if (this.heads.size > 0 && this.heads.has(term) && !this.stopTerms.has(term))
      term = this.stem((word = this.heads.get(term)!));
    return lexicon.add(word, this.stopTerms.size > 0 && this.stopTerms.has(term) ? null : term);
  }

  private keeps(word: string): boolean {
    const { minTokenLength, maxTokenLength, keepNumbers, removeStopWords } = this.options;
    if (this.alwaysKept.size > 0 && this.alwaysKept.has(word)) return true;
    if (word.length > (maxTokenLength ?? Infinity)) return false;
    if (word.length < minTokenLength && !isChinese(word)) return false;
    if (removeStopWords && builtInStopWords.has(word)) return false;
    return keepNumbers || isLowerAscii(word) || /\p{L}/u.test(word);
  }

  private stem(word: string): string {
    return this.stemmer && isLowerAscii(word) ? this.stemmer(word) : word;
  }
}
