import type { SparseMatrix } from '../math/matrix.js';
import type { Analysis } from './analysis.js';
import { Analyzer } from './analyzer.js';
import type { Grammar } from './grammar.js';
import { learn, needsLearning } from './learning.js';
import { TermCounter } from './term-counter.js';
import { forEachText, type Texts } from './texts.js';

export type { Texts };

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

/** Reads `texts` once. An analysis that has yet to learn from them holds them in memory meanwhile. */
export async function countTerms(
  texts: Texts,
  analysis: Analysis,
  signal?: AbortSignal,
  grammar?: Grammar,
): Promise<Counts> {
  if (needsLearning(analysis)) {
    const held: string[] = [];
    await forEachText(texts, (text) => held.push(text), signal);
    return countTerms(held, await learn(held, analysis, signal, grammar), signal, grammar);
  }
  const counter = new TermCounter(new Analyzer(analysis, grammar));
  await forEachText(texts, (text) => counter.add(text), signal);
  return { ...counter.finish(), analysis };
}
