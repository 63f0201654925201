/** Brings a model up to date: a short warm start on all the documents, with a seeded topic for each new subject. */
import type { RefitChanges } from '../model/refit.js';
import { refit, type LibraryOptions } from '../model/fit.js';
import type { TopicModel } from '../model/topic-model.js';
import { asDocument, listSource, type AnalyzedDocument } from './collection.js';
import { findEmerging, type EmergingTopic } from './emerging.js';

/** On 20 Newsgroups, more seed words brought common words into the new topic, and more iterations changed little. */
const SEED_WORDS = 10;
const ITERATIONS = 20;

export const extensionBy = (subjects: readonly EmergingTopic[]) =>
  ({
    warmStart: true,
    seedTopics: subjects.map(({ terms }) => ({ words: terms.slice(0, SEED_WORDS).map(({ term }) => term) })),
    stopping: { rule: 'FIXED', maxIterations: ITERATIONS },
  }) satisfies RefitChanges;

/** A model of the `older` documents and the `newer`, with the topics and labels of `model`, and then any new ones. */
export async function extendModel(
  model: TopicModel,
  older: readonly AnalyzedDocument[],
  newer: readonly AnalyzedDocument[],
  options: Omit<LibraryOptions, 'warmStart'> = {},
): Promise<TopicModel> {
  const documents = [...older, ...newer];
  const subjects = await findEmerging(model, listSource(documents.map(asDocument)), older.length);
  return refit(model, documents, extensionBy(subjects), options);
}
