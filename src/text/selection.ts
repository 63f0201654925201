import { z } from 'zod';
import { sum } from '../math/matrix.js';
import { choice } from '../options.js';
import type { TermStatistics } from './term-statistics.js';

export const termMeasure = choice('TermMeasure', 'A measure of a term over a corpus of N documents.', {
  FREQUENCY: 'tf: how often it occurs.',
  DOCUMENT_FREQUENCY: 'df: how many documents hold it.',
  TF_IDF: 'tf · lg(N / df).',
  SNR: 'The signal-to-noise ratio: lg tf, less the entropy of its spread over the documents.',
});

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

const measures: Record<Selection['rankBy'], (statistics: TermStatistics) => ArrayLike<number>> = {
  FREQUENCY: (statistics) => statistics.frequencies,
  DOCUMENT_FREQUENCY: (statistics) => statistics.documentFrequencies,
  TF_IDF: (statistics) => statistics.tfIdf(),
  SNR: (statistics) => statistics.snr(),
};

/** In a corpus smaller than this, a term's spread says too little to prune by. */
const SMALL_CORPUS = 50;

/** The terms to keep, most frequent first. */
export function selectTerms(statistics: TermStatistics, selection: Selection): number[] {
  const { frequencies } = statistics;
  const scores = measures[selection.rankBy](statistics);
  const byFrequency = (a: number, b: number) => frequencies[b] - frequencies[a] || a - b;
  let kept = withinSpread(statistics, selection).filter(
    (term) => scores[term] >= (selection.minScore ?? -Infinity),
  );
  if (kept.length > (selection.maxTerms ?? Infinity))
    kept = kept.sort((a, b) => scores[b] - scores[a] || byFrequency(a, b)).slice(0, selection.maxTerms!);
  return kept.sort(byFrequency);
}

function withinSpread({ frequencies, documentFrequencies, documents }: TermStatistics, selection: Selection) {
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
