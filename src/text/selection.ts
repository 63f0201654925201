import { z } from 'zod';
import { sum } from '../math/matrix.js';
import { measureTerms, termMeasure, type TermStatistics } from './term-statistics.js';

/** The options that choose among the terms of a corpus. Null leaves the choice to LatentQL. */
export const selectionOptions = z.object({
  minDocuments: z
    .int()
    .min(1)
    .nullable()
    .describe('Drop terms in fewer documents. By default 1 to 5, by corpus size.'),
  maxDocumentShare: z
    .number()
    .gt(0)
    .max(1)
    .nullable()
    .describe('Drop terms in a larger share of the documents.'),
  rankBy: termMeasure.describe('The measure to which minScore and maxTerms apply.'),
  minScore: z.number().nullable().describe('Drop terms that score lower by rankBy.'),
  maxTerms: z.int().min(1).nullable().describe('Keep at most this many terms, the best by rankBy.'),
});

export type Selection = z.output<typeof selectionOptions>;

/** In a corpus smaller than this, a term's spread says too little to prune by. */
const SMALL_CORPUS = 50;

/** A selection whose limits on a term's spread are settled. */
export type SettledSelection = Selection & { minDocuments: number; maxDocumentShare: number };

/** Fills in the limits that were left to LatentQL, by the size of the corpus. */
export function settleSelection(
  statistics: TermStatistics,
  documents: number,
  selection: Selection,
): SettledSelection {
  const withLimits = (minDocuments: number, maxDocumentShare: number) => ({
    ...selection,
    minDocuments: selection.minDocuments ?? minDocuments,
    maxDocumentShare: selection.maxDocumentShare ?? maxDocumentShare,
  });
  if (documents < SMALL_CORPUS) return withLimits(1, 1);
  const pruned = withLimits(documents < 1000 ? 2 : documents < 10_000 ? 3 : 5, 0.8);
  const { frequencies } = statistics;
  const keptTokens = sum(withinSpread(statistics, documents, pruned).map((term) => frequencies[term]));
  // Limits that nobody asked for must not take most of the text, as they would from a narrow vocabulary.
  return keptTokens < 0.6 * sum(frequencies) ? withLimits(1, 1) : pruned;
}

/** The terms to keep, most frequent first. */
export function selectTerms(
  statistics: TermStatistics,
  documents: number,
  selection: SettledSelection,
): number[] {
  const { frequencies } = statistics;
  const scores = measureTerms(statistics, documents, selection.rankBy);
  const byFrequency = (a: number, b: number) => frequencies[b] - frequencies[a] || a - b;
  let kept = withinSpread(statistics, documents, selection).filter(
    (term) => scores[term] >= (selection.minScore ?? -Infinity),
  );
  if (kept.length > (selection.maxTerms ?? Infinity))
    kept = kept.sort((a, b) => scores[b] - scores[a] || byFrequency(a, b)).slice(0, selection.maxTerms!);
  return kept.sort(byFrequency);
}

function withinSpread({ documentFrequencies }: TermStatistics, documents: number, limits: SettledSelection) {
  const kept: number[] = [];
  documentFrequencies.forEach((count, term) => {
    if (count >= limits.minDocuments && count / documents <= limits.maxDocumentShare) kept.push(term);
  });
  return kept;
}
