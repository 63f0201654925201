import { GraphQLJSON } from 'graphql-scalars';
import { Field, Float, Int, ObjectType } from 'type-graphql';
import { Evaluation } from '../entities/evaluation.js';
import { stoppingRule } from '../plugins/stopping.js';
import { optionType } from './option-types.js';

@ObjectType({ description: 'One metric over the seeds of a candidate.' })
class ScoreSpread {
  @Field(() => String, { description: 'What was measured.' })
  metric!: string;

  @Field(() => String, { nullable: true, description: 'COUNTS or TF_IDF, for a baseline.' })
  method?: string;

  @Field(() => Float, { description: 'The mean over the runs.' })
  mean!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'The sample standard deviation. Null for a single run.',
  })
  deviation!: number | null;

  @Field(() => Float, { description: 'The lowest value.' })
  min!: number;

  @Field(() => Float, { description: 'The highest value.' })
  max!: number;

  @Field(() => Int, { description: 'How many runs have a value.' })
  count!: number;
}

@ObjectType({ description: 'The runs of an experiment that differ only in their seeds.' })
export class Candidate {
  @Field(() => Int, {
    nullable: true,
    description: 'From 1. Null while no run has a value for the criterion.',
  })
  rank!: number | null;

  @Field(() => Float, { nullable: true, description: 'The mean of the criterion, which it is ranked by.' })
  value!: number | null;

  @Field(() => String, { description: 'The name of the plugin.' })
  plugin!: string;

  @Field(() => Int, { nullable: true, description: 'How many topics. Null where each fit chose for itself.' })
  topicCount?: number;

  @Field(() => String, { description: "The pipeline's SMART letters." })
  weighting!: string;

  @Field(() => Int, { nullable: true, description: 'How many documents. Null for the whole corpus.' })
  sampleSize?: number;

  @Field(() => GraphQLJSON, { description: "The plugin's options, but for the seed." })
  options!: object;

  @Field(() => GraphQLJSON, { description: 'The pipeline, with all defaults settled.' })
  pipeline!: object;

  @Field(() => [ScoreSpread], { description: 'Each metric that has a value.' })
  scores!: ScoreSpread[];

  @Field(() => [Evaluation], { description: 'One for each seed, best first.' })
  runs!: Evaluation[];
}

@ObjectType({ description: 'One way to stop a fit, as the mean over the fits of a study.' })
export class StoppingResult {
  @Field(() => optionType(stoppingRule), { description: 'The rule. THRESHOLD defines the optimum.' })
  rule!: string;

  @Field(() => Float, { description: 'The iteration at which it stops.' })
  iterations!: number;

  @Field(() => Float, {
    description: 'PR: the share that it reaches of the gain in likelihood up to the optimum.',
  })
  performanceRate!: number;

  @Field(() => Float, { description: 'CR: its iterations, as a share of those to the optimum.' })
  costRate!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'CPR: ΔPR / ΔCR against the first result. Null for a way that costs no more than that.',
  })
  costPerformanceRatio!: number | null;
}
