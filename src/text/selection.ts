import { sum } from '../math/matrix.js';
import type { Selection } from './pipeline.js';

/** In a corpus smaller than this, a term's spread says too little to prune by. */
const SMALL_CORPUS = 50;

/** The terms to keep, most frequent first. */
export function selectTerms(
  frequencies: Float64Array,
  documentFrequencies: Int32Array,
  documents: number,
  selection: Selection,
): number[] {
  const within = (fallbackMin: number, fallbackShare: number) => {
    const min = selection.minDocuments ?? fallbackMin;
    const max = (selection.maxDocumentShare ?? fallbackShare) * documents;
    const kept: number[] = [];
    documentFrequencies.forEach((count, term) => count >= min && count <= max && kept.push(term));
    return kept;
  };

  let kept =
    documents < SMALL_CORPUS ? within(1, 1) : within(documents < 1000 ? 2 : documents < 10_000 ? 3 : 5, 0.8);
  // Limits that nobody asked for must not take most of the text, as they would from a narrow vocabulary.
  if (sum(kept.map((term) => frequencies[term])) < 0.6 * sum(frequencies)) kept = within(1, 1);
  return kept
    .sort((a, b) => frequencies[b] - frequencies[a] || a - b)
    .slice(0, selection.maxTerms ?? undefined);
}
