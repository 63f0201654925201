import { addTo } from '../maps.js';
import { crossProducts } from '../math/cross-products.js';
import { denseMatrix, rowOf, sum, type DenseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { range } from '../math/row-blocks.js';
import type { TopicModel } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import { checkPairable } from '../model/matching.js';
import { Answers } from './answers.js';
import { wardMerges } from './hierarchy.js';
import { framing, layOut, type Point } from './layout.js';
import { inverse, Shares } from './shares.js';
import { termOptions, TermRankings, type RankedTerm, type TermOptions } from './term-ranking.js';

export interface RelatedTopic {
  readonly index: number;
  readonly similarity: number;
}

/** A node of the hierarchy. Those below the model's topic count are the topics themselves; the last is the root. */
export interface TopicCluster {
  readonly index: number;
  readonly parent: number | null;
  readonly children: readonly number[];
  /** The topics below it, in the order that draws the tree with no crossing. */
  readonly topics: readonly number[];
  /** How far apart its two children are; 0 for a topic. */
  readonly distance: number;
  readonly share: number;
  readonly label: string;
}

/** What the topics of a model say, apart from any documents. */
export class TopicAnalytics {
  private constructor(
    readonly model: TopicModel,
    readonly shares: Shares,
    private readonly answers: Answers,
  ) {}

  static async of(model: TopicModel, answers = new Answers()): Promise<TopicAnalytics> {
    return new TopicAnalytics(model, await answers.kept('shares', () => Shares.of(model)), answers);
  }

  async terms(topic: number, options: TermOptions = {}): Promise<readonly RankedTerm[]> {
    this.model.checkTopic(topic);
    const rankings = new TermRankings(this.model, this.shares, this.answers);
    return rankings.top(topic, parseOptions(termOptions, options, 'terms'));
  }

  /** The topics whose terms overlap most with this one's, by the Bhattacharyya coefficient Σ √(p·q). */
  async related(topic: number, first = 5): Promise<RelatedTopic[]> {
    this.model.checkTopic(topic);
    return nearestTopics(await this.similarities(), topic, first);
  }

  /** The topics merged two by two, by Ward's method on their Hellinger distances. */
  hierarchy(): Promise<readonly TopicCluster[]> {
    return this.answers.kept('hierarchy', () => this.cluster());
  }

  /** A place for each topic, between −1 and 1, with related topics near each other. */
  map(): Promise<readonly Point[]> {
    return this.answers.kept('topic map', async () => {
      const points = await layOut(await this.similarities());
      return points.map(framing(points));
    });
  }

  private similarities(): Promise<DenseMatrix> {
    checkPairable(this.model);
    const { terms } = this.model.factors;
    const roots = {
      matrix: terms,
      rows: range(terms.rows),
      adjust: this.shares.signed ? magnitudes : squareRoots,
    };
    return this.answers.kept('overlaps', async () =>
      cosinesOf(await crossProducts(roots, roots), terms.columns),
    );
  }

  private async cluster(): Promise<TopicCluster[]> {
    const merges = await wardMerges(await this.similarities());
    const shares = this.shares.topics;
    const nodes = this.model.topics.map(({ index, label }) => ({
      children: [] as readonly number[],
      topics: [index],
      distance: 0,
      label,
    }));
    // Topics vote for their most relevant terms by rank, so that one lopsided topic cannot name a whole branch.
    const votes: Map<string, number>[] = [];
    for (let topic = 0; topic < shares.length; topic++) {
      const terms = await this.terms(topic, { ranking: 'RELEVANCE' });
      votes.push(new Map(terms.map(({ term }, rank) => [term, Math.sqrt(shares[topic]) / (rank + 4)])));
    }
    const parents: number[] = [];
    for (const { children, distance } of merges) {
      const joined = votes[children[0]];
      for (const [term, amount] of votes[children[1]]) addTo(joined, term, amount);
      votes.push(joined);
      const terms = [...joined.keys()];
      const label = topIndices([...joined.values()], 3).map((place) => terms[place]);
      for (const child of children) parents[child] = nodes.length;
      const topics = children.flatMap((child) => nodes[child].topics);
      nodes.push({ children, topics, distance, label: label.join(', ') });
    }
    return nodes.map((node, index) => ({
      ...node,
      index,
      parent: parents[index] ?? null,
      share: sum(node.topics.map((topic) => shares[topic])),
    }));
  }
}

export function nearestTopics(similarities: DenseMatrix, topic: number, first: number): RelatedTopic[] {
  const row = rowOf(similarities, topic);
  return topIndices(row, first, (other) => other !== topic).map((index) => ({
    index,
    similarity: row[index],
  }));
}

/** The cosines of `count` vectors, from the lower triangle of their inner products. A vector of no length has 0 with every other. */
export function cosinesOf(gram: Float64Array, count: number): DenseMatrix {
  const scales = new Float64Array(count).map((_, i) => inverse(Math.sqrt(gram[i * count + i])));
  const cosines = denseMatrix(count, count);
  for (let a = 0; a < count; a++) {
    for (let b = 0; b <= a; b++) {
      const cosine = Math.max(-1, Math.min(1, gram[a * count + b] * scales[a] * scales[b]));
      cosines.values[a * count + b] = cosines.values[b * count + a] = cosine;
    }
  }
  return cosines;
}

function magnitudes(values: Float32Array): void {
  for (let i = 0; i < values.length; i++) values[i] = Math.abs(values[i]);
}

function squareRoots(values: Float32Array): void {
  for (let i = 0; i < values.length; i++) values[i] = Math.sqrt(values[i]);
}
