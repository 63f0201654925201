import { Field, Float, ID, Int, ObjectType } from 'type-graphql';
import { remarkCode } from '../model/report.js';
import { optionType } from './option-types.js';

@ObjectType({ description: 'A warning or a note on a fit.' })
export class FitRemark {
  @Field(() => optionType(remarkCode), { description: 'What it is about.' })
  code!: string;

  @Field(() => String, { description: 'The same in plain words, with what to do.' })
  message!: string;

  @Field(() => Int, { nullable: true, description: 'The index of the topic, if it is about one.' })
  topic?: number;
}

@ObjectType({ description: 'What a fit saw.' })
export class FitReport {
  @Field(() => ID, { description: "A key for a client's cache." })
  id!: string;

  @Field(() => Int, { name: 'documentCount', description: 'The documents that it read.' })
  documents!: number;

  @Field(() => Int, {
    name: 'emptyDocumentCount',
    description: "Those with no term left. They have no topics, and are nobody's neighbours.",
  })
  emptyDocuments!: number;

  @Field(() => Int, {
    name: 'textCount',
    description: 'The texts that shaped the topics: the documents without copies, or their passages.',
  })
  texts!: number;

  @Field(() => Int, { name: 'termCount', description: 'The size of the vocabulary.' })
  terms!: number;

  @Field(() => Float, { name: 'tokenCount', description: 'The occurrences of those terms in those texts.' })
  tokens!: number;

  @Field(() => [FitRemark], { description: 'Reasons to distrust the model.' })
  warnings!: FitRemark[];

  @Field(() => [FitRemark], { description: 'What was chosen for you, or left out.' })
  notes!: FitRemark[];
}

@ObjectType({ description: 'Documents that have the same text, but for small changes.' })
export class CopyGroup {}

@ObjectType({ description: 'A sentence or line that many documents repeat before or after their own text.' })
export class Boilerplate {
  @Field(() => String, { description: 'It, as it was first written.' })
  text!: string;

  @Field(() => Int, { description: 'How many documents have it.' })
  documentCount!: number;
}
