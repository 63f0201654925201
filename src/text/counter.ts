import type { SparseMatrix } from '../math/matrix.js';
import type { Analysis } from './analysis.js';
import { Analyzer } from './analyzer.js';
import type { Grammar } from './grammar.js';
import { LANGUAGE_CHARACTERS, needsLanguages, settleLanguages } from './languages/usage.js';
import { learn, needsLearning } from './learning.js';
import { commonestWords, type Tally } from './tally.js';
import { TermCounter } from './term-counter.js';
import { forEachText, readAhead, type Texts } from './texts.js';

/** How often each term occurs in each text, before any pruning or weighting. */
export interface Counts {
  readonly matrix: SparseMatrix;
  /** The term of each column: a stem, where the pipeline stems. */
  readonly terms: readonly string[];
  /** The most frequent spelling of each term. */
  readonly words: readonly string[];
  /** The options that made these counts, with whatever they learned from the texts. */
  readonly analysis: Analysis;
}

export interface Counter {
  add(text: string): void;
  tally(): Tally | Promise<Tally>;
}

/**
 * Reads `texts` once. An analysis that has yet to learn from them holds them in memory meanwhile. One that
 * lacks only its languages takes them from the first pages, so settle them beforehand if the texts can be read twice.
 */
export async function countTerms(
  texts: Texts,
  analysis: Analysis,
  signal?: AbortSignal,
  grammar?: Grammar,
  open = (learned: Analysis): Counter => new TermCounter(new Analyzer(learned, grammar)),
): Promise<Counts> {
  if (needsLearning(analysis)) {
    const held: string[] = [];
    await forEachText(texts, (text) => held.push(text), signal);
    return countTerms(held, await learn(held, analysis, signal, grammar), signal, grammar, open);
  }
  if (needsLanguages(analysis)) {
    const { head, all } = await readAhead(texts, LANGUAGE_CHARACTERS);
    return countTerms(all, await settleLanguages(head, analysis, signal), signal, grammar, open);
  }
  const counter = open(analysis);
  await forEachText(texts, (text) => counter.add(text), signal);
  const tally = await counter.tally();
  return { matrix: tally.matrix, terms: tally.terms, words: commonestWords(tally), analysis };
}
