/** How common each term is in the older documents that each topic leads: what newer documents are measured against. */
import { addTo } from '../maps.js';
import { inRowBlocks } from '../math/row-blocks.js';
import { pacer } from '../pacer.js';

/** A document as the set of its terms, so that one text cannot make a term common by repeating it. */
export interface Bag {
  readonly row: number;
  /** Its leading topic, or −1 if it has none. */
  readonly topic: number;
  readonly terms: Int32Array;
}

/** A topic's own counts are blended with the rates of all documents, which weigh as this many terms. */
const BLEND = 500;
/** What a term that the older documents lack is taken to have had. */
const UNSEEN = 0.5;
/** A term may surge only if it is this many times as common as expected. */
const LEAST_RISE = 3;

export class TermRates {
  private readonly topics = new Map<number, { counts: Map<number, number>; total: number }>();
  private readonly overall: Float64Array;
  private total = 0;

  private constructor(termCount: number) {
    this.overall = new Float64Array(termCount).fill(UNSEEN);
  }

  static async of(older: readonly Bag[], termCount: number): Promise<TermRates> {
    const rates = new TermRates(termCount);
    await inRowBlocks({ rows: older.length, columns: 1024 }, (from, to) =>
      older.slice(from, to).forEach((bag) => rates.add(bag)),
    );
    return rates;
  }

  /** The chance that a term of a document which `topic` leads is `term`, leaving out `less` of its counts. */
  of(term: number, topic: number, less = 0): number {
    const own = this.topics.get(topic);
    return (
      ((own?.counts.get(term) ?? 0) - less + (BLEND * (this.overall[term] - less)) / this.total) /
      ((own?.total ?? 0) + BLEND)
    );
  }

  /** How many of these documents hold each term, and the sum of those counts. */
  count(bags: readonly Bag[]): { counts: Int32Array; total: number } {
    const counts = new Int32Array(this.overall.length);
    let total = 0;
    for (const { terms } of bags) {
      for (const term of terms) counts[term]++;
      total += terms.length;
    }
    return { counts, total };
  }

  /** The counts that older documents of the same topics and lengths would have. */
  expected(bags: readonly Bag[]): Float64Array {
    const weights = this.weightsOf(bags);
    let blended = 0;
    for (const weight of weights.values()) blended += (weight * BLEND) / this.total;
    const expected = this.overall.map((count) => count * blended);
    for (const [topic, weight] of weights)
      for (const [term, count] of this.topics.get(topic)?.counts ?? []) expected[term] += weight * count;
    return expected;
  }

  /** For each term that is much commoner in the newer documents than expected, the log of the likelihood ratio. */
  async surges(newer: readonly Bag[]): Promise<Float64Array> {
    const { counts } = this.count(newer);
    const expected = this.expected(newer);
    const weights = this.weightsOf(newer);
    const ratios = new Float64Array(counts.length);
    const pace = pacer();
    for (const { topic, terms } of newer) {
      for (const term of terms) ratios[term] += weights.get(topic)! / counts[term];
      await pace();
    }
    return expected.map((count, term) =>
      counts[term] < LEAST_RISE * count
        ? 0
        : logLikelihoodRatio(counts[term], count / ratios[term], ratios[term]),
    );
  }

  private add({ topic, terms }: Bag): void {
    if (!this.topics.has(topic)) this.topics.set(topic, { counts: new Map(), total: 0 });
    const own = this.topics.get(topic)!;
    for (const term of terms) {
      addTo(own.counts, term);
      this.overall[term]++;
    }
    own.total += terms.length;
    this.total += terms.length;
  }

  /** For each topic, how many terms these documents have for each one of its older documents. */
  private weightsOf(bags: readonly Bag[]): Map<number, number> {
    const weights = new Map<number, number>();
    for (const { topic, terms } of bags)
      addTo(weights, topic, terms.length / ((this.topics.get(topic)?.total ?? 0) + BLEND));
    return weights;
  }
}

/** Of two Poisson counts having rates of their own against one rate, where the newer had `ratio` times the exposure. */
function logLikelihoodRatio(newer: number, older: number, ratio: number): number {
  const olderMean = (newer + older) / (1 + ratio);
  return newer * Math.log(newer / (olderMean * ratio)) + older * Math.log(older / olderMean);
}
