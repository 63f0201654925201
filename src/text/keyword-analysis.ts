import type { Analysis } from './analysis.js';

/** The length of a SHA-256 digest, which people do search for. */
const LONGEST_KEYWORD = 64;

/** Rules are compiled once for each analysis object, so each pipeline keeps one. */
const made = new WeakMap<Analysis, Analysis>();

/**
 * How the keyword side of search reads: single words in the languages, stems and synonyms of `analysis`, with the
 * numbers, letters, addresses and handles that topics drop. It needs no tagger, and learns nothing from a corpus.
 */
export function keywordAnalysis(analysis: Analysis): Analysis {
  if (!made.has(analysis)) {
    const { tokenizer, maxTokenLength, learned } = analysis;
    made.set(analysis, {
      ...analysis,
      removeAddresses: false,
      removeEncodedData: false,
      removeHandles: false,
      keepNames: tokenizer === 'WORDS',
      splitCodes: true,
      keepNumbers: true,
      minTokenLength: 1,
      maxTokenLength: maxTokenLength && Math.max(maxTokenLength, LONGEST_KEYWORD),
      partsOfSpeech: null,
      keepEntities: false,
      nounPhrases: false,
      features: 'WORDS',
      learned: { words: learned?.words ?? [], stopTerms: [], phrases: [] },
    });
  }
  return made.get(analysis)!;
}
