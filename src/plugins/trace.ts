import { z } from 'zod';
import { LatentError } from '../errors.js';
import type { Iteration } from './contract.js';
import { StoppingRules, type Stopping, type StoppingRule, type StopReason } from './stopping.js';

const figure = z.number().nullable();
/** One iteration of a fit. A field is null where it does not apply. */
export const traceStep = z.object({
  iteration: z.int32().min(0),
  logLikelihood: figure,
  improvement: figure,
  cost: figure,
  allowance: figure,
  residual: figure,
  elapsedMs: z.number(),
});
export type TraceStep = Readonly<z.output<typeof traceStep>>;

export interface RuleStop {
  readonly rule: StoppingRule;
  readonly iteration: number;
}

export interface Trace {
  readonly steps: readonly TraceStep[];
  readonly stoppedBy: StopReason;
  /** The rules that would have stopped the fit sooner, each with its first chance. */
  readonly earlierStops: readonly RuleStop[];
}

/** Keeps the trace of a running fit, and decides when it ends. */
export class TraceRecorder {
  private readonly steps: TraceStep[] = [];
  private readonly firstStops = new Map<StoppingRule, number>();
  private readonly started = performance.now();
  private readonly rules: StoppingRules;
  stoppedBy?: StoppingRule;

  constructor(
    private readonly stopping: Stopping,
    topics: number,
    window?: number,
  ) {
    this.rules = new StoppingRules(stopping, topics, window);
  }

  record(report: Iteration): TraceStep {
    const { logLikelihood, residual } = report;
    const iteration = this.steps.length + 1;
    if (this.stoppedBy)
      throw new LatentError('PLUGIN_FAILED', 'The plugin went on after report() told it to stop.');
    for (const value of [logLikelihood, residual]) {
      if (value === undefined || Number.isFinite(value)) continue;
      throw new LatentError('PLUGIN_FAILED', `The plugin reported ${value} at iteration ${iteration}.`);
    }

    const { firing, ...figures } =
      logLikelihood === undefined
        ? { improvement: null, cost: null, allowance: null, firing: [] }
        : this.rules.observe(logLikelihood, report);
    for (const rule of firing) if (!this.firstStops.has(rule)) this.firstStops.set(rule, iteration);
    this.stoppedBy = [this.stopping.rule, 'FIXED' as const].find((rule) => this.firstStops.has(rule));

    const elapsedMs = performance.now() - this.started;
    const step = {
      iteration,
      logLikelihood: logLikelihood ?? null,
      ...figures,
      residual: residual ?? null,
      elapsedMs,
    };
    this.steps.push(step);
    return step;
  }

  finish(): Trace {
    const stops = Array.from(this.firstStops, ([rule, iteration]) => ({ rule, iteration }));
    const earlierStops = stops.filter(({ iteration }) => iteration < this.steps.length);
    return { steps: this.steps, stoppedBy: this.stoppedBy ?? 'CONVERGED', earlierStops };
  }
}
