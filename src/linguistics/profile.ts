/** Sentiment and entities of weighted sets of documents: a corpus, a topic, a tag, a month. */
import { topIndices } from '../math/ranking.js';
import type { Reader } from './reader.js';
import { sentimentLevel, type SentimentLevel, type Rating } from './sentiment/scoring.js';

/** What is kept of one document's annotation. */
export interface Digest extends Rating {
  /** Each distinct entity once, as its type, a tab and its name. */
  readonly entities: readonly string[];
}

export interface WeightedDigest {
  readonly digest: Digest;
  readonly weight: number;
}

export interface SentimentSummary {
  readonly score: number;
  readonly polarity: number;
  readonly levels: readonly { level: SentimentLevel; share: number }[];
}

export interface EntitySummary {
  readonly text: string;
  readonly type: string;
  /** The weight of the documents that name it. */
  readonly weight: number;
  /** Their mean polarity. */
  readonly polarity: number;
}

export async function digestOf(reader: Reader, text: string): Promise<Digest> {
  const { entities, sentiment } = await reader.annotate(text, ['entities']);
  const names = new Set(entities.map(({ type, text }) => `${type}\t${text.replace(/\s+/g, ' ')}`));
  const { score, polarity, level } = sentiment;
  return { score, polarity, level, entities: [...names] };
}

export const weightOf = (members: readonly WeightedDigest[]) =>
  members.reduce((total, { weight }) => total + weight, 0);

/** Weighted means. Null for an empty set. */
export function summarizeSentiment(members: readonly WeightedDigest[]): SentimentSummary | null {
  const total = weightOf(members);
  if (total === 0) return null;
  const mean = (valueOf: (digest: Digest) => number) =>
    members.reduce((sum, { digest, weight }) => sum + weight * valueOf(digest), 0) / total;
  return {
    score: mean(({ score }) => score),
    polarity: mean(({ polarity }) => polarity),
    levels: sentimentLevel.options.map((level) => ({
      level,
      share: mean((digest) => Number(digest.level === level)),
    })),
  };
}

/** The entities that most of the set's weight names. */
export async function summarizeEntities(
  members: readonly WeightedDigest[],
  { type, first }: { type?: string; first: number },
  pace: () => Promise<void>,
): Promise<EntitySummary[]> {
  const sums = new Map<string, { weight: number; polarity: number }>();
  const prefix = type === undefined ? '' : `${type}\t`;
  for (const [i, { digest, weight }] of members.entries()) {
    for (const entity of digest.entities) {
      if (!entity.startsWith(prefix)) continue;
      const sum = sums.get(entity) ?? sums.set(entity, { weight: 0, polarity: 0 }).get(entity)!;
      sum.weight += weight;
      sum.polarity += weight * digest.polarity;
    }
    if (i % 256 === 0) await pace();
  }
  const all = [...sums];
  return topIndices(
    all.map(([, { weight }]) => weight),
    first,
  ).map((i) => {
    const [entity, { weight, polarity }] = all[i];
    const [type, text] = entity.split('\t');
    return { text, type, weight, polarity: polarity / weight };
  });
}
