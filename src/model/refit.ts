/** A new fit that says only how it differs from an older one, and keeps the names of the topics that it finds again. */
import { z } from 'zod';
import { quote } from '../errors.js';
import { parseOptions } from '../options.js';
import { MAX_TOPICS } from '../plugins/registry.js';
import type { Labels } from './labels.js';
import { matchTopics, MAX_PAIRED_TOPICS } from './matching.js';
import type { Remark } from './report.js';
import { fitInput, given, inheritedPipeline, settingsAsInput, type FitInput } from './settings.js';
import type { TopicModel } from './topic-model.js';

/**
 * Two topics are the same if their terms have this cosine. Between two seeds on the State of the Union
 * addresses, pairs that shared only the corpus's commonest words had up to 0.55.
 */
const LEAST_SIMILARITY = 0.6;

export const refitChanges = z.strictObject({
  ...fitInput.omit({ version: true }).shape,
  algorithm: fitInput.shape.algorithm.optional(),
  topics: z
    .int()
    .min(1)
    .max(MAX_TOPICS)
    .optional()
    .describe("How many topics. By default the older model's."),
  seed: z.int32().optional().describe("The random seed. By default the older model's."),
  addStopWords: z.array(z.string()).optional().describe("Stop words to add to the older model's."),
  warmStart: z
    .boolean()
    .optional()
    .describe(
      "Start from the older model's topics, and keep their numbers. `seedTopics` are then added to them.",
    ),
});

export type RefitChanges = z.input<typeof refitChanges>;

/** The input of the fit that made `older`, with `changes`. What was left to the corpus is left to it again. */
export function refitInput(older: TopicModel, changes: RefitChanges): FitInput {
  const {
    algorithm,
    topics,
    seed,
    addStopWords = [],
    warmStart,
    ...rest
  } = parseOptions(refitChanges, changes, 'input');
  const { version, seedTopics, ...input } = settingsAsInput(older.asked);
  // The older seeds are in a warm start's topics already, and an edit has renumbered theirs.
  const keepsSeeds = !warmStart && !older.data.edited;
  const count = warmStart ? undefined : older.topicCount;
  const algorithms = Object.entries(
    algorithm ?? { [older.plugin.name]: { ...older.asked.options, topics: undefined } },
  );
  const pipeline = inheritedPipeline(older.asked, algorithms[0]?.[0], rest.pipeline);
  return {
    ...input,
    ...(keepsSeeds && { seedTopics }),
    ...given(rest),
    algorithm: Object.fromEntries(
      algorithms.map(([name, options]) => [
        name,
        { topics: count, ...given(options), ...given({ topics, seed }) },
      ]),
    ),
    pipeline: { ...pipeline, stopWords: [...new Set([...(pipeline.stopWords ?? []), ...addStopWords])] },
  };
}

/** The labels of `model`, and each of an older model's on the topic that matches its own, if that has none yet. */
export async function carryLabels(
  older: TopicModel,
  model: TopicModel,
  signal?: AbortSignal,
): Promise<Labels> {
  const labels = { ...model.data.labels };
  const present = new Set(Object.values(labels));
  const waiting = new Map(Object.entries(older.data.labels ?? {}).filter(([, label]) => !present.has(label)));
  if (waiting.size === 0 || Math.max(older.topicCount, model.topicCount) > MAX_PAIRED_TOPICS) return labels;
  for (const { topic, other, similarity } of await matchTopics(older, model, signal)) {
    const label = waiting.get(String(topic));
    if (label && similarity >= LEAST_SIMILARITY) labels[other] ??= label;
  }
  return labels;
}

/** A warning on those of the `older` labels that a new model's `labels` lack. */
export function labelsNotCarried(older: readonly string[], labels: Labels): Remark[] {
  const present = new Set(Object.values(labels));
  const lost = older.filter((label) => !present.has(label));
  const message = `These names found no matching topic, and stay with the older model: ${lost.map(quote).join(', ')}.`;
  return lost.length > 0 ? [{ code: 'LABELS_NOT_CARRIED', message }] : [];
}
