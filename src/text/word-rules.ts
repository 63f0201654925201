import { stem as porter2 } from 'porter2';
import { stemmer as porter } from 'stemmer';
import type { Analysis } from './analysis.js';
import { isChinese, wordFinder } from './dictionary.js';
import { languageOf, type Language } from './languages/language.js';
import { LanguageSet, readsLanguages } from './languages/language-set.js';
import { singularOf } from './languages/plurals.js';
import { isDottedAcronym, isInitialism, withoutHyphen } from './names.js';
import { segmenterFor, type Segmenter } from './segmenters.js';
import { FIRST_HAN, simplify } from './simplify.js';
import { builtInStopWords } from './stop-words.js';
import type { Lexicon, Span } from './tokens.js';

const englishStemmers = { PORTER: porter, PORTER2: porter2 };

function isLowerAscii(word: string): boolean {
  for (let i = 0; i < word.length; i++) if ((word.charCodeAt(i) - 0x61) >>> 0 >= 26) return false;
  return true;
}

/** From 0 to z, which leaves out full stops, hyphens and apostrophes. */
function isPlainAscii(word: string): boolean {
  for (let i = 0; i < word.length; i++) if ((word.charCodeAt(i) - 0x30) >>> 0 > 0x4a) return false;
  return true;
}

