import { Float, Int } from 'type-graphql';
import type { Effect as FoundEffect } from '../analytics/effects/effects.js';
import type { EmergingTopic as FoundTopic } from '../analytics/emerging.js';
import { documentGroup } from './analytics-types.js';
import { ScoredTerm, Topic, type WithTopic } from './model-types.js';
import { orNull, resultType } from './result-type.js';
import type * as examples from '../analytics/examples.js';
import type * as groups from '../analytics/group-terms.js';

const UNTESTABLE = 'Null if the estimate hangs on a single document or cluster.';

export const Effect = resultType<WithTopic<FoundEffect>>(
  'Effect',
  "How a topic's share of documents changes with a field, others held equal.",
  {
    topic: [Topic, 'The topic.'],
    level: [orNull(String), 'The value that is compared with the reference. Null for a slope.'],
    reference: [
      orNull(String),
      'What it is compared with. Null for a slope, and where a level is compared with its absence.',
    ],
    estimate: [
      Float,
      'The difference in share, or its change per unit or year. 0.01 is one percentage point.',
    ],
    standardError: [orNull(Float), `The robust error HC2, or with clusters CR2. ${UNTESTABLE}`],
    degreesOfFreedom: [orNull(Float), "Of the test's t distribution. Under about 4, the data say little."],
    low: [orNull(Float), 'The lower end of a 95% interval, which takes the topics as given.'],
    high: [orNull(Float), 'Its upper end.'],
    pValue: [orNull(Float), 'Two-sided, for this test alone.'],
    adjustedPValue: [
      orNull(Float),
      "Allows for testing every topic and level, by Benjamini and Hochberg's method.",
    ],
    documentCount: [Int, 'The documents that count: those with topics and a value of every field.'],
    missingCount: [Int, 'The documents with topics that were left out for a missing value.'],
    clusterCount: [orNull(Int), 'How many clusters. Null if documents were taken as independent.'],
  },
);

export const GroupTerms = resultType<groups.GroupTerms>(
  'GroupTerms',
  'How a group of documents speaks of a topic. It counts those that are about the topic.',
  {
    ...documentGroup,
    terms: [
      [ScoredTerm],
      'What it says more than the other groups do. A score is a z-score: under 2, it may be chance.',
    ],
  },
);

export type EmergingTopic = FoundTopic & { corpusId: string };
export const EmergingTopic = resultType<EmergingTopic>(
  'EmergingTopic',
  "A subject of the documents added since a fit, which none of the model's topics covers.",
  { documentCount: [Int, 'How many of the added documents are about it.'] },
);

export const Passage = resultType<examples.Passage>('Passage', "A part of a document's text.", {
  text: [String, 'The passage, as it is written.'],
  start: [Int, "Where it starts in the document's text, in UTF-16 units."],
  end: [Int, 'Where it ends.'],
});
