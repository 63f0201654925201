import { stem as porter2 } from 'porter2';
import { stemmer as porter } from 'stemmer';
import { jieba } from './jieba.js';
import type { Analysis } from './pipeline.js';
import { Tokens, whiteSpaceScanner, wordScanner, type Scanner } from './scanner.js';
import { SpellingTable } from './spelling-table.js';
import { builtInStopWords } from './stop-words.js';

const stemmers = { NONE: undefined, PORTER: porter, PORTER2: porter2 };

/** The term number of a token that the pipeline drops. */
export const DROPPED = -1;

export interface Token {
  /** The token as it was written. */
  readonly text: string;
  /** Where it starts and ends in the text, in UTF-16 units. */
  readonly start: number;
  readonly end: number;
  /** What it counts as, or null if the pipeline drops it. */
  readonly term: string | null;
}

/**
 * Turns texts into terms. Each distinct spelling is normalised, filtered and stemmed once, so an analyzer grows
 * with what it has read: make one for each corpus or request.
 */
export class Analyzer {
  /** The distinct terms so far, in order of first sight. */
  readonly terms: string[] = [];
  /** For each spelling, its normalised form: what people are shown in place of a stem. */
  readonly words: string[] = [];
  /** For each spelling, the number of its term, or `DROPPED`. */
  readonly termOf: number[] = [];
  private readonly termNumbers = new Map<string, number>();
  private readonly table = new SpellingTable();
  private readonly buffer = new Tokens();
  private readonly scanner: Scanner;

  constructor(private readonly options: Analysis) {
    this.scanner =
      options.tokenizer === 'WORDS' ? wordScanner((run) => jieba().cut(run, true)) : whiteSpaceScanner;
  }

  /** The tokens of `text` as numbers. The next call overwrites them. */
  scan(text: string): Tokens {
    this.buffer.length = 0;
    this.scanner(text, this.table, this.buffer);
    const { spellings } = this.table;
    while (this.termOf.length < spellings.length) this.learn(spellings[this.termOf.length]);
    return this.buffer;
  }

  tokens(text: string): Token[] {
    const { spellings, starts, length } = this.scan(text);
    return Array.from({ length }, (_, i) => {
      const written = this.table.spellings[spellings[i]];
      const term = this.terms[this.termOf[spellings[i]]] ?? null;
      return { text: written, start: starts[i], end: starts[i] + written.length, term };
    });
  }

  private learn(spelling: string): void {
    const word = this.options.normalize ? normalize(spelling) : spelling;
    this.words.push(word);
    this.termOf.push(this.keeps(word) ? this.number(this.stem(word)) : DROPPED);
  }

  private keeps(word: string): boolean {
    const { minTokenLength, maxTokenLength, keepNumbers, removeStopWords } = this.options;
    if (word.length > (maxTokenLength ?? Infinity)) return false;
    if (word.length < minTokenLength && !/\p{sc=Han}/u.test(word)) return false;
    return (keepNumbers || /\p{L}/u.test(word)) && !(removeStopWords && builtInStopWords.has(word));
  }

  private stem(word: string): string {
    const stemmer = stemmers[this.options.stemmer];
    return stemmer && /^[a-z]+$/.test(word) ? stemmer(word) : word;
  }

  private number(term: string): number {
    let number = this.termNumbers.get(term);
    if (number === undefined) this.termNumbers.set(term, (number = this.terms.push(term) - 1));
    return number;
  }
}

function normalize(spelling: string): string {
  if (/^[A-Za-z0-9]*$/.test(spelling)) return spelling.toLowerCase();
  return spelling.normalize('NFKC').toLowerCase().replaceAll('’', "'").replace(/'s$/, '');
}
