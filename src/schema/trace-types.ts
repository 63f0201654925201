import { Float, ID, Int } from 'type-graphql';
import { stoppingRule, stopReason } from '../plugins/stopping.js';
import { optionType } from './option-types.js';
import { orNull, resultType } from './result-type.js';
import type * as trace from '../plugins/trace.js';

export const TraceStep = resultType<trace.TraceStep>(
  'TraceStep',
  'One iteration of a fit. A field is null where it does not apply.',
  {
    iteration: [Int, 'Its number, from 1.'],
    logLikelihood: [orNull(Float), 'The log-likelihood after it.'],
    improvement: [orNull(Float), 'The change in log-likelihood. The first iteration has none.'],
    cost: [orNull(Int), 'CN: how many improvements in a row have been below the mean.'],
    allowance: [orNull(Float), 'MAN: how high the cost may go before COST_PERFORMANCE stops.'],
    residual: [orNull(Float), 'For LSA, the largest relative residual of the values still converging.'],
    elapsedMs: [Float, 'Milliseconds since the plugin started.'],
  },
);

export const RuleStop = resultType<trace.RuleStop>('RuleStop', 'Where a rule would have stopped a fit.', {
  rule: [optionType(stoppingRule), 'The rule.'],
  iteration: [Int, 'The first iteration at which it held.'],
});

export const Trace = resultType<Omit<trace.Trace, 'stoppedBy'> & { id: string; stoppedBy?: string }>(
  'Trace',
  'How a fit went, iteration by iteration.',
  {
    id: [ID, "A key for a client's cache."],
    steps: [[TraceStep], 'The iterations so far.'],
    stoppedBy: [orNull(optionType(stopReason)), 'Why it ended. Null unless it has succeeded.'],
    earlierStops: [[RuleStop], 'The other rules that would have stopped it sooner.'],
  },
);
