/** What each stopping rule costs and buys (Chen, Chen, Yeh and Wu 2015, eqs. 15 to 17). */
import { z } from 'zod';
import { LatentError } from '../errors.js';
import { sum, type SparseMatrix } from '../math/matrix.js';
import { seededRandom } from '../math/random.js';
import { sparseMatrix } from '../math/sparse-builder.js';
import type { FitSettings } from '../model/settings.js';
import type { CommonOptions, RunContext, SemanticPlugin } from '../plugins/contract.js';
import { fitPlugin } from '../plugins/host.js';
import type { PluginOptions } from '../plugins/registry.js';
import { stoppingInput, StoppingRules, type StoppingRule } from '../plugins/stopping.js';

const { threshold, relativeGain, maxIterations } = stoppingInput.shape;

export const stoppingStudyOptions = z.strictObject({
  iterations: z
    .array(z.int().min(1).max(100_000))
    .min(1)
    .max(50)
    .default([20, 40, 60, 80, 100])
    .describe('The fixed iteration counts to compare. CPR is taken against the first.'),
  threshold: threshold.describe('λ: a fit is at its optimum when it improves by no more than this.'),
  relativeGain,
  maxIterations: maxIterations.describe('A fit that has not reached its optimum by then counts as there.'),
});

export type StoppingStudySettings = z.output<typeof stoppingStudyOptions>;

/** A study with its fits: their plugin and options, the pipeline for a corpus, and how many there are. */
export interface StoppingStudyPlan extends StoppingStudySettings, Omit<FitSettings, 'stopping'> {
  readonly trials: number;
}

/** One fit of a study. */
export interface Trial {
  readonly matrix: SparseMatrix;
  readonly options: CommonOptions & Record<string, unknown>;
}

export interface Rates {
  /** PR: the share of the gain in likelihood up to the optimum that it reached. */
  readonly performanceRate: number;
  /** CR: its iterations, as a share of those to the optimum. */
  readonly costRate: number;
}

/** One way to stop, as the mean over the trials. */
export interface StoppingResult extends Rates {
  readonly rule: StoppingRule;
  readonly iterations: number;
  /** CPR. Null for the base, and for a way that costs no more than the base. */
  readonly costPerformanceRatio: number | null;
}

export interface StoppingFindings {
  readonly results: readonly StoppingResult[];
  /** The trials that gained anything, which the means are over. */
  readonly trials: number;
  /** Those that met the threshold within `maxIterations`. */
  readonly converged: number;
}

const adaptiveRules = ['COST_PERFORMANCE', 'RELATIVE_GAIN', 'THRESHOLD'] as const;

/** Eq. 17: the performance gained for each unit of cost added to `base`. */
export function costPerformanceRatio(rates: Rates, base: Rates): number | null {
  const added = rates.costRate - base.costRate;
  return added > 0 ? (rates.performanceRate - base.performanceRate) / added : null;
}

/** The paper's trials: matrices of random counts, of random size, with a random number of topics. */
export function* randomTrials(count: number, options: PluginOptions): Generator<Trial> {
  const random = seededRandom(options.seed);
  const between = (low: number, high: number) => low + Math.floor(random() * (high - low + 1));
  for (let trial = 0; trial < count; trial++) {
    const documents = between(10, 50);
    const terms = between(10, 50);
    const topics = between(2, 10);
    const rows = Array.from({ length: documents }, () => Array.from({ length: terms }, () => between(0, 9)));
    yield {
      matrix: sparseMatrix(rows),
      options: { ...options, topics: options.topics ?? topics, seed: (options.seed + trial) | 0 },
    };
  }
}

/** Fits of one matrix, with the seeds from that of `options` on. */
export function repeatedTrials(count: number, { matrix, options }: Trial): Trial[] {
  return Array.from({ length: count }, (_, trial) => ({
    matrix,
    options: { ...options, seed: (options.seed + trial) | 0 },
  }));
}

