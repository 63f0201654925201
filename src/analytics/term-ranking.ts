import { z } from 'zod';
import { placesOf } from '../maps.js';
import { ColumnLeaders, type Leaders } from '../math/column-leaders.js';
import { inRowBlocks } from '../math/row-blocks.js';
import type { TopicModel, WeightedTerm } from '../model/topic-model.js';
import { LAMBDA, relevanceScale } from '../model/topic-terms.js';
import { choice } from '../options.js';
import type { Answers } from './answers.js';
import type { Shares } from './shares.js';

const termRanking = choice('TermRanking', "How a topic's terms are ordered.", {
  PROBABILITY: 'By p(w|z), or by magnitude in a signed model.',
  RELEVANCE: 'By λ·ln p(w|z) + (1 − λ)·ln lift (Sievert and Shirley 2014).',
  LIFT: 'By p(w|z)/p(w), which favours rare terms that no other topic uses.',
  FREX: "By the harmonic mean of a term's quantiles of frequency and exclusivity (Bischof and Airoldi 2012).",
});

export const termOptions = z.strictObject({
  first: z.int().min(0).default(10).describe('How many terms.'),
  ranking: termRanking.default('PROBABILITY'),
  lambda: z
    .number()
    .min(0)
    .max(1)
    .default(LAMBDA)
    .describe('λ, for RELEVANCE: 1 is PROBABILITY and 0 is LIFT.'),
  exclusivity: z.number().gt(0).lt(1).default(0.5).describe('The weight of exclusivity, for FREX.'),
});

export type TermOptions = z.input<typeof termOptions>;

export interface RankedTerm extends WeightedTerm {
  /** What the ranking orders by. */
  readonly score: number;
  /** Its share of the topic: p(w|z), or its part of a signed topic's squared length. */
  readonly share: number;
  /** Its share of all topics together, p(w). */
  readonly overallShare: number;
}

/** A total this far below the largest is rounding error: the term lies outside the model's space. */
const NOISE = 1e-14;

export class TermRankings {
  constructor(
    private readonly model: TopicModel,
    private readonly shares: Shares,
    private readonly answers: Answers,
  ) {}

  async top(topic: number, options: z.output<typeof termOptions>): Promise<RankedTerm[]> {
    const { ranking, first, exclusivity } = options;
    const lambda = { PROBABILITY: 1, RELEVANCE: options.lambda, LIFT: 0, FREX: null }[ranking];
    const name = `terms ${lambda ?? `FREX ${exclusivity}`}`;
    const { rows, scores } = await this.answers.leaders(
      { name, topic, topicCount: this.model.topicCount, first },
      (topics, depth) =>
        lambda === null ? this.byFrex(exclusivity, topics, depth) : this.byRelevance(lambda, topics, depth),
    );
    const overall = await this.overallShares();

    const { columns, values } = this.model.factors.terms;
    return rows.slice(0, first).flatMap((row, place) => {
      const weight = values[row * columns + topic];
      const share = this.shares.ofTerm(weight, topic);
      const overallShare = overall[row];
      // Lift and its logarithm need a term that is there.
      if (ranking !== 'PROBABILITY' && !(scores[place] > 0 && share > 0)) return [];
      const score = {
        PROBABILITY: share,
        RELEVANCE: Math.log(share * relevanceScale(overallShare, options.lambda)),
        LIFT: share / overallShare,
        FREX: scores[place],
      }[ranking];
      return { term: this.model.data.vocabulary.words[row], weight, score, share, overallShare };
    });
  }

  private overallShares(): Promise<Float64Array> {
    return this.answers.kept('term shares', () =>
      this.shares.termTotals(this.model.factors.terms, this.shares.topics),
    );
  }

  /** Relevance is the logarithm of p(w|z)/p(w)^(1 − λ), so one scale for each term orders every topic. */
  private async byRelevance(lambda: number, topics: Int32Array, depth: number): Promise<Leaders[]> {
    const scales = lambda === 1 ? undefined : this.scales(await this.overallShares(), lambda);
    return this.leaders(topics, depth, scales);
  }

  /**
   * A term with a high FREX is high in both rankings, so only their heads are needed, not a sort of every topic.
   * They are made longer for the topics where a term beyond them might still win.
   */
  private async byFrex(exclusivity: number, topics: Int32Array, depth: number): Promise<Leaders[]> {
    const { terms } = this.model.factors;
    const evenly = new Float64Array(terms.columns).fill(1);
    const scales = this.scales(await this.shares.termTotals(terms, evenly), 0);
    const results = new Array<Leaders | undefined>(terms.columns);
    for (let open = topics, length = 12 * depth; open.length > 0; length *= 4) {
      const frequent = await this.leaders(open, length);
      const exclusive = await this.leaders(open, length, scales);
      await inRowBlocks({ rows: open.length, columns: 16 * length }, (from, to) => {
        for (let i = from; i < to; i++)
          results[open[i]] = frexLeaders(frequent[i], exclusive[i], terms.rows, exclusivity, depth);
      });
      open = open.filter((topic) => !results[topic]);
    }
    return Array.from(topics, (topic) => results[topic]!);
  }

  /** The scales that order weights by the relevance of their shares, which in a signed model are squares. */
  private scales(totals: Float64Array, lambda: number): Float64Array {
    const noise = NOISE * totals.reduce((largest, total) => Math.max(largest, total), 0);
    const exponent = this.shares.signed ? 0.5 : 1;
    return totals.map((total) => (total > noise ? relevanceScale(total, lambda) ** exponent : 0));
  }

  private async leaders(topics: Int32Array, count: number, scales?: Float64Array): Promise<Leaders[]> {
    const { terms } = this.model.factors;
    const search = new ColumnLeaders(topics, Math.min(count, terms.rows));
    await inRowBlocks(terms, (from, to) => {
      for (let term = from; term < to; term++)
        search.offer(term, terms.values, term * terms.columns, scales?.[term]);
    });
    return search.finish();
  }
}

/** For each leader, the share of all `terms` that score no higher. */
function quantiles({ scores }: Leaders, terms: number): number[] {
  let above = 0;
  return scores.map((score, place) => {
    if (score < scores[above]) above = place;
    return 1 - above / terms;
  });
}

/** The `count` terms of highest FREX, or nothing if the heads of the two rankings are too short to prove it. */
function frexLeaders(
  frequent: Leaders,
  exclusive: Leaders,
  terms: number,
  weight: number,
  count: number,
): Leaders | undefined {
  const frex = (frequency: number, exclusivity: number) =>
    1 / (weight / exclusivity + (1 - weight) / frequency);
  const frequencies = quantiles(frequent, terms);
  const exclusivities = quantiles(exclusive, terms);
  const places = placesOf(exclusive.rows);
  const found: { row: number; score: number }[] = [];
  frequent.rows.forEach((row, place) => {
    const other = places.get(row);
    if (other !== undefined) found.push({ row, score: frex(frequencies[place], exclusivities[other]) });
  });
  found.sort((a, b) => b.score - a.score || a.row - b.row).splice(count);
  const beyond = Math.max(frex(frequencies.at(-1)!, 1), frex(1, exclusivities.at(-1)!));
  if (frequent.rows.length < terms && !(found[count - 1]?.score > beyond)) return undefined;
  return { rows: found.map(({ row }) => row), scores: found.map(({ score }) => score) };
}
