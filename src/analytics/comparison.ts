import { sum } from '../math/matrix.js';
import type { TopicModel } from '../model/topic-model.js';
import { matchTopics, type TopicMatch } from '../model/matching.js';

export interface Comparison {
  /** The mean similarity of the pairs. */
  readonly similarity: number;
  /** `sharedTerms` are those among the ten leading terms of both. */
  readonly matches: readonly (TopicMatch & { readonly sharedTerms: string[] })[];
  /** The topics of the first model, and of the other, that were left without a partner. */
  readonly unmatched: readonly number[];
  readonly otherUnmatched: readonly number[];
}

/** Pairs the topics of two models one to one, so that the pairs are as alike as they can be. */
export async function compareModels(model: TopicModel, other: TopicModel): Promise<Comparison> {
  const matches = await matchTopics(model, other);
  const leading = (side: TopicModel, topic: number) => side.terms(topic).map(({ term }) => term);
  const leftOver = ({ topics }: TopicModel, side: 'topic' | 'other') => {
    const paired = new Set(matches.map((match) => match[side]));
    return [...topics.keys()].filter((topic) => !paired.has(topic));
  };
  return {
    similarity: sum(matches.map(({ similarity }) => similarity)) / matches.length,
    matches: matches.map((match) => {
      const theirs = leading(other, match.other);
      return { ...match, sharedTerms: leading(model, match.topic).filter((term) => theirs.includes(term)) };
    }),
    unmatched: leftOver(model, 'topic'),
    otherUnmatched: leftOver(other, 'other'),
  };
}
