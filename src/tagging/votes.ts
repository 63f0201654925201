/** The three methods of Zhan and Wang (2016): theirs, and the two that they compare it with. */
import type { Examples, SimilarExample } from './examples.js';
import type { TaggerSettings } from './options.js';
import type { Reading } from './readings.js';
import { vote } from './vote-shares.js';

export type Voter = SimilarExample & { readonly similarity: number };

/** A score from 0 to 1 for some tags, and the examples behind them, nearest first. */
export interface TagScores {
  readonly scores: ReadonlyMap<number, number>;
  readonly voters: readonly Voter[];
}

type Voting = Pick<TaggerSettings, 'neighbours' | 'topicWeight' | 'minSimilarity'>;

/** Each index offers this many times as many examples as are left to vote after re-scoring. */
const POOL = 3;

/** Re-scores a pool of examples by both cosines, and keeps the best. */
export function chooseVoters(
  pool: readonly SimilarExample[],
  { neighbours, topicWeight, minSimilarity }: Voting,
): Voter[] {
  return pool
    .map(({ row, tags, termCosine, topicCosine, late }) => {
      const similarity = topicWeight * topicCosine + (1 - topicWeight) * termCosine;
      return { row, tags, termCosine, topicCosine, late, similarity };
    })
    .filter(({ similarity }) => similarity > minSimilarity)
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, neighbours);
}

/** The paper keeps the examples that score best on both cosines together, so both indexes offer theirs. */
export function topicNeighbours(reading: Reading, examples: Examples, settings: Voting): TagScores {
  const offered = (['topics', 'terms'] as const).flatMap((by) =>
    examples.nearest(reading, by, POOL * settings.neighbours),
  );
  const voters = chooseVoters(
    [...new Map(offered.map((example) => [example.row, example])).values()],
    settings,
  );
  return { scores: vote(voters), voters };
}

export function tfidfNeighbours(reading: Reading, examples: Examples, settings: Voting): TagScores {
  const pool = examples.nearest(reading, 'terms', settings.neighbours);
  const voters = chooseVoters(pool, { ...settings, topicWeight: 0 });
  return { scores: vote(voters), voters };
}

/** How well a text matches the name of a tag. */
export interface NameMatch {
  /** The share of the name's weight that the text contains. */
  cover: number;
  /** The text's weights for those terms, averaged over the name. */
  weight: number;
}

export function matchNames({ terms, weights }: Reading['title'], { tags }: Examples): Map<number, NameMatch> {
  const matches = new Map<number, NameMatch>();
  tags.match(terms, (tag, share, position) => {
    let match = matches.get(tag);
    if (!match) matches.set(tag, (match = { cover: 0, weight: 0 }));
    match.cover += share;
    match.weight += share * weights[position];
  });
  return matches;
}

/** A name scores by its terms' weight in the text, and loses much for each term that is missing. */
export const nameScore = ({ cover, weight }: NameMatch): number => Math.min(1, cover ** 2 * weight);

export function keywords(reading: Reading, examples: Examples): TagScores {
  const scores = new Map<number, number>();
  for (const [tag, match] of matchNames(reading, examples))
    if (examples.uses[tag] > 0) scores.set(tag, nameScore(match));
  return { scores, voters: [] };
}
