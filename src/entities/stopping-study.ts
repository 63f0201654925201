import { GraphQLJSON } from 'graphql-scalars';
import { Field, Int, ObjectType } from 'type-graphql';
import { ChildEntity } from 'typeorm';
import type { StoppingFindings, StoppingStudyPlan } from '../evaluation/stopping-study.js';
import { Job } from './job.js';
import { Node } from './node.js';

@ChildEntity('stopping-study')
@ObjectType({
  implements: [Job, Node],
  description: 'What each stopping rule and some fixed iteration counts cost and reach, over many fits.',
})
export class StoppingStudy extends Job<StoppingStudyPlan, StoppingFindings> {
  @Field(() => GraphQLJSON, { description: 'Its fits and rules, with all defaults settled.' })
  override settings!: StoppingStudyPlan;

  @Field(() => Int, {
    nullable: true,
    description: 'How many fits the means are over. One that gains nothing is left out.',
  })
  get trials(): number | undefined {
    return this.result?.trials;
  }

  @Field(() => Int, {
    nullable: true,
    description: 'How many of them met the threshold within `maxIterations`.',
  })
  get converged(): number | undefined {
    return this.result?.converged;
  }
}
