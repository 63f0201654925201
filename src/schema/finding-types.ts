import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { Effect as FoundEffect } from '../analytics/effects/effects.js';
import type { EmergingTopic as FoundTopic } from '../analytics/emerging.js';
import { DocumentGroup } from './analytics-types.js';
import { ScoredTerm, Topic, type LoadedModel } from './model-types.js';

const UNTESTABLE = 'Null if the estimate hangs on a single document or cluster.';

@ObjectType({
  description: "How a topic's share of documents changes with a field, others held equal.",
  simpleResolvers: true,
})
export class Effect {
  @Field(() => Topic, { description: 'The topic.' })
  readonly topic: Topic;

  @Field(() => String, {
    nullable: true,
    description: 'The value that is compared with the reference. Null for a slope.',
  })
  readonly level!: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'What it is compared with. Null for a slope, and where a level is compared with its absence.',
  })
  readonly reference!: string | null;

  @Field(() => Float, {
    description: 'The difference in share, or its change per unit or year. 0.01 is one percentage point.',
  })
  readonly estimate!: number;

  @Field(() => Float, {
    nullable: true,
    description: `The robust error HC2, or with clusters CR2. ${UNTESTABLE}`,
  })
  readonly standardError!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "Of the test's t distribution. Under about 4, the data say little.",
  })
  readonly degreesOfFreedom!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The lower end of a 95% interval, which takes the topics as given.',
  })
  readonly low!: number | null;

  @Field(() => Float, { nullable: true, description: 'Its upper end.' })
  readonly high!: number | null;

  @Field(() => Float, { nullable: true, description: 'Two-sided, for this test alone.' })
  readonly pValue!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: "Allows for testing every topic and level, by Benjamini and Hochberg's method.",
  })
  readonly adjustedPValue!: number | null;

  @Field(() => Int, {
    description: 'The documents that count: those with topics and a value of every field.',
  })
  readonly documentCount!: number;

  @Field(() => Int, { description: 'The documents with topics that were left out for a missing value.' })
  readonly missingCount!: number;

  @Field(() => Int, {
    nullable: true,
    description: 'How many clusters. Null if documents were taken as independent.',
  })
  readonly clusterCount!: number | null;

  constructor(of: LoadedModel, { topic, ...effect }: FoundEffect) {
    Object.assign(this, effect);
    this.topic = new Topic(of, topic);
  }
}

@ObjectType({
  description: 'How a group of documents speaks of a topic. It counts those that are about the topic.',
})
export class GroupTerms extends DocumentGroup {
  @Field(() => [ScoredTerm], {
    description:
      'What it says more than the other groups do. A score is a z-score: under 2, it may be chance.',
  })
  terms!: ScoredTerm[];
}

@ObjectType({
  description: "A subject of the documents added since a fit, which none of the model's topics covers.",
})
export class EmergingTopic {
  @Field(() => Int, { description: 'How many of the added documents are about it.' })
  documentCount!: number;

  found!: FoundTopic;
  corpusId!: string;
}

@ObjectType({ description: "A part of a document's text.", simpleResolvers: true })
export class Passage {
  @Field(() => String, { description: 'The passage, as it is written.' })
  text!: string;

  @Field(() => Int, { description: "Where it starts in the document's text, in UTF-16 units." })
  start!: number;

  @Field(() => Int, { description: 'Where it ends.' })
  end!: number;
}
