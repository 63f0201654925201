import { crossProducts } from '../math/cross-products.js';
import { denseMatrix, rowSums, type DenseMatrix } from '../math/matrix.js';
import { permutation, seededRandom } from '../math/random.js';
import { inRowBlocks, range } from '../math/row-blocks.js';
import { indexMixtures, MixtureIndex } from '../model/mixture-index.js';
import type { TopicModel } from '../model/topic-model.js';
import { pacer } from '../pacer.js';
import type { RunContext } from '../plugins/contract.js';
import type { Texts } from '../text/counter.js';
import { checkPairable } from '../model/matching.js';
import { Answers } from './answers.js';
import { DocumentMap, indexOfLargest } from './document-map.js';
import { rankRows, representativeRows, type RankingOptions, type ScoredRow } from './document-ranking.js';
import {
  groupByName,
  groupByPeriod,
  type Group,
  type RowGroup,
  type Time,
  type TimeInterval,
} from './groups.js';
import type { Point } from './layout.js';
import { MixtureRows } from './mixture-rows.js';
import { inverse, Shares } from './shares.js';
import { cosinesOf, nearestTopics, type RelatedTopic } from './topic-analytics.js';

/** How much of each topic a group of documents holds. */
export interface Prevalence {
  /** The documents that have topics. The others are left out. */
  readonly documents: number;
  /** The mean share of each topic in those documents. They sum to 1, or to 0 if there are none. */
  readonly shares: Float64Array;
}

export interface DocumentPoint extends Point {
  readonly row: number;
  /** The topic with the largest share of the document, and that share. */
  readonly topic: number;
  readonly share: number;
}

/** The landmarks of the map sum up a sample of this many documents. */
const MAP_SAMPLE = 2000;
/** Correlations are taken over a sample where the documents have more mixture weights than this. */
const CORRELATED_WEIGHTS = 2 ** 23;

/** What a model's topics say of a set of documents. A document is known by its row of `mixtures`. */
export class DocumentAnalytics {
  /** `lengths` gives the length of each row's text, in any unit. */
  constructor(
    private readonly model: TopicModel,
    private readonly shares: Shares,
    readonly mixtures: MixtureRows,
    private readonly lengths: () => Promise<ArrayLike<number>>,
    private readonly answers = new Answers(),
  ) {}

  /** Folds in `texts`, which may or may not be those of the fit. Text `i` is row `i`. */
  static async of(model: TopicModel, texts: Texts, context: Partial<RunContext> = {}) {
    const { counts } = await model.vectorizer.count(texts, context.signal);
    const mixtures = await indexMixtures(model, model.vectorizer.weigh(counts), { threads: 1, ...context });
    const index = new MixtureIndex(mixtures, model.similarityScales);
    const rows = new MixtureRows([{ positions: range(counts.rows), index }]);
    const lengths = rowSums(counts);
    return new DocumentAnalytics(model, await Shares.of(model), rows, async () => lengths);
  }

  /** The documents in order of their weight on a topic, and how many of them meet the conditions. */
  ranked(topic: number, options: RankingOptions = {}): { documents: ScoredRow[]; total: number } {
    this.model.checkTopic(topic);
    return rankRows(this.mixtures.weights(topic), options);
  }

  /** The best examples of a topic: mostly about it, and long enough to show it. */
  async representative(topic: number, first = 5): Promise<ScoredRow[]> {
    this.model.checkTopic(topic);
    const { rows, scores } = await this.answers.leaders(
      { name: 'examples', topic, topicCount: this.model.topicCount, first },
      async (topics, depth) =>
        representativeRows(this.mixtures, this.shares, await this.lengths(), topics, depth),
    );
    return rows
      .slice(0, first)
      .flatMap((row, place) => (scores[place] > 0 ? { row, score: scores[place] } : []));
  }

  /** The prevalence under the `first` commonest names. `names[row]` is a name, several, or nothing. */
  async prevalenceBy(names: readonly unknown[], first = Infinity): Promise<(Group & Prevalence)[]> {
    return this.prevalenceIn((await groupByName(names)).slice(0, first));
  }

  /** The prevalence in each period that has a document. `times[row]` is a date, its milliseconds, or nothing. */
  async prevalenceOverTime(times: readonly Time[], interval?: TimeInterval): Promise<(Group & Prevalence)[]> {
    return this.prevalenceIn(await groupByPeriod(times, interval));
  }

