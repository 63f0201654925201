import { columnCounts, columnSums, mapColumns, type SparseMatrix } from '../math/matrix.js';
import { Analyzer } from './analyzer.js';
import { countTerms, type Counts, type Texts } from './counter.js';
import type { Pipeline } from './pipeline.js';
import { selectTerms } from './selection.js';
import { termWeights, weigh } from './weighting.js';

/** The terms that a pipeline kept from a corpus, most frequent first. Plain data, stored with a model. */
export interface Vocabulary {
  readonly terms: readonly string[];
  /** The most frequent spelling of each term. */
  readonly words: readonly string[];
  readonly frequencies: Float64Array;
  readonly documentFrequencies: Int32Array;
  /** The global weight of each term. */
  readonly weights: Float64Array;
}

/** A pipeline and the vocabulary it found: all that is needed to read a new text as the corpus was read. */
export class Vectorizer {
  private numbers?: Map<string, number>;

  constructor(
    readonly pipeline: Pipeline,
    readonly vocabulary: Vocabulary,
  ) {}

  /**
   * Learns a vocabulary. The counts that come back have its terms as columns. Store the vectorizer's own
   * `pipeline`, which also holds the words and phrases that were learned while counting.
   */
  static learn(
    { matrix, terms, words, analysis }: Counts,
    pipeline: Pipeline,
  ): { vectorizer: Vectorizer; counts: SparseMatrix } {
    const [frequencies, spreads] = [columnSums(matrix), columnCounts(matrix)];
    const kept = selectTerms(frequencies, spreads, matrix.rows, pipeline.selection);
    const documentFrequencies = Int32Array.from(kept, (term) => spreads[term]);
    const vectorizer = new Vectorizer(
      { ...pipeline, analysis },
      {
        terms: kept.map((term) => terms[term]),
        words: kept.map((term) => words[term]),
        frequencies: Float64Array.from(kept, (term) => frequencies[term]),
        documentFrequencies,
        weights: termWeights(pipeline.weighting, documentFrequencies, matrix.rows),
      },
    );
    const targets = new Int32Array(terms.length).fill(-1);
    kept.forEach((term, column) => (targets[term] = column));
    return { vectorizer, counts: mapColumns(matrix, targets, kept.length) };
  }

  /** A new analyzer that reads texts as the corpus was read. */
  analyzer(): Analyzer {
    return new Analyzer(this.pipeline.analysis);
  }

  /** The column of a term, or −1. */
  columnOf(term: string): number {
    this.numbers ??= new Map(this.vocabulary.terms.map((term, column) => [term, column]));
    return this.numbers.get(term) ?? -1;
  }

  /** Counts the known terms of each text. `unknownTerms(row)` lists the words of the others. */
  async count(
    texts: Texts,
    signal?: AbortSignal,
  ): Promise<{ counts: SparseMatrix; unknownTerms(row: number): string[] }> {
    const { matrix, terms, words } = await countTerms(texts, this.pipeline.analysis, signal);
    const targets = Int32Array.from(terms, (term) => this.columnOf(term));
    return {
      counts: mapColumns(matrix, targets, this.vocabulary.terms.length),
      unknownTerms: (row) =>
        Array.from(matrix.indices.subarray(matrix.offsets[row], matrix.offsets[row + 1]))
          .filter((term) => targets[term] < 0)
          .map((term) => words[term]),
    };
  }

  weigh(counts: SparseMatrix): SparseMatrix {
    return weigh(counts, this.pipeline.weighting, this.vocabulary.weights);
  }
}
