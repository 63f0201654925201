import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { TopicEdits } from '../editing/edits.js';
import type { FitReport } from '../model/report.js';
import type { FitInput, FitSettings } from '../model/settings.js';
import { Job } from './job.js';
import { Node } from './node.js';

/** A model that has succeeded, as its artifacts are found. */
interface Older {
  readonly id: string;
  readonly attempt: number;
}

export interface ModelSettings extends FitSettings {
  /** The id of the model that this one descends from. */
  readonly parent?: string;
  /** The older model that the fit starts from. */
  readonly warmStart?: Older;
  /** A `DocumentFilter`, as JSON has it. */
  readonly filter?: object;
  /** What to do to the topics of the parent, in place of a fit. */
  readonly edits?: TopicEdits;
  /** The topic whose documents are fitted. */
  readonly ofTopic?: { readonly model: Older; readonly index: number };
}

export interface ModelResult {
  readonly topicCount: number;
  readonly report: FitReport;
  /** As the corpus settled them. The first release did not store them here. */
  readonly settings?: FitInput;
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
    return this.result?.topicCount ?? (this.settings.edits ? undefined : this.settings.options.topics);
  }
}
