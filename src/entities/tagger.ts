import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { TaggerSettings } from '../tagging/options.js';
import { Job } from './job.js';
import { Node } from './node.js';

@ObjectType({ description: 'What the fit of a tagger saw.' })
export class TaggerReport {
  @Field(() => Int, {
    name: 'documentCount',
    description: 'The documents that had tags. It skips the others.',
  })
  documents!: number;

  @Field(() => Int, {
    name: 'validationCount',
    description: 'How many of them trained the ranker. With none, scores are rough guesses.',
  })
  validationDocuments!: number;

  @Field(() => Int, { name: 'tagCount', description: 'Their distinct tags.' })
  tags!: number;

  @Field(() => Int, { name: 'termCount', description: 'The size of its vocabulary.' })
  terms!: number;

  @Field(() => Int, {
    name: 'topicCount',
    description: 'The topics of its model, which is fitted to one document per tag.',
  })
  topics!: number;
}

@ChildEntity('tagger')
@ObjectType({
  implements: [Job, Node],
  description: 'A topic model, a neighbour index and a ranker that together suggest tags.',
})
export class Tagger extends Job<TaggerSettings, TaggerReport> {
  declare corpusId: string;

  @Field(() => String, { description: 'What the tagger is addressed by. A refit takes it over on success.' })
  override name!: string;

  @Field(() => Int, { description: 'The revision of the corpus that it was fitted on.' })
  override revision!: number;

  @Field(() => TaggerReport, {
    nullable: true,
    description: 'What the fit saw. Null unless it has succeeded.',
  })
  get report(): TaggerReport | null {
    return this.result;
  }
}
