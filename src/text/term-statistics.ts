import { columnCounts, columnSums, type SparseMatrix } from '../math/matrix.js';

/** −Σ p ln p of each column's counts over the documents. */
export function columnEntropies(counts: SparseMatrix, totals = columnSums(counts)): Float64Array {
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

/** The measures by which terms are selected, each with one value for a column of counts. Logarithms are base 10. */
export class TermStatistics {
  readonly frequencies: Float64Array;
  readonly documentFrequencies: Int32Array;

  constructor(private readonly counts: SparseMatrix) {
    this.frequencies = columnSums(counts);
    this.documentFrequencies = columnCounts(counts);
  }

  get documents(): number {
    return this.counts.rows;
  }

  /** lg(N / df). */
  idf(): Float64Array {
    return Float64Array.from(this.documentFrequencies, (df) =>
      df > 0 ? Math.log10(this.documents / df) : 0,
    );
  }

  /** tf · lg(N / df). */
  tfIdf(): Float64Array {
    return this.idf().map((idf, term) => this.frequencies[term] * idf);
  }

  /** The signal lg tf, less the noise −Σ p lg p. That equals Σ c lg c / tf, which has no cancellation. */
  snr(): Float64Array {
    return countLogSums(this.counts).map((sum, term) => sum && sum / this.frequencies[term] / Math.LN10);
  }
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
  const [meanX, meanY] = [xs, ys].map((values) => values.reduce((a, b) => a + b) / values.length);
  if (ys[0] === ys.at(-1)) return { exponent: 0, constant: frequencies[0], rSquared: 1 };
  let [xx, xy, yy] = [0, 0, 0];
  for (let i = 0; i < xs.length; i++) {
    xx += (xs[i] - meanX) ** 2;
    xy += (xs[i] - meanX) * (ys[i] - meanY);
    yy += (ys[i] - meanY) ** 2;
  }
  return { exponent: -xy / xx, constant: Math.exp(meanY - (xy / xx) * meanX), rSquared: xy ** 2 / (xx * yy) };
}
