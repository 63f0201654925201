/**
 * Reads words in the languages of one pipeline. A word's stem depends on the word alone, so a query of one word
 * finds it in any document. Only whether it is a stop word depends on its text: "war" is one in German.
 */
import type { Analysis, Usage } from '../analysis.js';
import { StringTable } from '../string-table.js';
import { countHan, hasJapaneseKana, roughWords } from './excerpts.js';
import { languageOf, type Language } from './language.js';

/** A script that none of the pipeline's languages has is read in the one that it most likely stands for. */
const IMPLIED = ['en', 'ko', 'th'];

/** Japanese goes without kana for no longer than a name or a heading. */
const LONGEST_KANJI_TEXT = 12;

/** A text's languages are told from this many characters at each of its ends. */
const VOTING_CHARACTERS = 1000;

/** English titles are quoted in every language, and no other has a use for these words. */
const QUOTED_ENGLISH = ['the', 'and', 'of', 'with'];

/** Whether the analysis has rules for each language. Pipelines from before there were any have none. */
export const readsLanguages = ({ languages }: Analysis) => languages === null || Boolean(languages?.length);

function isAscii(word: string): boolean {
  for (let i = 0; i < word.length; i++) if (word.charCodeAt(i) > 0x7f) return false;
  return true;
}

export class LanguageSet {
  /** The languages that share their script with another, and so must be told apart in each text. */
  readonly rivals: readonly Language[];
  private readonly languages: readonly Language[];
  private readonly latin: readonly Language[];
  private readonly stems = new Map<string, ReadonlySet<string>>();

  /** A pipeline that has not yet seen a corpus has no `codes`, and reads the implied languages. */
  constructor(
    private readonly codes: readonly string[],
    usage?: Usage,
  ) {
    const listed = [...new Set(codes)].filter((code) => code !== 'zh' && code !== 'ja').map(languageOf);
    const implied = IMPLIED.map(languageOf).filter(({ script }) =>
      listed.every((other) => other.script !== script),
    );
    this.languages = [...listed, ...implied].map((language) => {
      const derived = usage?.stopWords[language.code];
      return derived ? { ...language, stopWords: StringTable.of(derived) } : language;
    });
    this.latin = this.languages.filter(({ script }) => script === 'Latn');
    this.rivals = this.languages.filter((one) =>
      this.languages.some((other) => other !== one && other.script === one.script),
    );
    for (const [code, stems] of Object.entries(usage?.stems ?? {})) this.stems.set(code, new Set(stems));
  }

  isJapanese(text: string): boolean {
    if (hasJapaneseKana(text)) return true;
    const japanese = this.codes.indexOf('ja');
    const chinese = this.codes.indexOf('zh');
    return japanese >= 0 && (chinese < 0 || (japanese < chinese && countHan(text) <= LONGEST_KANJI_TEXT));
  }

  /** The rivals that a text is written in. There are none if it is too short to tell. */
  spokenIn(text: string): readonly Language[] {
    if (this.rivals.length === 0) return this.rivals;
    const words = roughWords(
      text.length > 2 * VOTING_CHARACTERS
        ? `${text.slice(0, VOTING_CHARACTERS)} ${text.slice(-VOTING_CHARACTERS)}`
        : text,
    );
    const votes = this.rivals.map(({ stopWords }) => words.filter((word) => stopWords.has(word)).length);
    const [most, next] = votes.toSorted((a, b) => b - a);
    if (most - next < 2) this.addContentVotes(words, votes);
    const leader = this.rivals[votes.indexOf(Math.max(...votes))];
    // A word must not be dropped on its own evidence alone.
    if (Math.max(...votes) < 2) return [];
    // A text may come with its translation. Then the other language has several function words of its own.
    const others = new Set(words.filter((word) => !leader.stopWords.has(word)));
    const ownWords = ({ stopWords }: Language) => [...others].filter((word) => stopWords.has(word)).length;
    return this.rivals.filter(
      (language) => language === leader || ownWords(language) >= Math.max(3, most / 8),
    );
  }

  /** Takes off elisions and particles. */
  trim(word: string): string {
    for (const { trim } of this.writing(word)) if (trim) word = trim(word);
    return word;
  }

  /** In a text of no known language, only what is a function word in all its possible ones counts as one. */
  isStopWord(word: string, spoken: readonly Language[]): boolean {
    if (word.length <= 4 && QUOTED_ENGLISH.includes(word)) return true;
    const possible = this.writing(word);
    if (possible.length <= 1) return possible.length === 1 && possible[0].stopWords.has(word);
    const likely = possible.filter((language) => spoken.includes(language));
    const lists = ({ stopWords }: Language) => stopWords.has(word);
    return likely.length > 0 ? likely.some(lists) : possible.every(lists);
  }

  /** The language that stems a word: the first of its script, unless the corpus had its stem in another. */
  stemming(word: string): Language | undefined {
    const possible = this.writing(word);
    if (possible.length <= 1) return possible[0];
    return possible.find(({ code, stem }) => this.stems.get(code)?.has(stem?.(word) ?? word)) ?? possible[0];
  }

  /** The languages whose script a word is in. */
  private writing(word: string): readonly Language[] {
    return isAscii(word) ? this.latin : this.languages.filter(({ letter }) => letter.test(word));
  }

  private addContentVotes(words: readonly string[], votes: number[]): void {
    for (const word of words) {
      if (this.rivals.some(({ stopWords }) => stopWords.has(word))) continue;
      const rival = this.rivals.indexOf(this.stemming(word)!);
      if (rival >= 0) votes[rival]++;
    }
  }
}
