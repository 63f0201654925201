import { Float, Int } from 'type-graphql';
import { z } from 'zod';
import { Input } from './option-types.js';
import { orNull, resultType } from './result-type.js';
import type * as metrics from '../evaluation/metrics.js';

export const EvaluationScore = resultType<metrics.EvaluationScore>(
  'EvaluationScore',
  'One figure of an evaluation.',
  {
    metric: [String, 'What was measured.'],
    value: [orNull(Float), 'Null where the metric does not apply. The note says why.'],
    note: [orNull(String), 'Why there is no value, or what it was measured on.'],
    topic: [orNull(Int), 'The index of the topic that it is about, if only one.'],
    method: [orNull(String), 'The method or baseline that it is about, where several are compared.'],
    group: [orNull(String), 'The part of the data that it is about, if only one.'],
  },
);

const perTopic = z.boolean().default(false).describe('Also the scores of single topics, after their mean.');

export const PerTopic = (): ParameterDecorator => Input('perTopic', perTopic);

export const OfMetric = (): ParameterDecorator =>
  Input('metric', z.string().optional().describe('Only the scores of this metric.'));

export const OfKind = (): ParameterDecorator =>
  Input('kind', z.string().optional().describe('Only evaluations of this kind.'));
