import { GraphQLDateTime } from 'graphql-scalars';
import { Field, Float, ID, Int, ObjectType } from 'type-graphql';
import { Model } from '../entities/model.js';
import type { Comparison } from '../analytics/comparison.js';
import type { TopicCluster as Cluster } from '../analytics/topic-analytics.js';
import { Topic, WeightedTerm, type LoadedModel } from './model-types.js';

@ObjectType({ description: "A term in a topic's ranking.", simpleResolvers: true })
export class TopicTerm extends WeightedTerm {
  @Field(() => Float, { description: 'What it was ranked by. Higher is better.' })
  score!: number;

  @Field(() => Float, { description: "Its share of the topic: p(w|z), or for LSA its loading's square." })
  share!: number;

  @Field(() => Float, { description: 'Its share of all topics together, p(w).' })
  overallShare!: number;
}

@ObjectType({ description: 'A topic and how like another it is.' })
export class RelatedTopic {
  @Field(() => Topic, { description: 'The topic.' })
  topic!: Topic;

  @Field(() => Float, { description: 'Higher is more alike, and 1 is the most.' })
  similarity!: number;
}

@ObjectType({
  description: 'A place on a map. Only nearness has a meaning; the axes have none.',
  simpleResolvers: true,
})
export class Point {
  @Field(() => Float, { description: 'From −1 to 1.' })
  x!: number;

  @Field(() => Float, { description: 'From −1 to 1, on the scale of x.' })
  y!: number;
}

@ObjectType({ description: "A document's place on a map.", simpleResolvers: true })
export class DocumentPoint extends Point {
  @Field(() => ID, { description: "The document's id, for `node`. It costs less than `document`." })
  documentId!: string;

  @Field(() => Topic, { description: 'The topic with the largest share of the document.' })
  topic!: Topic;

  @Field(() => Float, { description: "That topic's share." })
  share!: number;

  position!: number;
}

@ObjectType({ description: 'A node in the tree of topics.' })
export class TopicCluster {
  @Field(() => Int, { description: "Its place in the list. For a single topic it is that topic's index." })
  readonly index!: number;

  @Field(() => Int, { nullable: true, description: 'The index of the node above it. Null for the root.' })
  readonly parent!: number | null;

  @Field(() => [Int], { description: 'The indexes of the two nodes below it. Empty for a topic.' })
  readonly children!: number[];

  @Field(() => [Int], {
    description: 'The indexes of its topics, in the order that draws the tree with no crossing.',
  })
  readonly topics!: number[];

  @Field(() => Float, { description: 'How far apart its children are, which is its height in a dendrogram.' })
  readonly distance!: number;

  @Field(() => Float, { description: "The sum of its topics' shares of the words." })
  readonly share!: number;

  @Field(() => String, { description: "A topic's label, or three terms that its topics have at heart." })
  readonly label!: string;

  constructor(
    readonly of: LoadedModel,
    cluster: Cluster,
  ) {
    Object.assign(
      this,
      cluster,
      cluster.children.length === 0 && { label: new Topic(of, cluster.index).label },
    );
  }
}

@ObjectType({ description: 'A topic and its partner in another model.' })
class TopicMatch {
  @Field(() => Topic, { description: 'The topic of this model.' })
  topic!: Topic;

  @Field(() => Topic, { description: 'The topic of the other model.' })
  other!: Topic;

  @Field(() => Float, {
    description: 'The cosine between their term weights, without its sign: from 0 to 1.',
  })
  similarity!: number;

  @Field(() => [String], { description: 'The terms that are among the ten leading ones of both.' })
  sharedTerms!: string[];
}

@ObjectType({ description: 'The topics of two models, paired one to one with the largest total similarity.' })
export class ModelComparison {
  @Field(() => Model, { description: 'The other model.' })
  readonly other: Model;

  @Field(() => Float, { description: 'The mean similarity of the pairs.' })
  readonly similarity: number;

