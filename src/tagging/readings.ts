import { rowVector, type SparseRow } from '../math/matrix.js';
import { documentVectors, type EncoderRecord } from '../model/encoding.js';
import type { TopicModel } from '../model/topic-model.js';
import type { RunContext } from '../plugins/contract.js';
import type { Counts } from '../text/counter.js';
import type { Vectorizer } from '../text/vectorizer.js';
import { termWeights, weigh } from '../text/weighting.js';
import { countWithCharacters } from './characters.js';
import { weightedText, type Question } from './documents.js';
import { topicVectors } from './topics.js';

/** The distinct terms of a text, known or not, with their weights. */
export interface TermVector {
  readonly terms: readonly string[];
  readonly weights: Float32Array;
}

/** A text as a tagger sees it. */
export interface Reading extends TermVector {
  /** How the text spells its words, which come first among `terms`. The rest are Chinese characters and pairs. */
  readonly words: readonly string[];
  /** The title alone, or the text if there is none. */
  readonly title: TermVector;
  readonly topics: SparseRow;
  /** The encoder's unit vector, if the text has been encoded. */
  readonly meaning?: Float32Array;
}

/** Terms are weighed as if there were one more document, so that those of a tiny corpus all weigh something. */
export const smoothed = (documents: number): number => documents + 1;

export class QuestionReader {
  /** A term that the fit never saw weighs as one that it saw once. */
  private readonly rareWeight: number;

  constructor(
    readonly vectorizer: Vectorizer,
    documents: number,
    private readonly model: TopicModel,
    private readonly encoding?: EncoderRecord,
  ) {
    [this.rareWeight] = termWeights(vectorizer.pipeline.weighting, Int32Array.of(1), smoothed(documents));
  }

  readonly weightOf = (term: string): number =>
    this.vectorizer.vocabulary.weights[this.vectorizer.columnOf(term)] ?? this.rareWeight;

  async read(questions: readonly Question[], context: RunContext): Promise<Reading[]> {
    const count = (texts: string[]) =>
      countWithCharacters([texts], this.vectorizer.pipeline.analysis, context);
    const { words: counted, all } = await count(questions.map(weightedText));
    const texts = this.weigh(all);
    const titles = this.weigh((await count(questions.map(({ title }) => title ?? ''))).all);
    const topics = await topicVectors(this.model, counted, context);
    return texts.map((text, row) => ({
      ...text,
      words: Array.from(rowVector(counted.matrix, row).indices, (column) => counted.words[column]),
      title: titles[row].terms.length > 0 ? titles[row] : text,
      topics: rowVector(topics, row),
      meaning:
        this.encoding &&
        questions[row].passageVectors &&
        documentVectors([questions[row]], this.encoding).values,
    }));
  }

  private weigh({ matrix, terms }: Counts): TermVector[] {
    const weighted = weigh(
      matrix,
      this.vectorizer.pipeline.weighting,
      Float64Array.from(terms, this.weightOf),
    );
    return Array.from({ length: matrix.rows }, (_, row) => {
      const { indices, values } = rowVector(weighted, row);
      return { terms: Array.from(indices, (column) => terms[column]), weights: values };
    });
  }
}
