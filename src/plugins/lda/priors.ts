import { sum } from '../../plugin.js';
import type { CountTable } from './count-table.js';
import type { Space } from './kernel.js';
import type { Priors, Sampler } from './sampler.js';

/** As in the kernel. */
const TABULATED = 64;
const LEAST_PRIOR = 1e-5;
/**
 * α is shared among the topics as if this many more documents used each. Without that, in a small corpus a topic that
 * happens to shrink gets a smaller α, and dies. Chosen on samples of 600 documents.
 */
const IMAGINED_USES = 20;

/**
 * One side of the collapsed likelihood, a product of Dirichlet-multinomials. With rise(n, a) = ln Γ(n + a) − ln Γ(a),
 * its logarithm is Σ rise(count, prior) over all counts, less Σ rise(total, sum of priors) over their totals.
 */
class Side {
  private readonly priors: Float64Array;
  private readonly table: Float64Array;
  private readonly shares: Float64Array;
  private tabulated?: 'value' | 'derivative';

  /** `totals` are distinct totals, and `weights` says how often each occurs. */
  constructor(
    private readonly space: Space,
    private readonly rows: CountTable,
    topics: number,
    private readonly totals: Int32Array,
    private readonly weights: Int32Array,
  ) {
    this.priors = space.doubles(topics);
    this.table = space.doubles(topics * TABULATED);
    this.shares = space.doubles(topics * rows.bounds.length);
  }

  /** The sum over counts for each topic, and the sum over totals, of rise or of its derivative in the prior. */
  sums(
    priors: Float64Array,
    priorSum: number,
    kind: 'value' | 'derivative',
  ): { counts: Float64Array; totals: number } {
    const { space, rows, table, shares } = this;
    const derivative = Number(kind === 'derivative');
    if (this.tabulated !== kind || priors.some((prior, k) => prior !== this.priors[k])) {
      this.priors.set(priors);
      this.tabulated = kind;
      space.run('tabulate', 1, this.priors, derivative, table);
    }
    const shards = rows.bounds.length - 1;
    space.run('sumRises', shards, rows.bounds, rows.record, this.priors, derivative, table, shares);
    const counts = new Float64Array(priors.length);
    for (let shard = 0; shard < shards; shard++) {
      for (let k = 0; k < counts.length; k++) counts[k] += shares[shard * counts.length + k];
    }
    space.run(
      'sumTotalRises',
      1,
      this.totals,
      this.weights,
      this.weights.length,
      priorSum,
      derivative,
      shares,
    );
    return { counts, totals: shares[0] };
  }
}

/** The joint likelihood p(w, z) of a chain's present state, and the priors that raise it. */
export class Likelihood {
  private readonly documents: Side;
  private readonly terms: Side;
  private readonly termCount: number;

  constructor(space: Space, { documents, terms, totals, topics }: Sampler) {
    const lengths = new Map<number, number>();
    for (const length of documents.tokenCounts) lengths.set(length, (lengths.get(length) ?? 0) + 1);
    const distinct = space.copy(Int32Array.from(lengths.keys()));
    const repeats = space.copy(Int32Array.from(lengths.values()));
    this.documents = new Side(space, documents, topics, distinct, repeats);
    this.terms = new Side(space, terms, topics, totals, space.ints(topics).fill(1));
    this.termCount = terms.starts.length;
  }

  logarithm(priors: Priors): number {
    return sum(this.sides(priors, 'value').map(({ counts, totals }) => sum(counts) - totals));
  }

  /** One step of Minka's fixed-point iteration, for an asymmetric α and a symmetric β. */
  improve(priors: Priors): Priors {
    const [documents, terms] = this.sides(priors, 'derivative');
    const uses = priors.alpha.map((alpha, k) => alpha * documents.counts[k]);
    const scale = sum(uses) / (sum(uses) + IMAGINED_USES * uses.length) / documents.totals;
    return {
      alpha: uses.map((use) => Math.max(LEAST_PRIOR, (use + IMAGINED_USES) * scale)),
      beta: Math.max(LEAST_PRIOR, (priors.beta * sum(terms.counts)) / (this.termCount * terms.totals)),
    };
  }

  private sides({ alpha, beta }: Priors, kind: 'value' | 'derivative') {
    return [
      this.documents.sums(alpha, sum(alpha), kind),
      this.terms.sums(
        alpha.map(() => beta),
        beta * this.termCount,
        kind,
      ),
    ];
  }
}
