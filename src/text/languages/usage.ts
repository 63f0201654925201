/** Learns from a corpus what no list says about its languages. */
import type { Analysis, Usage } from '../analysis.js';
import { forEachText, sampleOfSize, thinned, type Texts } from '../texts.js';
import { deriveFunctionWords } from './derived-words.js';
import { detectLanguages } from './detection.js';
import { roughWords } from './excerpts.js';
import { languageOf, type Language } from './language.js';
import { LanguageSet, readsLanguages } from './language-set.js';

/** Of texts that arrive in pages, this much is held in memory to find their languages in. */
export const LANGUAGE_CHARACTERS = 50e6;
/** Function words show in little text. Stems need more, since most of them are rare. */
const FUNCTION_WORD_CHARACTERS = 1e6;
const STEM_CHARACTERS = 10e6;
/** Bounds what a model stores for each language: about 300 kB. */
const MAX_STEMS = 30_000;
/** A text with this share of a language's function words is in that language. */
const PROSE_SHARE = 0.2;

/** Whether the analysis has yet to see the languages of a corpus. */
export const needsLanguages = (analysis: Analysis) => readsLanguages(analysis) && !analysis.usage;

/** Fills in `languages` and `usage`. The result is the same if the languages that it found are given. */
export async function settleLanguages(
  corpus: Texts,
  analysis: Analysis,
  signal?: AbortSignal,
): Promise<Analysis> {
  if (!needsLanguages(analysis)) return analysis;
  const texts = Symbol.asyncIterator in corpus ? await thinned(corpus, LANGUAGE_CHARACTERS, signal) : corpus;
  const languages = analysis.languages ?? (await detectLanguages(texts));
  const stopWords = derivedStopWords(texts, languages.map(languageOf));
  const stems = await stemsOfRivals(texts, new LanguageSet(languages, { stopWords, stems: {} }), signal);
  return { ...analysis, languages, usage: { stopWords, stems } };
}

/** For each language with no list, the function words of the texts that are in none of the others. */
function derivedStopWords(texts: readonly string[], languages: readonly Language[]): Usage['stopWords'] {
  const unlisted = languages.filter(({ stopWords }) => stopWords.size === 0);
  if (unlisted.length === 0) return {};
  const isIn = (words: string[], { stopWords }: Language) =>
    words.filter((word) => stopWords.has(word)).length >= PROSE_SHARE * words.length;
  const unclaimed = sampleOfSize(texts, FUNCTION_WORD_CHARACTERS)
    .map(roughWords)
    .filter((words) => !languages.some((language) => isIn(words, language)));
  return Object.fromEntries(
    unlisted.map(({ code, letter }) => [
      code,
      deriveFunctionWords(unclaimed.map((words) => words.filter((word) => letter.test(word)))),
    ]),
  );
}

/** For each language after the first of its script, the stems that its texts use more than all the others do. */
async function stemsOfRivals(
  texts: readonly string[],
  set: LanguageSet,
  signal?: AbortSignal,
): Promise<Usage['stems']> {
  const { rivals } = set;
  if (rivals.length === 0) return {};
  /** For each word, its count in the texts of each rival. */
  const counts = new Map<string, number[]>();
  const count = (text: string) => {
    const spoken = set.spokenIn(text);
    if (spoken.length !== 1) return;
    const rival = rivals.indexOf(spoken[0]);
    for (const word of roughWords(text)) {
      if (!counts.has(word))
        counts.set(
          word,
          rivals.map(() => 0),
        );
      counts.get(word)![rival]++;
    }
  };
  await forEachText(sampleOfSize(texts, STEM_CHARACTERS), count, signal);

  const stems: Record<string, string[]> = {};
  for (const [rival, { code, script, letter, stem }] of rivals.entries()) {
    if (rivals.findIndex((other) => other.script === script) === rival) continue;
    const leads = new Map<string, number>();
    const weigh = (word: string) => {
      if (!letter.test(word)) return;
      const lead = counts
        .get(word)!
        .reduce((total, uses, other) => total + (other === rival ? uses : -uses), 0);
      const key = stem?.(word) ?? word;
      leads.set(key, (leads.get(key) ?? 0) + lead);
    };
    await forEachText([...counts.keys()], weigh, signal);
    const own = [...leads].filter(([, lead]) => lead > 0).sort(([, a], [, b]) => b - a);
    stems[code] = own.slice(0, MAX_STEMS).map(([key]) => key);
  }
  return stems;
}
