/** What an edit asks for, and the topics that it leaves. */
import { z } from 'zod';
import { TopicAnalytics } from '../analytics/topic-analytics.js';
import { LatentError } from '../errors.js';
import type { TopicModel } from '../model/topic-model.js';
import { optionGroup } from '../options.js';
import type { SemanticPlugin } from '../plugins/contract.js';
import { MAX_TOPICS } from '../plugins/registry.js';

const MOST_PARTS = 100;

export const topicEdits = z.strictObject({
  merge: z
    .array(z.array(z.int()).min(2, 'a merge takes at least two topics'))
    .optional()
    .describe('Groups of topics, each of which becomes one.'),
  split: z
    .array(
      optionGroup('TopicSplitInput', 'A topic to split.', {
        topic: z.int().describe('The index of the topic.'),
        into: z.int().min(2).max(MOST_PARTS).default(2).describe('How many subtopics.'),
      }),
    )
    .optional()
    .describe('Topics to split into subtopics, by their documents.'),
  drop: z.array(z.int()).optional().describe('Topics to leave out. Their documents go to the others.'),
  reduceTo: z
    .int()
    .min(1)
    .optional()
    .describe(
      "Merge along the model's `hierarchy` until this many topics are left. It goes with no other edit.",
    ),
});

export type TopicEdits = z.input<typeof topicEdits>;
type CheckedEdits = z.output<typeof topicEdits>;

/** Older topics, in ascending order, that become `into` new ones. One of the two is a single topic. */
export interface Change {
  readonly topics: readonly number[];
  readonly into: number;
}

export const isEditable = ({ fromFactors, capabilities }: SemanticPlugin): boolean =>
  fromFactors !== undefined && capabilities.probabilistic;

const refuse = (message: string) => new LatentError('BAD_INPUT', message);

/** Refuses edits that `model` cannot take. */
export function checkEdits(
  model: TopicModel,
  { merge = [], split = [], drop = [], reduceTo }: CheckedEdits,
): void {
  const { plugin, topicCount } = model;
  if (!isEditable(plugin)) {
    const message = `The topics of ${plugin.name} cannot be edited. Fit again with another number of topics, or with a plugin such as lda.`;
    throw new LatentError('NOT_APPLICABLE', message);
  }
  const named = [...merge.flat(), ...split.map(({ topic }) => topic), ...drop];
  if (reduceTo !== undefined) {
    if (named.length > 0)
      throw refuse('reduceTo goes with no other edit. Make one edit, and then the other.');
    if (reduceTo >= topicCount)
      throw refuse(`reduceTo is ${reduceTo}: ask for fewer than the model's ${topicCount} topics.`);
    return;
  }
  if (named.length === 0) throw refuse('There is nothing to edit. Give merge, split, drop or reduceTo.');
  const seen = new Set<number>();
  for (const topic of named) {
    model.checkTopic(topic);
    if (seen.has(topic))
      throw refuse(`Topic ${topic} is named twice. Make one edit of it, and then the other.`);
    seen.add(topic);
  }
  if (drop.length === topicCount) throw refuse('drop names every topic. Leave at least one.');
  const count = topicCount - named.length + merge.length + split.reduce((total, { into }) => total + into, 0);
  if (count > MAX_TOPICS)
    throw refuse(`The edit gives ${count} topics, and the limit is ${MAX_TOPICS}. Split fewer.`);
}

/** What becomes of each topic that is not dropped. A merged topic takes the place of its first member. */
export async function changesOf(model: TopicModel, edits: CheckedEdits): Promise<Change[]> {
  const { split = [], drop = [], reduceTo } = edits;
  const groups = reduceTo === undefined ? (edits.merge ?? []) : await branches(model, reduceTo);
  const changes = [
    ...groups.map((topics) => ({ topics: topics.toSorted((a, b) => a - b), into: 1 })),
    ...split.map(({ topic, into }) => ({ topics: [topic], into })),
  ];
  const touched = new Set([...changes.flatMap(({ topics }) => topics), ...drop]);
  for (let topic = 0; topic < model.topicCount; topic++)
    if (!touched.has(topic)) changes.push({ topics: [topic], into: 1 });
  return changes.sort((a, b) => a.topics[0] - b.topics[0]);
}

/** The topics under each of the `count` clusters that the hierarchy has before its last merges. */
async function branches(model: TopicModel, count: number): Promise<(readonly number[])[]> {
  const hierarchy = await (await TopicAnalytics.of(model)).hierarchy();
  const clusters = hierarchy.slice(0, 2 * model.topicCount - count);
  const merged = new Set(clusters.flatMap(({ children }) => children));
  return clusters.filter((_, cluster) => !merged.has(cluster)).map(({ topics }) => topics);
}
