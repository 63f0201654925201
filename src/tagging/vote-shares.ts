import { addTo } from '../maps.js';

interface Ballot {
  readonly tags: readonly number[];
  readonly similarity: number;
}

/** Each tag's share of the votes, where a vote weighs its similarity to the given power. */
export function vote(voters: readonly Ballot[], power = 2): Map<number, number> {
  const total = voters.reduce((votes, { similarity }) => votes + similarity ** power, 0);
  const votes = new Map<number, number>();
  for (const { tags, similarity } of voters) for (const tag of tags) addTo(votes, tag, similarity ** power);
  for (const [tag, weight] of votes) votes.set(tag, total > 0 ? weight / total : 0);
  return votes;
}
