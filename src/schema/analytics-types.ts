import { GraphQLDateTime } from 'graphql-scalars';
import { Float, ID, Int } from 'type-graphql';
import type { Comparison } from '../analytics/comparison.js';
import type { Group } from '../analytics/groups.js';
import type { RankedTerm } from '../analytics/term-ranking.js';
import type { TopicCluster as Cluster } from '../analytics/topic-analytics.js';
import { Model } from '../entities/model.js';
import type { LoadedModel } from '../services/models/stored-model.js';
import { Topic, weightedTerm, type WithTopic } from './model-types.js';
import { orNull, resultType, type ResultFields } from './result-type.js';
import type * as layout from '../analytics/layout.js';
import type * as documents from '../analytics/document-analytics.js';
import type * as tokens from '../model/token-topics.js';

export const TopicTerm = resultType<RankedTerm>('TopicTerm', "A term in a topic's ranking.", {
  ...weightedTerm,
  score: [Float, 'What it was ranked by. Higher is better.'],
  share: [Float, "Its share of the topic: p(w|z), or for LSA its loading's square."],
  overallShare: [Float, 'Its share of all topics together, p(w).'],
});

export const RelatedTopic = resultType<{ topic: Topic; similarity: number }>(
  'RelatedTopic',
  'A topic and how like another it is.',
  {
    topic: [Topic, 'The topic.'],
    similarity: [Float, 'Higher is more alike, and 1 is the most.'],
  },
);

const point: ResultFields<layout.Point> = {
  x: [Float, 'From −1 to 1.'],
  y: [Float, 'From −1 to 1, on the scale of x.'],
};

export const Point = resultType<layout.Point>(
  'Point',
  'A place on a map. Only nearness has a meaning; the axes have none.',
  point,
);

export type DocumentPoint = WithTopic<documents.DocumentPoint> & { documentId: string };
export const DocumentPoint = resultType<DocumentPoint>('DocumentPoint', "A document's place on a map.", {
  ...point,
  documentId: [ID, "The document's id, for `node`. It costs less than `document`."],
  topic: [Topic, 'The topic with the largest share of the document.'],
  share: [Float, "That topic's share."],
});

export type TopicCluster = Cluster & { of: LoadedModel };
export const TopicCluster = resultType<TopicCluster>('TopicCluster', 'A node in the tree of topics.', {
  index: [Int, "Its place in the list. For a single topic it is that topic's index."],
  parent: [orNull(Int), 'The index of the node above it. Null for the root.'],
  children: [[Int], 'The indexes of the two nodes below it. Empty for a topic.'],
  topics: [[Int], 'The indexes of its topics, in the order that draws the tree with no crossing.'],
  distance: [Float, 'How far apart its children are, which is its height in a dendrogram.'],
  share: [Float, "The sum of its topics' shares of the words."],
  label: [String, "A topic's label, or three terms that its topics have at heart."],
});

type Match = WithTopic<Omit<Comparison['matches'][number], 'other'>> & { other: Topic };
const TopicMatch = resultType<Match>('TopicMatch', 'A topic and its partner in another model.', {
  topic: [Topic, 'The topic of this model.'],
  other: [Topic, 'The topic of the other model.'],
  similarity: [Float, 'The cosine between their term weights, without its sign: from 0 to 1.'],
  sharedTerms: [[String], 'The terms that are among the ten leading ones of both.'],
});

export type ModelComparison = Pick<Comparison, 'similarity'> & { other: Model; matches: Match[] } & Record<
    'unmatched' | 'otherUnmatched',
    Topic[]
  >;
export const ModelComparison = resultType<ModelComparison>(
  'ModelComparison',
  'The topics of two models, paired one to one with the largest total similarity.',
  {
    other: [Model, 'The other model.'],
    similarity: [Float, 'The mean similarity of the pairs.'],
    matches: [[TopicMatch], "The pairs, in the order of this model's topics."],
    unmatched: [[Topic], "This model's topics that are left over, if it has more."],
    otherUnmatched: [[Topic], "The other model's topics that are left over, if it has more."],
  },
);

const INTERVAL = 'its 95% interval, which takes the documents as independent and the topics as given.';

export const documentGroup: ResultFields<Group & { documents: number }> = {
  group: [String, 'The tag, the value of the field, or the name of the period.'],
  start: [orNull(GraphQLDateTime), 'When the period begins. Null for other groups.'],
  end: [
    orNull(GraphQLDateTime),
    'When it ends. If the next in the list starts later, the time between has no documents, and so no shares.',
  ],
  documents: [Int, 'How many of its documents have topics.', 'documentCount'],
};

export type Prevalence = Group & documents.Prevalence & { of: LoadedModel };
export const Prevalence = resultType<Prevalence>(
  'Prevalence',
  'How much of each topic a group of documents holds.',
  {
    ...documentGroup,
    shares: [[Float], 'The mean share of each topic in its documents, by index. They sum to 1.'],
    lows: [[Float], `For each share, the lower end of ${INTERVAL}`],
    highs: [[Float], 'The upper ends.'],
    leading: [[Int], 'How many of its documents each topic leads.', 'leadingDocumentCounts'],
  },
);

export type TopicPrevalence = Group & Record<'documents' | 'share' | 'low' | 'high' | 'leading', number>;
export const TopicPrevalence = resultType<TopicPrevalence>(
  'TopicPrevalence',
  'How much of one topic a group of documents holds.',
  {
    ...documentGroup,
    share: [Float, "The topic's mean share in its documents."],
    low: [Float, `The lower end of ${INTERVAL}`],
    high: [Float, 'Its upper end.'],
    leading: [Int, 'How many of its documents the topic leads.', 'leadingDocumentCount'],
  },
);

export type TopicShare = WithTopic<Record<'share' | 'low' | 'high', number>>;
export const TopicShare = resultType<TopicShare>(
  'TopicShare',
  'A topic and its mean share in some documents.',
  {
    topic: [Topic, 'The topic.'],
    share: [Float, 'From 0 to 1.'],
    low: [Float, `The lower end of ${INTERVAL}`],
    high: [Float, 'Its upper end.'],
  },
);

export type TopicToken = WithTopic<tokens.TopicToken, Topic | null>;
export const TopicToken = resultType<TopicToken>(
  'TopicToken',
  'A token of a text, and the topic that it speaks for there.',
  {
    text: [String, 'The token as it was written.'],
    start: [Int, 'Where it starts in the text, in UTF-16 units.'],
    end: [Int, 'Where it ends.'],
    term: [
      orNull(String),
      'The term that it counts as. Null if the pipeline drops it or the model does not know it.',
    ],
    topic: [orNull(Topic), 'Its likeliest topic in this text.'],
    probability: [orNull(Float), "p(z|d,w), or for LSA that topic's part of what speaks for the term."],
  },
);
