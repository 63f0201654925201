import { columnCounts } from '../math/matrix.js';
import { pacer } from '../pacer.js';
import type { Analysis, Learned } from './analysis.js';
import { Analyzer } from './analyzer.js';
import { PairCounter } from './collocations.js';
import type { Grammar } from './grammar.js';
import { settleLanguages } from './languages/usage.js';
import { NewWordFinder } from './new-words.js';
import { phraseOf } from './rewriter.js';
import { simplify } from './simplify.js';
import { TermCounter } from './term-counter.js';
import { forEachText, sampleOfSize } from './texts.js';

/** Words and phrases are learned from about this many characters, which bounds the tables of candidates. */
const SAMPLE_CHARACTERS = 40e6;

/** Whether the analysis has yet to see a corpus. */
export function needsLearning({ learned, newWords, stopWordShare, features }: Analysis): boolean {
  return !learned && (newWords !== null || stopWordShare !== null || features === 'COLLOCATIONS');
}

/** Learns languages, new words, then stop words, then phrases: each from the texts as the steps before it leave them. */
export async function learn(
  texts: readonly string[],
  options: Analysis,
  signal?: AbortSignal,
  grammar?: Grammar,
): Promise<Analysis> {
  options = await settleLanguages(texts, options, signal);
  const sample = sampleOfSize(texts, SAMPLE_CHARACTERS);
  let learned: Learned = { words: [], stopTerms: [], phrases: [] };

  if (options.newWords) {
    const finder = new NewWordFinder(options.newWords);
    await forEachText(sample, (text) => finder.add(options.simplifyChinese ? simplify(text) : text), signal);
    learned = { ...learned, words: await finder.words(pacer(signal)) };
  }

  if (options.stopWordShare !== null) {
    const counter = new TermCounter(new Analyzer({ ...options, features: 'WORDS', learned }, grammar));
    await forEachText(texts, (text) => counter.add(text), signal);
    const { matrix, terms } = counter.tally();
    const spreads = columnCounts(matrix);
    const stopTerms = terms.filter((_, term) => spreads[term] / matrix.rows >= options.stopWordShare!);
    learned = { ...learned, stopTerms };
  }

  // Each round may join the phrases of the round before, and so doubles the longest.
  const phrases = new Map<string, readonly string[]>();
  for (
    let longest = 1;
    options.features === 'COLLOCATIONS' && longest < options.maxPhraseWords;
    longest *= 2
  ) {
    const pairs = new PairCounter(new Analyzer({ ...options, learned }, grammar));
    await forEachText(sample, (text) => pairs.add(text), signal);
    for (const pair of pairs.collocations(options.collocations)) {
      const terms = pair.flatMap((term) => phrases.get(term) ?? term);
      if (terms.length <= options.maxPhraseWords) phrases.set(phraseOf(terms), terms);
    }
    learned = { ...learned, phrases: [...phrases.values()] };
  }
  return { ...options, learned };
}
