/**
 * Finds the languages of a corpus. The detector names the language of each text. It errs on one short text in
 * ten, so a language counts only if the texts that were given to it also use its function words.
 */
import { evenSample } from '../texts.js';
import { deriveFunctionWords } from './derived-words.js';
import { countHan, countMatches, excerptOf, hasJapaneseKana, roughWords } from './excerpts.js';
import { listedLanguages, listOf } from './function-words.js';
import { languageOf, scriptOf, UNDETERMINED } from './language.js';

const SAMPLE_TEXTS = 500;
/** A language of fewer texts than this would hardly fill a topic. */
const MIN_TEXT_SHARE = 0.02;
/** Prose has 30 to 50% of function words, and titles a tenth. */
const MIN_FUNCTION_SHARE = 0.05;

/** Frequent in English, and no words of the languages that share its script. */
const ENGLISH_MARK = /\b(?:the|and|with|that|this|from|you|have|which|what|how)\b/gi;
/** English prose has one of them in every 40 characters or so. */
const CHARACTERS_PER_MARK = 150;

/** The ISO 639 codes of the languages of `texts`, the commonest first. Texts that show none are English. */
export async function detectLanguages(texts: readonly string[]): Promise<string[]> {
  const sample = evenSample(texts, SAMPLE_TEXTS / texts.length)
    .map(excerptOf)
    .filter((text) => /\p{L}/u.test(text));
  const enough = MIN_TEXT_SHARE * sample.length;

  const named = sample.map(evidentLanguage);
  const open = sample.filter((_, i) => !named[i]);
  // Loading the detector takes longer than counting most corpora, so it waits for a sign of another language.
  if (open.filter(looksForeign).length >= Math.max(1, enough)) {
    const { eld } = await import('eld/extrasmall');
    sample.forEach((text, i) => (named[i] ||= eld.detect(text).language));
  }

  const groups = new Map<string, string[]>();
  sample.forEach((text, i) => {
    const code = named[i] || 'en';
    if (!groups.has(code)) groups.set(code, []);
    groups.get(code)!.push(text);
  });
  const found: string[] = [];
  const unexplained: string[] = [];
  for (const [code, group] of [...groups].sort(([, a], [, b]) => b.length - a.length)) {
    if (group.length >= enough && isBorneOut(code, group, found)) found.push(code);
    else unexplained.push(...group);
  }
  // The texts of a language that the detector does not know are scattered over those that it does.
  if (2 * unexplained.length > sample.length && isBorneOut(UNDETERMINED, unexplained, found))
    found.unshift(UNDETERMINED);
  return found.length > 0 ? found : ['en'];
}

/** Chinese, Japanese and most English prose show at a glance. */
function evidentLanguage(text: string): string | undefined {
  if (hasJapaneseKana(text)) return 'ja';
  const han = countHan(text);
  if (han > 0 && han >= roughWords(text).length) return 'zh';
  if (CHARACTERS_PER_MARK * countMatches(text, ENGLISH_MARK) >= text.length) return 'en';
}

const hasOtherLetters = (word: string) => /[^a-z\p{sc=Han}]/u.test(word);

/** For each function word in ASCII that is none in English, the languages that have it. */
let users: Map<string, string[]> | undefined;

function usersOfFunctionWords(): Map<string, string[]> {
  const english = languageOf('en').stopWords;
  const found = new Map<string, string[]>();
  for (const code of listedLanguages) {
    for (const word of new Set(listOf(code)))
      if (/^[a-z]+$/.test(word) && !english.has(word)) found.set(word, [...(found.get(word) ?? []), code]);
  }
  return found;
}

/** It has letters that English lacks, or one other language's function words: two, and a tenth of all. */
function looksForeign(text: string): boolean {
  const words = roughWords(text);
  if (words.some(hasOtherLetters)) return true;
  users ??= usersOfFunctionWords();
  const counts = new Map<string, number>();
  for (const word of new Set(words))
    for (const code of users.get(word) ?? []) counts.set(code, (counts.get(code) ?? 0) + 1);
  return Math.max(...counts.values()) >= Math.max(2, words.length / 10);
}

/** Whether texts use the function words of `code` more than those of English and of the languages `found` so far. */
function isBorneOut(code: string, texts: readonly string[], found: readonly string[]): boolean {
  const rivals = ['en', ...found].filter((other) => scriptOf(other) === scriptOf(code)).map(languageOf);
  if (code === 'en' || rivals.length === 0) return true;
  const { stopWords: listed } = languageOf(code);
  const own = listed.size > 0 ? listed : new Set(deriveFunctionWords(texts.map(roughWords)));
  const words = texts.flatMap(roughWords);
  return rivals.every(({ stopWords }) => {
    const ours = words.filter((word) => own.has(word) && !stopWords.has(word));
    const theirs = words.filter((word) => stopWords.has(word) && !own.has(word));
    const signs = new Set(ours).size + Number(words.some(hasOtherLetters));
    return signs >= 2 && ours.length > Math.max(theirs.length, MIN_FUNCTION_SHARE * words.length);
  });
}
