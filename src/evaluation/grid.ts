import { z } from 'zod';
import { LatentError } from '../errors.js';
import { numberFor } from '../maps.js';
import { resolveFit, type FitSettings } from '../model/settings.js';
import { algorithmInput, MAX_TOPICS, type PluginRegistry } from '../plugins/registry.js';
import { stoppingInput } from '../plugins/stopping.js';
import { pipelineInput } from '../text/pipeline.js';
import { measuringOptions, metric, metricList, type EvaluationSettings, type Metric } from './metrics.js';

const MAX_RUNS = 500;

export const gridOptions = z.strictObject({
  algorithms: z.array(algorithmInput).min(1).describe('The plugins to try, each with its options.'),
  topics: z
    .array(z.int().min(1).max(MAX_TOPICS))
    .min(1)
    .optional()
    .describe('The topic counts to try, for each algorithm that names none itself.'),
  pipelines: z
    .array(pipelineInput)
    .min(1)
    .optional()
    .describe('The pipelines to try. By default the standard one.'),
  sampleSizes: z
    .array(z.int().min(1))
    .min(1)
    .optional()
    .describe(
      "Fit and evaluate on samples of this many documents, drawn by each run's seed. By default on all.",
    ),
  seeds: z
    .array(z.int32())
    .min(1)
    .optional()
    .describe("The seeds to repeat each fit with, in place of the algorithm's."),
  stopping: stoppingInput.optional(),
  criterion: metric
    .default('SEPARATION')
    .describe('The metric that ranks the leaderboard and picks the best run.'),
  metrics: metricList
    .default(['NPMI', 'DIVERSITY'])
    .describe('What to measure on each run, beside the criterion.'),
  ...measuringOptions,
});

export type Grid = z.output<typeof gridOptions>;

/** One cell of a grid. */
export interface PlannedRun {
  readonly settings: FitSettings;
  /** Runs that differ only in their seeds have the same number. */
  readonly candidate: number;
}

/** The runs of a grid, with every default settled and no run twice. */
export function planRuns(grid: Grid, registry: PluginRegistry): PlannedRun[] {
  checkSize(grid);
  const { pipelines = [undefined], sampleSizes = [undefined], stopping } = grid;
  const candidates = new Map<string, number>();
  const runs = new Map<string, PlannedRun>();
  for (const pipeline of pipelines) {
    for (const algorithm of grid.algorithms) {
      const base = resolveFit({ algorithm, pipeline, stopping }, registry);
      const counts = base.options.topics === undefined && grid.topics ? grid.topics : [base.options.topics];
      for (const sampleSize of sampleSizes) {
        for (const topics of counts) {
          const { options } = registry.choose({ [base.plugin]: { ...base.options, topics } });
          const key = JSON.stringify([{ ...base, options: { ...options, seed: 0 } }, sampleSize]);
          const candidate = numberFor(candidates, key);
          for (const seed of grid.seeds ?? [options.seed]) {
            const settings = { ...base, options: { ...options, seed }, sampleSize };
            runs.set(`${candidate} ${seed}`, { settings, candidate });
          }
        }
      }
    }
  }
  return [...runs.values()];
}

function checkSize({ algorithms, topics, pipelines, sampleSizes, seeds }: Grid): void {
  const ownsCount = (algorithm: Grid['algorithms'][number]) => Object.values(algorithm)[0]?.topics != null;
  const fits = algorithms.reduce((total, each) => total + (ownsCount(each) ? 1 : (topics?.length ?? 1)), 0);
  const size = [pipelines, sampleSizes, seeds].reduce((product, axis) => product * (axis?.length ?? 1), fits);
  if (size <= MAX_RUNS) return;
  throw new LatentError(
    'LIMIT_EXCEEDED',
    `The grid has ${size} runs, and an experiment may have ${MAX_RUNS}. Try fewer values, or split it in several experiments.`,
  );
}

/** How each run of the grid is evaluated. */
export function evaluationOf(grid: Grid): EvaluationSettings {
  const metrics: Metric[] = [...new Set([grid.criterion, ...grid.metrics])];
  return { ...z.object(measuringOptions).parse(grid), metrics };
}
