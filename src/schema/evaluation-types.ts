import { GraphQLJSON } from 'graphql-scalars';
import { Float, Int } from 'type-graphql';
import { Evaluation } from '../entities/evaluation.js';
import type * as metrics from '../evaluation/metrics.js';
import type { Spread } from '../evaluation/leaderboard.js';
import { stoppingRule } from '../plugins/stopping.js';
import type { standingsOf } from '../services/experiments/experiments.js';
import { optionType } from './option-types.js';
import { orNull, resultType } from './result-type.js';
import type * as study from '../evaluation/stopping-study.js';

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

const ScoreSpread = resultType<Spread>('ScoreSpread', 'One metric over the seeds of a candidate.', {
  metric: [String, 'What was measured.'],
  method: [orNull(String), 'COUNTS or TF_IDF, for a baseline.'],
  mean: [Float, 'The mean over the runs.'],
  deviation: [orNull(Float), 'The sample standard deviation. Null for a single run.'],
  min: [Float, 'The lowest value.'],
  max: [Float, 'The highest value.'],
  count: [Int, 'How many runs have a value.'],
});

export const Candidate = resultType<ReturnType<typeof standingsOf>[number]>(
  'Candidate',
  'The runs of an experiment that differ only in their seeds.',
  {
    rank: [orNull(Int), 'From 1. Null while no run has a value for the criterion.'],
    value: [orNull(Float), 'The mean of the criterion, which it is ranked by.'],
    plugin: [String, 'The name of the plugin.'],
    topicCount: [orNull(Int), 'How many topics. Null where each fit chose for itself.'],
    weighting: [String, "The pipeline's SMART letters."],
    sampleSize: [orNull(Int), 'How many documents. Null for the whole corpus.'],
    options: [GraphQLJSON, "The plugin's options, but for the seed."],
    pipeline: [GraphQLJSON, 'The pipeline, with all defaults settled.'],
    scores: [[ScoreSpread], 'Each metric that has a value.'],
    runs: [[Evaluation], 'One for each seed, best first.'],
  },
);

export const StoppingResult = resultType<study.StoppingResult>(
  'StoppingResult',
  'One way to stop a fit, as the mean over the fits of a study.',
  {
    rule: [optionType(stoppingRule), 'The rule. THRESHOLD defines the optimum.'],
    iterations: [Float, 'The iteration at which it stops.'],
    performanceRate: [Float, 'PR: the share that it reaches of the gain in likelihood up to the optimum.'],
    costRate: [Float, 'CR: its iterations, as a share of those to the optimum.'],
    costPerformanceRatio: [
      orNull(Float),
      'CPR: ΔPR / ΔCR against the first result. Null for a way that costs no more than that.',
    ],
  },
);
