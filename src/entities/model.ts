import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { FitSettings } from '../model/fit.js';
import type { FitReport } from '../model/topic-model.js';
import { Job } from './job.js';
import { Node } from './node.js';

export interface ModelSettings extends FitSettings {
  /** The older model that the fit starts from. */
  readonly warmStart?: { readonly id: string; readonly attempt: number };
}

export interface ModelResult {
  readonly topicCount: number;
  readonly report: FitReport;
}

@ChildEntity('model')
@ObjectType({ implements: [Job, Node], description: "One plugin's fit on one revision of a corpus." })
export class Model extends Job<ModelSettings, ModelResult> {
  declare corpusId: string;

  @Field(() => String, { description: 'What the model is addressed by. A refit takes it over on success.' })
  override name!: string;

  @Field(() => Int, { description: 'The revision of the corpus that it was fitted on.' })
  override revision!: number;

  @Field(() => String, { description: 'The name of its plugin.' })
  get plugin(): string {
    return this.settings.plugin;
  }

  @Field(() => Int, { nullable: true, description: 'How many topics. Null until it has been chosen.' })
  get topicCount(): number | undefined {
    return this.result?.topicCount ?? this.settings.options.topics;
  }
}
