import { mapColumns, type SparseMatrix } from '../math/matrix.js';
import { Analyzer } from './analyzer.js';
import { countTerms, type Counts } from './counter.js';
import { usesGrammar, type Grammar } from './grammar.js';
import type { Pipeline } from './pipeline.js';
import { selectTerms, settleSelection } from './selection.js';
import { statisticsOf, type TermStatistics } from './term-statistics.js';
import type { Texts } from './texts.js';
import { termWeights, weigh } from './weighting.js';

/** The terms that a pipeline kept from a corpus, most frequent first. Plain data, stored with a model. */
export interface Vocabulary extends TermStatistics {
  readonly terms: readonly string[];
  /** The most frequent spelling of each term. */
  readonly words: readonly string[];
  /** The global weight of each term. */
  readonly weights: Float64Array;
}

export interface KnownCounts {
  /** Its columns are those of the vocabulary. */
  readonly counts: SparseMatrix;
  /** The words of a text that passed the pipeline but are not in the vocabulary. */
  unknownTerms(row: number): string[];
}

/** A pipeline and the vocabulary it found: all that is needed to read a new text as the corpus was read. */
export class Vectorizer {
  private numbers?: Map<string, number>;

  constructor(
    readonly pipeline: Pipeline,
    readonly vocabulary: Vocabulary,
    private readonly grammar?: Grammar,
  ) {}

  /**
   * Learns a vocabulary. The counts that come back have its terms as columns. Store the vectorizer's own
   * `pipeline`, which also holds the languages, limits, words and phrases that the corpus settled.
   */
  static learn(
    { matrix, terms, words, analysis }: Counts,
    pipeline: Pipeline,
    grammar?: Grammar,
  ): { vectorizer: Vectorizer; counts: SparseMatrix } {
    const statistics = statisticsOf(matrix);
    const selection = settleSelection(statistics, matrix.rows, pipeline.selection);
    const kept = selectTerms(statistics, matrix.rows, selection);
    const targets = new Int32Array(terms.length).fill(-1);
    kept.forEach((term, column) => (targets[term] = column));
    const counts = mapColumns(matrix, targets, kept.length);
    const documentFrequencies = Int32Array.from(kept, (term) => statistics.documentFrequencies[term]);
    const vocabulary = {
      terms: kept.map((term) => terms[term]),
      words: kept.map((term) => words[term]),
      frequencies: Float64Array.from(kept, (term) => statistics.frequencies[term]),
      documentFrequencies,
      signalToNoise: Float64Array.from(kept, (term) => statistics.signalToNoise[term]),
      weights: termWeights(pipeline.weighting, documentFrequencies, counts.rows, counts),
    };
    return { vectorizer: new Vectorizer({ ...pipeline, analysis, selection }, vocabulary, grammar), counts };
  }

  /** A new analyzer that reads texts as the corpus was read. */
  analyzer(): Analyzer {
    return new Analyzer(this.pipeline.analysis, this.grammar);
  }

  /** The terms of a word or phrase that stands alone, and so has no sentence to be tagged in. */
  termsOf(phrase: string): string[] {
    const { analysis } = this.pipeline;
    const read = (whole: boolean) =>
      new Analyzer(analysis, (text) => [{ start: 0, end: text.length, whole }])
        .tokens(phrase)
        .flatMap(({ term }) => term ?? []);
    const asOne = read(true);
    return usesGrammar(analysis) && asOne.some((term) => this.columnOf(term) < 0) ? read(false) : asOne;
  }

  /** The column of a term, or −1. */
  columnOf(term: string): number {
    this.numbers ??= new Map(this.vocabulary.terms.map((term, column) => [term, column]));
    return this.numbers.get(term) ?? -1;
  }

  /** Counts the known terms of each text. */
  async count(texts: Texts, signal?: AbortSignal): Promise<KnownCounts> {
    return this.known(await countTerms(texts, this.pipeline.analysis, signal, this.grammar));
  }

  /** Parts the terms of counted texts into those that the vocabulary has and the others. */
  known({ matrix, terms, words }: Counts): KnownCounts {
    const targets = new Int32Array(terms.map((term) => this.columnOf(term)));
    return {
      counts: mapColumns(matrix, targets, this.vocabulary.terms.length),
      unknownTerms(row) {
        const unknown: string[] = [];
        for (let i = matrix.offsets[row]; i < matrix.offsets[row + 1]; i++)
          if (targets[matrix.indices[i]] < 0) unknown.push(words[matrix.indices[i]]);
        return unknown;
      },
    };
  }

  weigh(counts: SparseMatrix): SparseMatrix {
    return weigh(counts, this.pipeline.weighting, this.vocabulary.weights);
  }
}
