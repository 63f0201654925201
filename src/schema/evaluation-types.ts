import { Field, Float, Int, ObjectType } from 'type-graphql';
import { z } from 'zod';
import { Input } from './option-types.js';

@ObjectType({ description: 'One figure of an evaluation.' })
export class EvaluationScore {
  @Field(() => String, { description: 'What was measured.' })
  metric!: string;

  @Field(() => Float, {
    nullable: true,
    description: 'Null where the metric does not apply. The note says why.',
  })
  value!: number | null;

  @Field(() => String, { nullable: true, description: 'Why there is no value, or what it was measured on.' })
  note?: string;

  @Field(() => Int, { nullable: true, description: 'The index of the topic that it is about, if only one.' })
  topic?: number;

  @Field(() => String, {
    nullable: true,
    description: 'The method or baseline that it is about, where several are compared.',
  })
  method?: string;

  @Field(() => String, { nullable: true, description: 'The part of the data that it is about, if only one.' })
  group?: string;
}

const perTopic = z.boolean().default(false).describe('Also the scores of single topics, after their mean.');

export const PerTopic = (): ParameterDecorator => Input('perTopic', perTopic);

export const OfMetric = (): ParameterDecorator =>
  Input('metric', z.string().optional().describe('Only the scores of this metric.'));

export const OfKind = (): ParameterDecorator =>
  Input('kind', z.string().optional().describe('Only evaluations of this kind.'));