/** Runs one fit until every rule has fired and every fixed count is passed. */
async function follow(
  plugin: SemanticPlugin,
  trial: Trial,
  settings: StoppingStudySettings,
  context: RunContext,
) {
  const longest = Math.max(...settings.iterations);
  const stopping = {
    ...settings,
    rule: 'FIXED' as const,
    maxIterations: Math.max(settings.maxIterations, longest),
  };
  const rules = new StoppingRules(stopping, trial.options.topics, plugin.capabilities.window);
  const likelihoods: number[] = [];
  const stops = new Map<StoppingRule, number>();
  const enough = new AbortController();
  const signal = AbortSignal.any(context.signal ? [enough.signal, context.signal] : [enough.signal]);
  try {
    // The rules assume the plateau and the climb that follow a random start.
    await fitPlugin(
      plugin,
      trial.matrix,
      { ...trial.options, start: 'RANDOM' },
      {
        ...context,
        signal,
        stopping,
        onStep({ logLikelihood }) {
          if (logLikelihood === null) return enough.abort();
          const iteration = likelihoods.push(logLikelihood);
          for (const rule of rules.observe(logLikelihood).firing)
            if (!stops.has(rule) && iteration <= settings.maxIterations) stops.set(rule, iteration);
          if (iteration >= longest && adaptiveRules.every((rule) => stops.has(rule))) enough.abort();
        },
      },
    );
  } catch (error) {
    if (!enough.signal.aborted) throw error;
  }
  if (likelihoods.length > 0) return { likelihoods, stops };
  throw new LatentError(
    'NOT_APPLICABLE',
    `${plugin.name} reports no likelihood, so stopping rules do not apply to it. Study plsa or lda.`,
  );
}

/** Fits each trial once, and reads from its trace where every rule and every fixed count would have stopped. */
export async function studyStopping(
  plugin: SemanticPlugin,
  trials: Iterable<Trial>,
  settings: StoppingStudySettings,
  { onTrial, ...context }: RunContext & { onTrial?(done: number): void },
): Promise<StoppingFindings> {
  const ways = [...settings.iterations.map(() => 'FIXED' as const), ...adaptiveRules];
  const outcomes: (Rates & { iterations: number })[][] = [];
  let done = 0;
  let converged = 0;
  for (const trial of trials) {
    context.signal?.throwIfAborted();
    const { likelihoods, stops } = await follow(plugin, trial, settings, context);
    onTrial?.(++done);
    const stopOf = (rule: StoppingRule) =>
      stops.get(rule) ?? Math.min(settings.maxIterations, likelihoods.length);
    // The paper's L/L_optimal assumes a positive L. A log-likelihood is negative, so PR is a share of the gain.
    const gain = (iterations: number) =>
      likelihoods[Math.min(iterations, likelihoods.length) - 1] - likelihoods[0];
    const optimal = stopOf('THRESHOLD');
    if (!(gain(optimal) > 0)) continue;
    if (stops.has('THRESHOLD')) converged++;
    outcomes.push(
      [...settings.iterations, ...adaptiveRules.map(stopOf)].map((iterations) => ({
        iterations,
        performanceRate: gain(iterations) / gain(optimal),
        costRate: iterations / optimal,
      })),
    );
  }
  if (outcomes.length === 0) {
    const message = 'No fit gained likelihood before it met the threshold. Lower it, or ask for more topics.';
    throw new LatentError('NOT_APPLICABLE', message);
  }

  const means = ways.map((rule, way) => {
    const [iterations, performanceRate, costRate] = (
      ['iterations', 'performanceRate', 'costRate'] as const
    ).map((field) => sum(outcomes.map((outcome) => outcome[way][field])) / outcomes.length);
    return { rule, iterations, performanceRate, costRate };
  });
  const results = means.map((mean) => ({
    ...mean,
    costPerformanceRatio: costPerformanceRatio(mean, means[0]),
  }));
  return { results, trials: outcomes.length, converged };
}
