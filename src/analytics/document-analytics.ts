import { crossProducts } from '../math/cross-products.js';
import type { DenseMatrix } from '../math/matrix.js';
import { inRowBlocks, range } from '../math/row-blocks.js';
import { gathered } from '../model/documents.js';
import { checkPairable } from '../model/matching.js';
import type { TopicModel } from '../model/topic-model.js';
import type { RunContext } from '../plugins/contract.js';
import { MixtureRows } from '../vectors/mixture-index.js';
import { Answers } from './answers.js';
import { asDocument, Collection, listSource, type AnalyzedDocument, type RowFilter } from './collection.js';
import { mapDocuments, type DocumentPoint } from './document-map.js';
import { rankRows, type RankingOptions, type ScoredRow } from './document-ranking.js';
import { findEffects, type Effect, type EffectOptions } from './effects/effects.js';
import type { Responses } from './effects/regression.js';
import { findTrends, type Trends } from './effects/trends.js';
import { findEmerging, type EmergingTopic } from './emerging.js';
import { examplesOf, passageOf, type Passage } from './examples.js';
import { termsByGroup, type GroupTermOptions, type GroupTerms } from './group-terms.js';
import {
  groupByName,
  groupByPeriod,
  type Group,
  type RowGroup,
  type Time,
  type TimeInterval,
} from './groups.js';
import { overall, prevalenceIn, type Prevalence } from './prevalence.js';
import { Shares } from './shares.js';
import { cosinesOf, nearestTopics, type RelatedTopic } from './topic-analytics.js';

export type { DocumentPoint, Prevalence };

/** Correlations are taken over a sample where the documents have more mixture weights than this. */
const CORRELATED_WEIGHTS = 2 ** 23;

/** What a model's topics say of a set of documents, which are known by their rows. */
export class DocumentAnalytics {
  constructor(readonly collection: Collection) {}

  /** Folds in `documents`, which may or may not be those of the fit. Document `i` is row `i`. */
  static async of(
    model: TopicModel,
    documents: readonly AnalyzedDocument[] | AsyncIterable<readonly AnalyzedDocument[]>,
    context: Partial<RunContext> = {},
  ): Promise<DocumentAnalytics> {
    const list = (await gathered(documents)).map(asDocument);
    const mixtures = await model.foldIn(list, { threads: 1, ...context });
    const rows = await MixtureRows.of(model, mixtures);
    return new DocumentAnalytics(
      new Collection(model, await Shares.of(model), rows, listSource(list), new Answers()),
    );
  }

  /** The documents in order of their weight on a topic, and how many of them meet the conditions. */
  ranked(topic: number, options: RankingOptions = {}): { documents: ScoredRow[]; total: number } {
    this.collection.model.checkTopic(topic);
    return rankRows(this.collection.mixtures.weights(topic), options);
  }

  /** The best examples of a topic: mostly about it, long enough to show it, and all different. */
  async representative(topic: number, first = 5): Promise<ScoredRow[]> {
    const { collection } = this;
    collection.model.checkTopic(topic);
    return collection.answers.kept(`${first} examples of ${topic}`, () =>
      examplesOf(collection, topic, first),
    );
  }

  /** The passage of a document that has most of a topic. */
  async passage(row: number, topic: number): Promise<Passage> {
    this.collection.model.checkTopic(topic);
    const [document] = await this.collection.source.documents([row]);
    return passageOf(this.collection, document, topic);
  }

  /** Each topic's mean share of all the documents, and how many of them it leads. */
  overall(): Promise<Pick<Prevalence, 'documents' | 'shares' | 'leading'>> {
    return overall(this.collection);
  }

  /** The prevalence of the topics in each group of rows. Groups may overlap. */
  prevalence(groups: readonly ArrayLike<number>[]): Promise<Prevalence[]> {
    return prevalenceIn(this.collection, groups);
  }

