import { Float, ID, Int } from 'type-graphql';
import type { TermRow } from '../services/vocabulary/term-table.js';
import type { NamedTable } from '../services/vocabulary/vocabularies.js';
import type { Token } from '../text/analyzer.js';
import { orNull, resultType } from './result-type.js';
import type * as task from '../services/vocabulary/analyze-task.js';
import type * as statistics from '../text/term-statistics.js';

const LANGUAGES = 'The ISO 639 codes of the languages that were given or detected, the commonest first.';

const AnalyzedToken = resultType<Token>(
  'AnalyzedToken',
  'A piece of a text, and what a pipeline makes of it.',
  {
    text: [String, 'The token as it was written.'],
    term: [orNull(String), 'What it counts as, or null if it is dropped.'],
    start: [Int, 'Where it starts in the text, in UTF-16 units.'],
    end: [Int, 'Where it ends.'],
  },
);

export const AnalyzedText = resultType<task.AnalyzedText>('AnalyzedText', 'What a pipeline does to a text.', {
  tokens: [[AnalyzedToken], 'Its tokens in order. N-grams overlap.'],
  languages: [[String], LANGUAGES],
});

export const VocabularyTerm = resultType<TermRow>(
  'VocabularyTerm',
  'A term, with its statistics over a corpus of N documents. lg is to base 10.',
  {
    term: [String, 'The term, in its most frequent spelling.'],
    stem: [String, 'What its spellings count as: the `term` that `analyze` shows.'],
    rank: [Int, 'Its place by frequency, from 1.'],
    frequency: [Int, 'tf: how often it occurs.'],
    documentFrequency: [Int, 'df: how many documents hold it.'],
    idf: [Float, 'lg(N / df).'],
    tfIdf: [Float, 'tf · lg(N / df).'],
    snr: [Float, 'The signal-to-noise ratio: lg tf, less the entropy of its spread.'],
  },
);

const ZipfFit = resultType<statistics.ZipfFit>(
  'ZipfFit',
  "Zipf's law, frequency ≈ constant / rank^exponent, by least squares on the logarithms.",
  {
    exponent: [Float, 'Near 1 for the unpruned words of natural text.'],
    constant: [Float, 'The fitted frequency at rank 1.'],
    rSquared: [Float, 'The share of the variance of log frequency that the fit explains.'],
  },
);

const LearnedTerms = resultType<NamedTable['learned']>(
  'LearnedTerms',
  'What a pipeline learned from a corpus.',
  {
    newWords: [[String], 'The Chinese words that `newWords` found.'],
    stopWords: [
      [String],
      'The function words of languages with no list, and the stems that `stopWordShare` drops.',
    ],
    phrases: [[String], 'The phrases of stems that COLLOCATIONS joins.'],
  },
);

export const Vocabulary = resultType<NamedTable>(
  'Vocabulary',
  'The terms that a pipeline keeps from a corpus.',
  {
    id: [ID, 'Changes whenever its terms may.'],
    languages: [[String], LANGUAGES],
    documentCount: [
      Int,
      'N: the texts that a fit counts. They are the documents less their copies, or passages of long ones.',
    ],
    termCount: [Int, 'The terms that were kept.'],
    tokenCount: [Float, 'The sum of their frequencies.'],
    zipf: [orNull(ZipfFit), 'How their frequencies fall. Null for under two terms.'],
    learned: [LearnedTerms, 'What the pipeline learned.'],
  },
);
