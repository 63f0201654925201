import { createRequire } from 'node:module';
import { StringTable } from '../string-table.js';
import { functionWords } from './function-words.js';
import { stemKorean, trimKorean } from './korean.js';

const require = createRequire(import.meta.url);

type WordRule = (word: string) => string;

/** What is known of a language before any corpus is seen. */
export interface Language {
  readonly code: string;
  /** The ISO 15924 name of its script, such as Latn. */
  readonly script: string;
  /** Finds a letter of that script. */
  readonly letter: RegExp;
  readonly stopWords: StringTable;
  /** Takes off what is written onto a word and is no part of it, such as the l' of l'eau. */
  readonly trim?: WordRule;
  /** English has none here, since the pipeline's options choose it. */
  readonly stem?: WordRule;
}

/** The ISO 639 code for a language that could not be named. */
export const UNDETERMINED = 'und';

/** The names that `@orama/stemmers` gives to languages. */
const STEMMERS: Record<string, string> = {
  ar: 'arabic',
  bg: 'bulgarian',
  da: 'danish',
  de: 'german',
  el: 'greek',
  es: 'spanish',
  fi: 'finnish',
  fr: 'french',
  ga: 'irish',
  hu: 'hungarian',
  hy: 'armenian',
  id: 'indonesian',
  it: 'italian',
  lt: 'lithuanian',
  ms: 'indonesian',
  nb: 'norwegian',
  nl: 'dutch',
  no: 'norwegian',
  pt: 'portuguese',
  ro: 'romanian',
  ru: 'russian',
  sv: 'swedish',
  ta: 'tamil',
  tr: 'turkish',
  uk: 'ukrainian',
};

const without = (pattern: RegExp) => (word: string) => word.replace(pattern, '');

const TRIMS: Record<string, WordRule> = {
  // Vowel signs, the stroke that stretches a word, and "and" or "so" before the article.
  ar: without(/[\u064b-\u0652\u0640]|^[وف](?=ال...)/g),
  ca: without(/^[dlmnst]'/),
  fr: without(/^(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)'/),
  it: without(/^(?:[cdlmnstv]|un|(?:a|da|de|ne|su|que)ll|quest|tutt|senz|anch|com|dov|cos)'/),
  ko: trimKorean,
  // NFKC takes the vowel ำ apart.
  th: (word) => word.replaceAll('\u0e4d\u0e32', '\u0e33'),
  // The suffixes of a name, and the dot that İ leaves in lower case.
  tr: without(/'.*|(?<=i)\u0307/g),
};

/** Scripts that Unicode does not know under the name which a locale gives them. */
const LETTERS: Record<string, RegExp> = {
  Hans: /\p{sc=Han}/u,
  Hant: /\p{sc=Han}/u,
  Jpan: /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u,
  Kore: /\p{sc=Hangul}/u,
};

/** The languages that every pipeline reads, so that English alone need not load the data of locales. */
const OWN_SCRIPTS: Record<string, string> = { en: 'Latn', zh: 'Hans', ja: 'Jpan', ko: 'Kore', th: 'Thai' };

export const scriptOf = (code: string) =>
  OWN_SCRIPTS[code] ?? new Intl.Locale(code).maximize().script ?? 'Latn';

function stemmerOf(code: string): WordRule | undefined {
  if (code === 'ko') return stemKorean;
  if (!STEMMERS[code]) return undefined;
  return (require(`@orama/stemmers/${STEMMERS[code]}`) as { stemmer: WordRule }).stemmer;
}

const known = new Map<string, Language>();

/** The language with an ISO 639 code. Its list and its stemmer are loaded when a word first needs them. */
export function languageOf(code: string): Language {
  if (!known.has(code)) {
    const script = scriptOf(code);
    let stopWords: StringTable | undefined;
    let stem: WordRule | undefined;
    known.set(code, {
      code,
      script,
      letter: LETTERS[script] ?? new RegExp(String.raw`\p{sc=${script}}`, 'u'),
      trim: TRIMS[code],
      get stopWords() {
        return (stopWords ??= StringTable.of(functionWords(code)));
      },
      get stem() {
        return (stem ??= stemmerOf(code));
      },
    });
  }
  return known.get(code)!;
}