  /** The prevalence under the `first` commonest names. `names[row]` is a name, several, or nothing. */
  async prevalenceBy(names: readonly unknown[], first = Infinity): Promise<(Group & Prevalence)[]> {
    return this.withPrevalence((await groupByName(names)).slice(0, first));
  }

  /** The prevalence in each period that has a document. `times[row]` is a date, its milliseconds, or nothing. */
  async prevalenceOverTime(times: readonly Time[], interval?: TimeInterval): Promise<(Group & Prevalence)[]> {
    return this.withPrevalence(await groupByPeriod(times, interval));
  }

  /** How each topic's share changes with a field, others held equal. */
  async effects(options: EffectOptions, accept?: RowFilter): Promise<Effect[]> {
    return findEffects(
      await this.rowsWithTopics(accept),
      this.responses,
      (name) => this.collection.field(name),
      options,
    );
  }

  /** The topics whose shares clearly rise or fall with the documents' dates. */
  async trends(accept?: RowFilter): Promise<Trends> {
    return findTrends(
      await this.rowsWithTopics(accept),
      this.responses,
      await this.collection.source.dates(),
    );
  }

  /** The terms in which each group of documents speaks of a topic more than the other groups do. */
  async termsByGroup(topic: number, options: GroupTermOptions, accept?: RowFilter): Promise<GroupTerms[]> {
    this.collection.model.checkTopic(topic);
    return termsByGroup(this.collection, topic, options, accept);
  }

  /** The subjects that no topic covers, in the rows from `firstNew` on. Those before are the documents of the fit. */
  emergingTopics(firstNew: number): Promise<EmergingTopic[]> {
    return findEmerging(this.collection.model, this.collection.source, firstNew);
  }

  /** The topics that most often share a document with this one, by Pearson's r between their shares. */
  async correlated(topic: number, first = 5): Promise<RelatedTopic[]> {
    const { model, answers } = this.collection;
    model.checkTopic(topic);
    checkPairable(model);
    return nearestTopics(await answers.kept('correlations', () => this.correlate()), topic, first);
  }

  /**
   * Places for `first` documents, between −1 and 1, with like documents near each other. Where there are more, it
   * takes a fixed random sample. A document has the same place whichever others are asked for.
   */
  map(first = Infinity, accept?: RowFilter): Promise<DocumentPoint[]> {
    return mapDocuments(this.collection, first, accept);
  }

  private get responses(): Responses {
    return { topics: this.collection.model.topicCount, of: (row) => this.collection.sharesOf(row)! };
  }

  private async rowsWithTopics(accept?: RowFilter): Promise<number[]> {
    const rows: number[] = [];
    await this.collection.forEach(range(this.collection.mixtures.rows), (row) => rows.push(row), accept);
    return rows;
  }

  private async withPrevalence(groups: readonly RowGroup[]): Promise<(Group & Prevalence)[]> {
    const results = await this.prevalence(groups.map(({ rows }) => rows));
    return groups
      .map(({ rows, ...group }, i) => ({ ...group, ...results[i] }))
      .filter(({ documents }) => documents > 0);
  }

  private async correlate(): Promise<DenseMatrix> {
    const columns = this.collection.model.topicCount;
    const means = new Float64Array(columns);
    const matrix = await this.collection.sampleMatrix(
      Math.floor(CORRELATED_WEIGHTS / columns),
      (_, shares) => {
        for (let k = 0; k < shares.length; k++) means[k] += shares[k];
        return shares;
      },
    );
    // Centring before multiplying keeps the small variance of an evenly spread topic.
    means.forEach((total, k) => (means[k] = total / matrix.rows));
    await inRowBlocks(matrix, (from, to) => {
      const { values } = matrix;
      for (let i = from * columns; i < to * columns;)
        for (let k = 0; k < columns; k++) values[i++] -= means[k];
    });
    const centred = { matrix, rows: range(matrix.rows) };
    return cosinesOf(await crossProducts(centred, centred), columns);
  }
}