function normalize(written: string): string {
  if (/^[!-&(-~\u4e00-\u9fff]*$/.test(written)) return written.toLowerCase();
  const word = written.normalize('NFKC').toLowerCase().replaceAll('’', "'");
  return word.replace(/\xAD|(?<=.)'s$/g, '').replace(/\s/g, ' ');
}

/** The segmenter cuts Japanese endings into pieces of one or two hiragana, which no list has in full. */
const isJapaneseStopWord = (word: string) =>
  /^[ぁ-ゖー]{1,2}$/.test(word) || languageOf('ja').stopWords.has(word);

const compiled = new WeakMap<Analysis, WordRules>();

/** What a pipeline makes of single words. Its lists are compiled once, and shared by all its analyzers. */
export class WordRules {
  readonly segment: Segmenter;
  /** Adds the spans of listed words that the tokenizer might cut up. */
  readonly findListed?: (text: string, spans: Span[]) => void;
  private readonly alwaysKept: ReadonlySet<string>;
  private readonly stopTerms: ReadonlySet<string>;
  /** From the stem of each word in the thesaurus to the word that stands for it. */
  private readonly heads = new Map<string, string>();
  private forJapanese?: WordRules;

  static of(options: Analysis): WordRules {
    if (!compiled.has(options)) {
      const languages = readsLanguages(options)
        ? new LanguageSet(options.languages ?? [], options.usage)
        : undefined;
      compiled.set(options, new WordRules(options, languages, false));
    }
    return compiled.get(options)!;
  }

  private constructor(
    readonly options: Analysis,
    readonly languages: LanguageSet | undefined,
    readonly japanese: boolean,
  ) {
    const { dictionary, stopWords, thesaurus, learned, segmenter, tokenizer } = options;
    const fold = (entry: string) => this.simplify(entry);
    const wordOf = (entry: string) => this.trim(this.normalize(fold(entry)));

    const synonyms = thesaurus.flatMap(({ term, synonyms }) => [term, ...synonyms]);
    for (const { term, synonyms } of thesaurus)
      for (const entry of [term, ...synonyms]) this.heads.set(this.stem(wordOf(entry)), wordOf(term));
    this.alwaysKept = new Set([...dictionary, ...synonyms].map(wordOf));
    const stopStems = stopWords.map((entry) => this.stem(wordOf(entry)));
    this.stopTerms = new Set([...stopStems, ...(learned?.stopTerms ?? [])]);

    const listed = [...dictionary, ...synonyms, ...stopWords, ...(learned?.words ?? [])].map(fold);
    const cutsChinese = tokenizer === 'WORDS' && !japanese;
    const matched = cutsChinese && segmenter.endsWith('MATCHING');
    this.segment = segmenterFor(segmenter, listed.filter(isChinese));
    const sought = listed.filter(
      (word) => !/^(?:[A-Za-z0-9]+|.)$/u.test(word) && !(matched && isChinese(word)),
    );
    if (sought.length > 0)
      this.findListed = wordFinder(sought, options, cutsChinese && segmenter === 'JIEBA');
  }

  /** The rules for one text. Japanese has its own, since it shares its characters with Chinese and not its words. */
  for(text: string): WordRules {
    if (!this.languages?.isJapanese(text)) return this;
    return (this.forJapanese ??= new WordRules(this.options, this.languages, true));
  }

  simplify(text: string): string {
    return this.options.simplifyChinese && !this.japanese ? simplify(text) : text;
  }

  /** Adds a spelling to `lexicon`, with the term that it counts as in a text of the `spoken` languages. */
  learn(written: string, lexicon: Lexicon, spoken: readonly Language[]): number {
    const whole = this.normalize(written);
    let word = this.trim(whole);
    const isAcronym = this.isAcronym(written, word);
    const isDropped =
      !this.passes(word) ||
      (!isAcronym && (this.isStopWord(word, spoken) || (whole !== word && this.isStopWord(whole, spoken))));
    if (isDropped && !this.isAlwaysKept(word)) return lexicon.add(word, null);

    let term = this.stem(word);
    if (this.isStopTerm(term)) return lexicon.add(word, null);
    if (this.heads.size > 0 && this.heads.has(term)) term = this.stem((word = this.heads.get(term)!));
    // Capitals set the acronym apart from the stop word, for people too.
    else if (isAcronym) term = word = word.toUpperCase();
    return lexicon.add(word, this.isStopTerm(term) ? null : term);
  }

  /** By default, whether it is one in any of the pipeline's languages. */
  isStopWord(word: string, spoken = this.languages?.rivals ?? []): boolean {
    if (!this.options.removeStopWords) return false;
    if (!this.languages) return builtInStopWords.has(word);
    if (word.charCodeAt(0) < FIRST_HAN) return this.languages.isStopWord(word, spoken);
    const isListed = this.japanese ? isJapaneseStopWord(word) : builtInStopWords.has(word);
    return isListed || this.languages.isStopWord(word, spoken);
  }

  /** Even an empty set would hash the word, here and below. */
  private isAlwaysKept(word: string): boolean {
    return this.alwaysKept.size > 0 && this.alwaysKept.has(word);
  }

  private isStopTerm(term: string): boolean {
    return this.stopTerms.size > 0 && this.stopTerms.has(term);
  }

  /** The scanner hands over an acronym that spells a stop word with full stops, as W.H.O. */
  private isAcronym(written: string, word: string): boolean {
    return written[1] === '.' && !word.includes('.') && this.isStopWord(word) && isDottedAcronym(written);
  }

  private normalize(written: string): string {
    if (!this.options.normalize || isLowerAscii(written)) return written;
    if (isPlainAscii(written)) return written.toLowerCase();
    const word = normalize(written);
    return word[1] === '.' && this.options.keepNames && isInitialism(word) ? word.replaceAll('.', '') : word;
  }

  private trim(word: string): string {
    return this.languages && !isPlainAscii(word) ? this.languages.trim(word) : word;
  }

  /** Whether a word passes the limits on length and numbers. */
  private passes(word: string): boolean {
    const { minTokenLength, maxTokenLength, keepNumbers } = this.options;
    if (word.length > (maxTokenLength ?? Infinity)) return false;
    if (word.length < minTokenLength && !isChinese(word) && !(this.languages && /^[가-힣]+$/.test(word)))
      return false;
    return keepNumbers || isLowerAscii(word) || /\p{L}/u.test(word);
  }

  private stem(word: string): string {
    const { stemmer, keepNames, mergeIrregularPlurals } = this.options;
    if (stemmer === 'NONE') return word;
    if (keepNames && !isPlainAscii(word)) word = withoutHyphen(word);
    const language = this.languages?.stemming(word);
    if (language && language.code !== 'en') {
      const { stem } = language;
      return (stem && /^[\p{L}\p{M}]+$/u.test(word) && stem(word)) || word;
    }
    if (!isLowerAscii(word)) return word;
    return englishStemmers[stemmer](mergeIrregularPlurals ? singularOf(word) : word);
  }
}
