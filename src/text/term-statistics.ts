import { columnCounts, columnSums, sum, type SparseMatrix } from '../math/matrix.js';
import { choice } from '../options.js';

/** −Σ p ln p of each column's counts over the documents. */
export function columnEntropies(counts: SparseMatrix): Float64Array {
  const totals = columnSums(counts);
  return countLogSums(counts).map((sum, term) =>
    totals[term] > 0 ? Math.max(0, Math.log(totals[term]) - sum / totals[term]) : 0,
  );
}

/** Σ c ln c over each column. */
function countLogSums({ columns, indices, values }: SparseMatrix): Float64Array {
  const sums = new Float64Array(columns);
  for (let i = 0; i < indices.length; i++)
    if (values[i] > 1) sums[indices[i]] += values[i] * Math.log(values[i]);
  return sums;
}

/** What a corpus says of each of its terms. */
export interface TermStatistics {
  readonly frequencies: Float64Array;
  readonly documentFrequencies: Int32Array;
  /** The signal lg tf, less the noise −Σ p lg p of the term's spread over the documents. */
  readonly signalToNoise: Float64Array;
}

export function statisticsOf(counts: SparseMatrix): TermStatistics {
  const frequencies = columnSums(counts);
  // The ratio equals Σ c lg c / tf, in which nothing cancels.
  const signalToNoise = countLogSums(counts).map((sum, term) => sum && sum / frequencies[term] / Math.LN10);
  return { frequencies, documentFrequencies: columnCounts(counts), signalToNoise };
}

export const idf = (containing: number, documents: number) => Math.log10(documents / containing);

export const termMeasure = choice('TermMeasure', 'A measure of a term over a corpus of N documents.', {
  FREQUENCY: 'tf: how often it occurs.',
  DOCUMENT_FREQUENCY: 'df: how many documents hold it.',
  TF_IDF: 'tf · lg(N / df).',
  SNR: 'The signal-to-noise ratio: lg tf, less the entropy of its spread over the documents.',
});

export type TermMeasure = (typeof termMeasure.options)[number];

/** One measure of every term. */
export function measureTerms(
  statistics: TermStatistics,
  documents: number,
  measure: TermMeasure,
): Float64Array {
  const { frequencies, documentFrequencies, signalToNoise } = statistics;
  if (measure === 'DOCUMENT_FREQUENCY') return Float64Array.from(documentFrequencies);
  if (measure === 'TF_IDF')
    return frequencies.map((tf, term) => tf * idf(documentFrequencies[term], documents));
  return measure === 'SNR' ? signalToNoise : frequencies;
}

/** Zipf's law, frequency ≈ constant / rank^exponent. */
export interface ZipfFit {
  readonly exponent: number;
  readonly constant: number;
  /** The share of the variance of log frequency that the line explains. */
  readonly rSquared: number;
}

/** The least-squares line of log frequency on log rank. Fewer than two terms have none. */
export function fitZipf(frequencies: Float64Array): ZipfFit | null {
  const ys = frequencies.toSorted().reverse().map(Math.log);
  if (ys.length < 2) return null;
  const xs = ys.map((_, index) => Math.log(index + 1));
  const meanX = sum(xs) / xs.length;
  const meanY = sum(ys) / ys.length;
  if (ys[0] === ys.at(-1)) return { exponent: 0, constant: frequencies[0], rSquared: 1 };
  let xx = 0;
  let xy = 0;
  let yy = 0;
  for (let i = 0; i < xs.length; i++) {
    xx += (xs[i] - meanX) ** 2;
    xy += (xs[i] - meanX) * (ys[i] - meanY);
    yy += (ys[i] - meanY) ** 2;
  }
  return { exponent: -xy / xx, constant: Math.exp(meanY - (xy / xx) * meanX), rSquared: xy ** 2 / (xx * yy) };
}
