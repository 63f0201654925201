import { z } from 'zod';
import { choice, optionGroup } from '../options.js';
import type { Iteration } from './contract.js';

const ruleDescriptions = {
  RELATIVE_GAIN: 'The improvement is at most `relativeGain` times the whole gain over a random start.',
  COST_PERFORMANCE: 'The run of below-average improvements (CN) exceeds its allowance (MAN).',
  THRESHOLD: 'The improvement is at most `threshold`.',
  FIXED: 'The fit has run `maxIterations` iterations.',
};

export const stoppingRule = choice(
  'StoppingRule',
  'When a fit that reports a likelihood stops.',
  ruleDescriptions,
);
export const stopReason = choice('StopReason', 'Why a fit ended.', {
  ...ruleDescriptions,
  CONVERGED: 'The plugin ended by its own test, as LSA does on its residuals.',
});

export const stoppingInput = optionGroup(
  'StoppingInput',
  'When to stop iterating. LSA stops on its residuals instead.',
  {
    rule: stoppingRule.default('RELATIVE_GAIN'),
    maxIterations: z.int().min(1).max(100_000).default(1000).describe('Every rule stops here at the latest.'),
    threshold: z.number().min(0).default(0.01).describe('λ, for THRESHOLD.'),
    relativeGain: z
      .number()
      .min(0)
      .max(1)
      .default(2e-4)
      .describe('The share of the gain, for RELATIVE_GAIN.'),
  },
);

export type StoppingRule = z.output<typeof stoppingRule>;
export type StopReason = z.output<typeof stopReason>;
export type Stopping = z.output<typeof stoppingInput>;

/** What the rules make of one iteration. */
export interface RuleFindings {
  /** Iₙ = Lₙ − Lₙ₋₁. The jump from the random start is left out, so the first iteration has none. */
  readonly improvement: number | null;
  /** CNₙ */
  readonly cost: number | null;
  /** MANₙ */
  readonly allowance: number | null;
  /** The rules that would stop here. */
  readonly firing: StoppingRule[];
}

/** Follows a likelihood by all four rules at once (Chen, Chen, Yeh and Wu 2015, eqs. 10 to 12). */
export class StoppingRules {
  private readonly likelihoods: number[] = [];
  private cost = 0;
  /** The last iteration of the warm-up, counted from 0. */
  private settledFrom = 0;
  /** Īₙ and the sum of squared deviations from it, by Welford's method, then the sum of all σₙ. */
  private mean = 0;
  private squares = 0;
  private deviations = 0;

  /** With a `window` above 1, the rules see the mean improvement over that many iterations, and wait for it. */
  constructor(
    private readonly settings: Stopping,
    private readonly topics: number,
    private readonly window = 1,
  ) {}

  observe(likelihood: number, { warmingUp, baseline = Infinity }: Iteration = {}): RuleFindings {
    const { likelihoods, settings, window } = this;
    const improvements = likelihoods.push(likelihood) - 1;
    const firing: StoppingRule[] = likelihoods.length >= settings.maxIterations ? ['FIXED'] : [];
    if (warmingUp) this.settledFrom = improvements;
    if (improvements === 0) return { improvement: null, cost: null, allowance: null, firing };

    const span = Math.min(window, improvements);
    const gain = (likelihood - likelihoods[improvements - span]) / span;
    const allowance = this.allow(gain, improvements);
    this.cost = gain < this.mean ? this.cost + 1 : 0;
    if (improvements - this.settledFrom >= window) {
      if (gain <= settings.threshold) firing.push('THRESHOLD');
      if (allowance !== null && this.cost > allowance) firing.push('COST_PERFORMANCE');
      const wholeGain = likelihood - Math.min(baseline, likelihoods[0]);
      if (gain <= settings.relativeGain * wholeGain) firing.push('RELATIVE_GAIN');
    }
    return { improvement: likelihood - likelihoods[improvements - 1], cost: this.cost, allowance, firing };
  }

  /** MANₙ = ⌈Iₙ/Īₙ · K · σₙ/σ̄ₙ⌉, which needs two improvements and is never below zero. */
  private allow(gain: number, count: number): number | null {
    const previous = this.mean;
    this.mean += (gain - previous) / count;
    this.squares += (gain - previous) * (gain - this.mean);
    if (count < 2) return null;
    const deviation = Math.sqrt(this.squares / count);
    this.deviations += deviation;
    const variation = this.deviations > 0 ? deviation / (this.deviations / (count - 1)) : 1;
    return this.mean > 0 ? Math.max(0, Math.ceil((gain / this.mean) * this.topics * variation)) : 0;
  }
}
