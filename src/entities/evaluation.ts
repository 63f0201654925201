import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { EvaluationScore } from '../evaluation/metrics.js';
import { Job } from './job.js';
import { Node } from './node.js';

/** The kind of an experiment's runs. Such an evaluation first fits its model, which then belongs to it. */
export const RUN = 'EXPERIMENT_RUN';

/** Its parent is the thing evaluated, and `settings.kind` names the kind of job that does the work. */
@ChildEntity('evaluation')
@ObjectType({
  implements: [Job, Node],
  description: 'Scores of a model, tagger or annotator, with the settings that produced them.',
})
export class Evaluation<Options = unknown> extends Job<
  { readonly kind: string; readonly options: Options },
  { readonly scores: readonly EvaluationScore[] }
> {
  @Field(() => Int, { nullable: true, description: 'The revision of the corpus that it read.' })
  override revision!: number | null;

  @Field(() => String, {
    name: 'kind',
    description: 'What it measures, such as TOPICS for the `evaluate` mutation.',
  })
  get evaluator(): string {
    return this.settings.kind;
  }
}
