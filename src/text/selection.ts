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

/** The terms to keep, most frequent first. */
export function selectTerms(statistics: TermStatistics, documents: number, selection: Selection): number[] {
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

function withinSpread(
  { frequencies, documentFrequencies }: TermStatistics,
  documents: number,
  selection: Selection,
) {
  const within = (fallbackMin: number, fallbackShare: number) => {
    const min = selection.minDocuments ?? fallbackMin;
    const share = selection.maxDocumentShare ?? fallbackShare;
    const kept: number[] = [];
    documentFrequencies.forEach(
      (count, term) => count >= min && count / documents <= share && kept.push(term),
    );
    return kept;
  };
  if (documents < SMALL_CORPUS) return within(1, 1);
  const kept = within(documents < 1000 ? 2 : documents < 10_000 ? 3 : 5, 0.8);
  // Limits that nobody asked for must not take most of the text, as they would from a narrow vocabulary.
  return sum(kept.map((term) => frequencies[term])) < 0.6 * sum(frequencies) ? within(1, 1) : kept;
}
