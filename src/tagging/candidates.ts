import { addTo } from '../maps.js';
import { sum } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import type { Examples } from './examples.js';
import { UNKNOWN_MARGIN } from './linear.js';
import type { TaggerSettings } from './options.js';
import type { TagProfiles } from './profiles.js';
import { logistic } from './ranker.js';
import type { Reading } from './readings.js';
import { ruleOfThumb, Signal, SIGNALS } from './signals.js';
import { SparseSums } from './sparse-sums.js';
import { vote } from './vote-shares.js';
import { chooseVoters, matchNames, nameScore, type Voter } from './votes.js';

export interface Candidate {
  readonly tag: number;
  readonly signals: number[];
}

/** Each source of candidates names this many tags, and the ranker judges the most promising of them. */
const NOMINEES = 24;
const CANDIDATES = 50;
/** This many leading candidates nominate the tags that they go with. */
const LEADERS = 5;
/** A name is whole from this cover up, which allows for rounding. */
const WHOLE = 0.999;
/** A plain array, since making a typed one for each nominee would take longer than filling it. */
const NO_SIGNALS = Array.from(new Float64Array(SIGNALS));

/** Finds the tags that may suit a text, and the signals for each. */
export class CandidateFinder {
  private readonly products = new SparseSums();
  private readonly titleProducts = new SparseSums();
  private readonly cosines = new SparseSums();
  private readonly topics = new SparseSums();

  constructor(
    private readonly examples: Examples,
    private readonly profiles: TagProfiles,
    private readonly settings: TaggerSettings,
  ) {}

  find(reading: Reading): { candidates: Candidate[]; voters: Voter[] } {
    const { examples, settings } = this;
    const voters = chooseVoters(examples.nearest(reading, 'terms', 2 * settings.neighbours), settings);
    const { nominees, describe } = this.consult(reading, voters);
    const described = new Map<number, Candidate>();
    const shortlist = (tags: Iterable<number>) => {
      for (const tag of tags)
        if (examples.uses[tag] > 0 && !described.has(tag))
          described.set(tag, { tag, signals: describe(tag) });
      const all = [...described.values()];
      const odds = all.map(({ signals }) => ruleOfThumb(signals));
      return topIndices(odds, CANDIDATES).map((i) => all[i]);
    };
    const leaders = shortlist(nominees).slice(0, LEADERS);
    const candidates = shortlist(
      leaders.flatMap(({ tag }) => this.companionsOf(tag).map(([other]) => other)),
    );
    this.compare(candidates);
    return { candidates, voters };
  }

  /** Asks each source for its best tags. `describe` then gives the signals that concern one tag alone. */
  private consult(reading: Reading, voters: readonly Voter[]) {
    const { examples, profiles } = this;
    const { weights, biases } = profiles.linear;
    const vector = examples.vectorOf(reading);
    const products = this.products.multiply(vector, weights);
    const titleProducts = this.titleProducts.multiply(examples.vectorOf(reading.title), weights);
    const cosines = this.cosines.multiply(vector, profiles.centroids);
    const topics = this.topics.load(reading.topics, profiles.topics.columns);
    const votes = vote(voters);
    const sharpVotes = vote(voters, 8);
    const names = matchNames(reading, examples);
    const titleNames = matchNames(reading.title, examples);
    const nearest = nearestByTag(voters);
    const late = voters.filter((voter) => voter.late);
    const byMeaning =
      reading.meaning && examples.meanings?.consult(reading.meaning, this.settings.neighbours, NOMINEES);

    const describe = (tag: number) => {
      const signals = NO_SIGNALS.slice();
      const fitted = profiles.companions.offsets[tag + 1] > profiles.companions.offsets[tag];
      const bias = fitted ? biases[tag] : UNKNOWN_MARGIN;
      signals[Signal.margin] = corrected(bias + products.get(tag), tag, late);
      signals[Signal.titleMargin] = corrected(bias + titleProducts.get(tag), tag, late);
      signals[Signal.vote] = votes.get(tag) ?? 0;
      signals[Signal.voteRoot] = Math.sqrt(signals[Signal.vote]);
      signals[Signal.sharpVote] = sharpVotes.get(tag) ?? 0;
      signals[Signal.nearestWithTag] = nearest.get(tag) ?? 0;
      signals[Signal.nearest] = voters[0]?.similarity ?? 0;
      // A tag that the profiles never saw has no mean, and its nearest document stands in.
      signals[Signal.centroid] = fitted ? cosines.get(tag) : signals[Signal.nearestWithTag];
      signals[Signal.topic] = fitted ? topics.dotRow(profiles.topics, tag) : signals[Signal.nearestWithTag];
      signals[Signal.nameCover] = names.get(tag)?.cover ?? 0;
      signals[Signal.titleCover] = titleNames.get(tag)?.cover ?? 0;
      signals[Signal.nameWeight] = 3 * (names.get(tag)?.weight ?? 0);
      if (signals[Signal.nameCover] > WHOLE) {
        const hits = fitted ? profiles.namedAndTagged[tag] : 0;
        const trials = fitted ? profiles.named[tag] : 0;
        signals[Signal.nameReliability] = Math.sqrt((hits + 0.5) / (trials + 2));
        signals[Signal.nameRarity] = Math.log1p(examples.tags.rarities[tag]) / 2;
      }
      signals[Signal.uses] = Math.log(examples.uses[tag]) / 3 - 1;
      signals[Signal.length] = Math.log1p(reading.terms.length) / 2 - 1.5;
      byMeaning?.describe(tag, signals);
      return signals;
    };

    const named = [...names];
    const nameScores = named.map(([, match]) => nameScore(match));
    const nominees = [
      ...votes.keys(),
      ...products.top(NOMINEES, (tag) => products.get(tag) > 0),
      ...cosines.top(NOMINEES),
      ...topIndices(nameScores, NOMINEES).map((i) => named[i][0]),
      ...(byMeaning?.nominees ?? []),
    ];
    return { nominees, describe };
  }

