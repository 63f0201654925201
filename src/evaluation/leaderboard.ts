import { LatentError } from '../errors.js';
import { groupBy } from '../maps.js';
import { sum } from '../math/matrix.js';
import { direction, type EvaluationScore, type Metric } from './metrics.js';

export interface ScoredRun {
  readonly candidate: number;
  readonly pipeline?: unknown;
  /** Missing for the whole corpus. */
  readonly sampleSize?: number;
  readonly scores: readonly EvaluationScore[];
}

/** One metric over the seeds of a candidate. */
export interface Spread {
  readonly metric: string;
  readonly method?: string;
  readonly mean: number;
  /** The sample standard deviation, which needs two runs. */
  readonly deviation: number | null;
  readonly min: number;
  readonly max: number;
  readonly count: number;
}

export interface Standing<Run> {
  /** From 1, among the candidates that can be compared with it. Null if no run has a value for the criterion. */
  readonly rank: number | null;
  /** The mean of the criterion. */
  readonly value: number | null;
  readonly scores: readonly Spread[];
  /** Best first. */
  readonly runs: readonly Run[];
}

const grouped = <Item>(items: readonly Item[], keyOf: (item: Item) => unknown) => [
  ...groupBy(items, keyOf).values(),
];

function spreads(runs: readonly ScoredRun[]): Spread[] {
  const scores = runs
    .flatMap(({ scores }) => scores)
    .filter(({ value, topic }) => value !== null && topic == null);
  return grouped(scores, ({ metric, method }) => `${metric} ${method}`).map((alike) => {
    const values = alike.map(({ value }) => value!);
    const count = values.length;
    const mean = sum(values) / count;
    const deviation =
      count > 1 ? Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (count - 1)) : null;
    const [{ metric, method }] = alike;
    return { metric, method, mean, deviation, min: Math.min(...values), max: Math.max(...values), count };
  });
}

/**
 * Ranks the candidates by their mean criterion, so that no lucky seed wins. Ties go to the earlier one. Scores grow with
 * the sample, so each size is ranked apart, the largest first. So is each pipeline under a measure of the matrix
 * itself: a smaller vocabulary is easier to predict.
 */
export function leaderboard<Run extends ScoredRun>(runs: readonly Run[], criterion: Metric): Standing<Run>[] {
  const ofTheMatrix = criterion === 'PERPLEXITY' || criterion === 'EXPLAINED_VARIANCE';
  const sizeOf = ([{ sampleSize = Number.MAX_VALUE }]: Run[]) => sampleSize;
  return grouped(runs, ({ pipeline, sampleSize }) => JSON.stringify([sampleSize, ofTheMatrix && pipeline]))
    .sort((a, b) => sizeOf(b) - sizeOf(a))
    .flatMap((comparable) => ranked(comparable, criterion));
}

/** The best run of the candidate that leads on the largest sample, if there is one. */
export function bestRun<Run>(
  standings: readonly (Pick<Standing<Run>, 'rank' | 'runs'> & Pick<ScoredRun, 'sampleSize'>)[],
  criterion: Metric,
): Run | undefined {
  const [leader, ...others] = standings.filter(({ rank }) => rank === 1);
  if (!others.some(({ sampleSize }) => sampleSize === leader.sampleSize)) return leader?.runs[0];
  throw new LatentError(
    'NOT_APPLICABLE',
    `No run is the best, as ${criterion} cannot be compared across pipelines. The leaderboard ranks each apart. To compare them, use a criterion such as SEPARATION or NPMI.`,
  );
}

function ranked<Run extends ScoredRun>(runs: readonly Run[], criterion: Metric): Standing<Run>[] {
  const valueIn = (scores: readonly Spread[]) =>
    scores.find(({ metric, method }) => metric === criterion && !method)?.mean ?? null;
  const better = (a: number | null, b: number | null) =>
    a === null || b === null ? Number(a === null) - Number(b === null) : direction(criterion) * (b - a);
  return grouped(runs, ({ candidate }) => candidate)
    .map((own) => {
      const scores = spreads(own);
      const values = new Map(own.map((run) => [run, valueIn(spreads([run]))]));
      return {
        value: valueIn(scores),
        scores,
        runs: own.sort((a, b) => better(values.get(a)!, values.get(b)!)),
      };
    })
    .sort((a, b) => better(a.value, b.value))
    .map((standing, place) => ({ ...standing, rank: standing.value === null ? null : place + 1 }));
}
