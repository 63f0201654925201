import { GraphQLJSON } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { DataFormat } from '../linguistics/training/data.js';
import { Job } from './job.js';
import { Node } from './node.js';

export interface AnnotatorSettings {
  readonly algorithm: string;
  /** Null for rules, which can be large. Like labelled data, they wait in an artifact. */
  readonly options: object | null;
  readonly format?: DataFormat;
}

export interface AnnotatorResult {
  readonly exampleCount: number;
  readonly labels: readonly string[];
}

@ChildEntity('annotator')
@ObjectType({
  implements: [Job, Node],
  description:
    'A tagger, classifier or language model trained on your data, or saved rules. It belongs to no corpus.',
})
export class Annotator extends Job<AnnotatorSettings, AnnotatorResult> {
  @Field(() => String, { description: 'What it is addressed by. A later training takes it over on success.' })
  override name!: string;

  @Field(() => GraphQLJSON, { description: 'Its algorithm, its options and the format of its data.' })
  override settings!: AnnotatorSettings;

  @Field(() => String, { description: 'The field of `AnnotatorAlgorithmInput` that it was trained with.' })
  get algorithm(): string {
    return this.settings.algorithm;
  }

  @Field(() => Int, {
    nullable: true,
    description: 'How many examples it learned from. Null until it has succeeded.',
  })
  get exampleCount(): number | undefined {
    return this.result?.exampleCount;
  }

  @Field(() => [String], {
    name: 'labels',
    nullable: true,
    description: 'The tags, types or senses that it can give.',
  })
  get answers(): readonly string[] | undefined {
    return this.result?.labels;
  }
}