  /** Fills in the signals that set each candidate against the others. They come best first. */
  private compare(candidates: readonly Candidate[]): void {
    const chances = candidates.map(({ signals }) => logistic(ruleOfThumb(signals)));
    const expected = sum(chances);
    const bestMargin = Math.max(...candidates.map(({ signals }) => signals[Signal.margin]));
    const company = new Map<number, number>();
    candidates.slice(0, 2 * LEADERS).forEach(({ tag }, rank) => {
      for (const [other, share] of this.companionsOf(tag)) addTo(company, other, chances[rank] * share);
    });
    const { terms } = this.examples.tags;
    candidates.forEach(({ tag, signals }, rank) => {
      const namesake = candidates.findIndex(
        (other, place) =>
          place < 2 * LEADERS && place !== rank && terms[other.tag].some((term) => terms[tag].includes(term)),
      );
      signals[Signal.marginGap] = signals[Signal.margin] - bestMargin;
      signals[Signal.company] = 2 * Math.sqrt(company.get(tag) ?? 0);
      signals[Signal.rank] = Math.log1p(rank) / 2 - 1;
      signals[Signal.rivals] = Math.log1p(Math.max(0, expected - chances[rank]));
      signals[Signal.namesake] = chances[namesake] ?? 0;
    });
  }

  /** The tags that go with `tag`, each with the share of its documents that have it too. */
  private companionsOf(tag: number): [number, number][] {
    const { companions } = this.profiles;
    if (tag >= companions.rows) return [];
    const { offsets, indices, values } = companions;
    const shares: [number, number][] = [];
    for (let i = offsets[tag]; i < offsets[tag + 1]; i++)
      if (indices[i] !== tag) shares.push([indices[i], values[i] / (values[offsets[tag]] + 1)]);
    return shares;
  }
}

function nearestByTag(voters: readonly Voter[]): Map<number, number> {
  const nearest = new Map<number, number>();
  for (const { tags, similarity } of voters.toReversed())
    for (const tag of tags) nearest.set(tag, similarity);
  return nearest;
}

/**
 * A linear score as it might be, had the fit seen the `late` neighbours. The nearest with the tag pulls it toward
 * +1 and the nearest without it toward −1, all the way if that neighbour is the text itself.
 */
function corrected(margin: number, tag: number, late: readonly Voter[]): number {
  const pull = (tagged: boolean) =>
    (late.find(({ tags }) => tags.includes(tag) === tagged)?.termCosine ?? 0) ** 2;
  return margin + pull(true) * Math.max(0, 1 - margin) - pull(false) * Math.max(0, 1 + margin);
}