  private async prevalenceIn(groups: readonly RowGroup[]): Promise<(Group & Prevalence)[]> {
    const results = await this.prevalence(groups.map(({ rows }) => rows));
    return groups
      .map(({ rows, ...group }, i) => ({ ...group, ...results[i] }))
      .filter(({ documents }) => documents > 0);
  }

  /** The prevalence of the topics in each group of rows. Groups may overlap. */
  async prevalence(groups: readonly ArrayLike<number>[]): Promise<Prevalence[]> {
    const { columns } = this.mixtures;
    const one = new Float32Array(columns);
    const results: Prevalence[] = [];
    const pace = pacer();
    for (const rows of groups) {
      const totals = new Float64Array(columns);
      let documents = 0;
      await inRowBlocks({ rows: rows.length, columns }, (from, to) => {
        for (let i = from; i < to; i++) {
          if (!this.shares.ofDocument(this.mixtures.row(rows[i]), one)) continue;
          documents++;
          for (let k = 0; k < one.length; k++) totals[k] += one[k];
        }
      });
      results.push({ documents, shares: totals.map((total) => total * inverse(documents)) });
      await pace();
    }
    return results;
  }

  /** The topics that most often share a document with this one, by Pearson's r between their shares. */
  async correlated(topic: number, first = 5): Promise<RelatedTopic[]> {
    this.model.checkTopic(topic);
    checkPairable(this.model);
    return nearestTopics(await this.answers.kept('correlations', () => this.correlate()), topic, first);
  }

  /**
   * Places for `first` documents, between −1 and 1, with like documents near each other. Where there are more, it
   * takes a fixed random sample. A document has the same place whichever others are asked for.
   */
  async map(first = Infinity, accept?: (row: number) => boolean): Promise<DocumentPoint[]> {
    const map = await this.answers.kept(
      'landmarks',
      async () =>
        DocumentMap.of(await this.sampleMatrix(MAP_SAMPLE, (row, shares) => this.toDirection(row, shares))),
      ({ bytes }) => bytes,
    );
    const points: DocumentPoint[] = [];
    await this.sample(first, accept, (row, shares) => {
      const topic = indexOfLargest(shares);
      const share = shares[topic];
      const { x, y } = map.place(this.toDirection(row, shares));
      points.push({ row, topic, share, x, y });
    });
    return points.sort((a, b) => a.row - b.row);
  }

  /** Turns shares into a unit vector, in place. Between such vectors, distance is Hellinger's, or the cosine's. */
  private toDirection(row: number, shares: Float32Array): Float32Array {
    const mixture = this.mixtures.row(row);
    for (let k = 0; k < shares.length; k++) shares[k] = Math.sign(mixture[k]) * Math.sqrt(shares[k]);
    return shares;
  }

  private async correlate(): Promise<DenseMatrix> {
    const { columns } = this.mixtures;
    const means = new Float64Array(columns);
    const matrix = await this.sampleMatrix(Math.floor(CORRELATED_WEIGHTS / columns), (_, shares) => {
      for (let k = 0; k < shares.length; k++) means[k] += shares[k];
      return shares;
    });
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

  private async sampleMatrix(count: number, vectorOf: (row: number, shares: Float32Array) => Float32Array) {
    const { columns, values } = denseMatrix(Math.min(count, this.mixtures.rows), this.mixtures.columns);
    let rows = 0;
    await this.sample(count, undefined, (row, shares) => values.set(vectorOf(row, shares), rows++ * columns));
    return { rows, columns, values: values.subarray(0, rows * columns) };
  }

  /** Visits up to `count` documents that have topics, in a fixed random order. */
  private async sample(
    count: number,
    accept: ((row: number) => boolean) | undefined,
    visit: (row: number, shares: Float32Array) => void,
  ): Promise<void> {
    const { mixtures } = this;
    const order = await this.answers.kept('shuffled', async () =>
      permutation(mixtures.rows, seededRandom(1)),
    );
    const shares = new Float32Array(mixtures.columns);
    return inRowBlocks({ rows: mixtures.rows, columns: Math.max(128, mixtures.columns) }, (from, to) => {
      for (let i = from; i < to && count > 0; i++) {
        if (accept?.(order[i]) === false || !this.shares.ofDocument(mixtures.row(order[i]), shares)) continue;
        visit(order[i], shares);
        count--;
      }
    });
  }
}
