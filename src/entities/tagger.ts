import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { TaggerSettings } from '../tagging/options.js';
import { Job } from './job.js';
import { Node } from './node.js';

export type TaggerReport = Record<'documents' | 'validationDocuments' | 'tags' | 'terms' | 'topics', number>;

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
}