  @Field(() => [TopicMatch], { description: "The pairs, in the order of this model's topics." })
  readonly matches: TopicMatch[];

  @Field(() => [Topic], { description: "This model's topics that are left over, if it has more." })
  readonly unmatched: Topic[];

  @Field(() => [Topic], { description: "The other model's topics that are left over, if it has more." })
  readonly otherUnmatched: Topic[];

  constructor([ours, theirs]: LoadedModel[], { similarity, matches, unmatched, otherUnmatched }: Comparison) {
    this.other = theirs.model;
    this.similarity = similarity;
    this.matches = matches.map((match) => ({
      ...match,
      topic: new Topic(ours, match.topic),
      other: new Topic(theirs, match.other),
    }));
    this.unmatched = unmatched.map((index) => new Topic(ours, index));
    this.otherUnmatched = otherUnmatched.map((index) => new Topic(theirs, index));
  }
}

const INTERVAL = 'its 95% interval, which takes the documents as independent and the topics as given.';

@ObjectType()
export abstract class DocumentGroup {
  @Field(() => String, { description: 'The tag, the value of the field, or the name of the period.' })
  group!: string;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'When the period begins. Null for other groups.',
  })
  start?: Date;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description:
      'When it ends. If the next in the list starts later, the time between has no documents, and so no shares.',
  })
  end?: Date;

  @Field(() => Int, { name: 'documentCount', description: 'How many of its documents have topics.' })
  documents!: number;
}

@ObjectType({ description: 'How much of each topic a group of documents holds.' })
export class Prevalence extends DocumentGroup {
  @Field(() => [Float], {
    description: 'The mean share of each topic in its documents, by index. They sum to 1.',
  })
  shares!: Float64Array;

  @Field(() => [Float], { description: `For each share, the lower end of ${INTERVAL}` })
  lows!: Float64Array;

  @Field(() => [Float], { description: 'The upper ends.' })
  highs!: Float64Array;

  @Field(() => [Int], {
    name: 'leadingDocumentCounts',
    description: 'How many of its documents each topic leads.',
  })
  leading!: Int32Array;

  of!: LoadedModel;
}

@ObjectType({ description: 'How much of one topic a group of documents holds.' })
export class TopicPrevalence extends DocumentGroup {
  @Field(() => Float, { description: "The topic's mean share in its documents." })
  share!: number;

  @Field(() => Float, { description: `The lower end of ${INTERVAL}` })
  low!: number;

  @Field(() => Float, { description: 'Its upper end.' })
  high!: number;

  @Field(() => Int, {
    name: 'leadingDocumentCount',
    description: 'How many of its documents the topic leads.',
  })
  leading!: number;
}

@ObjectType({ description: 'A topic and its mean share in some documents.' })
export class TopicShare {
  @Field(() => Topic, { description: 'The topic.' })
  topic!: Topic;

  @Field(() => Float, { description: 'From 0 to 1.' })
  share!: number;

  @Field(() => Float, { description: `The lower end of ${INTERVAL}` })
  low!: number;

  @Field(() => Float, { description: 'Its upper end.' })
  high!: number;
}

@ObjectType({ description: 'A token of a text, and the topic that it speaks for there.' })
export class TopicToken {
  @Field(() => String, { description: 'The token as it was written.' })
  text!: string;

  @Field(() => Int, { description: 'Where it starts in the text, in UTF-16 units.' })
  start!: number;

  @Field(() => Int, { description: 'Where it ends.' })
  end!: number;

  @Field(() => String, {
    nullable: true,
    description: 'The term that it counts as. Null if the pipeline drops it or the model does not know it.',
  })
  term!: string | null;

  @Field(() => Topic, { nullable: true, description: 'Its likeliest topic in this text.' })
  topic!: Topic | null;

  @Field(() => Float, {
    nullable: true,
    description: "p(z|d,w), or for LSA that topic's part of what speaks for the term.",
  })
  probability!: number | null;
}
