import { Field, Float, ID, Int, ObjectType } from 'type-graphql';
import { stoppingRule, stopReason } from '../plugins/stopping.js';
import { optionType } from './option-types.js';

@ObjectType({
  description: 'One iteration of a fit. A field is null where it does not apply.',
  simpleResolvers: true,
})
export class TraceStep {
  @Field(() => Int, { description: 'Its number, from 1.' })
  iteration!: number;

  @Field(() => Float, { nullable: true, description: 'The log-likelihood after it.' })
  logLikelihood!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The change in log-likelihood. The first iteration has none.',
  })
  improvement!: number | null;

  @Field(() => Int, {
    nullable: true,
    description: 'CN: how many improvements in a row have been below the mean.',
  })
  cost!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'MAN: how high the cost may go before COST_PERFORMANCE stops.',
  })
  allowance!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'For LSA, the largest relative residual of the values still converging.',
  })
  residual!: number | null;

  @Field(() => Float, { description: 'Milliseconds since the plugin started.' })
  elapsedMs!: number;
}

@ObjectType({ description: 'Where a rule would have stopped a fit.' })
export class RuleStop {
  @Field(() => optionType(stoppingRule), { description: 'The rule.' })
  rule!: string;

  @Field(() => Int, { description: 'The first iteration at which it held.' })
  iteration!: number;
}

@ObjectType({ description: 'How a fit went, iteration by iteration.' })
export class Trace {
  @Field(() => ID, { description: "A key for a client's cache." })
  id!: string;

  @Field(() => [TraceStep], { description: 'The iterations so far.' })
  steps!: TraceStep[];

  @Field(() => optionType(stopReason), {
    nullable: true,
    description: 'Why it ended. Null unless it has succeeded.',
  })
  stoppedBy?: string;

  @Field(() => [RuleStop], { description: 'The other rules that would have stopped it sooner.' })
  earlierStops!: RuleStop[];
}
