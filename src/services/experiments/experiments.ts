import type { z } from 'zod';
import { Evaluation } from '../../entities/evaluation.js';
import { Experiment } from '../../entities/experiment.js';
import { LatentError } from '../../errors.js';
import { gridOptions, planRuns, type PlannedRun } from '../../evaluation/grid.js';
import { leaderboard } from '../../evaluation/leaderboard.js';
import type { EvaluationSettings } from '../../evaluation/metrics.js';
import { optionGroup } from '../../options.js';
import { snapshotOf } from '../../storage/snapshot.js';
import { sql } from '../../storage/sql.js';
import { Corpora } from '../corpora/corpora.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';

export const experimentInput = optionGroup(
  'ExperimentInput',
  'A grid: one run for each combination of its lists.',
  {
    corpus: entityName.describe('The name of the corpus.'),
    name: entityName
      .max(190)
      .default('experiment')
      .describe("The experiment's name. Its models are named NAME-run-1, NAME-run-2 and so on."),
    ...gridOptions.shape,
  },
);

export interface RunOptions extends EvaluationSettings {
  readonly candidate: number;
  /** The name and settings of the model to fit. */
  readonly model: Pick<PlannedRun, 'settings'> & { readonly name: string };
}

export type Run = Evaluation<RunOptions>;

export class Experiments extends Service {
  private readonly corpora = this.app.use(Corpora);

  /** Queues an experiment on the corpus as it is now. A grid that is wrong or too large is refused at once. */
  async submit({ corpus: corpusName, name, ...grid }: z.output<typeof experimentInput>): Promise<Experiment> {
    planRuns(grid, this.app.registry);
    const corpus = await this.corpora.named(corpusName);
    const tooLarge = grid.sampleSizes?.find((size) => size > corpus.documentCount);
    if (tooLarge) {
      const message = `sampleSizes has ${tooLarge}, but the corpus has ${corpus.documentCount} documents. Ask for fewer.`;
      throw new LatentError('BAD_INPUT', message);
    }
    return this.app.queue.submit(Experiment, { ...snapshotOf(corpus), name, settings: grid });
  }

  /** The runs of each experiment, in the order of its grid. */
  async runsOf(ids: readonly string[]): Promise<Run[][]> {
    const statement = sql`SELECT * FROM jobs WHERE parent_id = ANY(${ids}) ORDER BY sequence`;
    const runs = await this.app.database.select<Run>(Evaluation, statement);
    return ids.map((id) => runs.filter(({ parentId }) => parentId === id));
  }
}

/** The leaderboard of the runs so far. */
export function standingsOf({ settings }: Experiment, runs: readonly Run[]) {
  const scored = runs.map((run) => {
    const { candidate, model } = run.settings.options;
    const { pipeline, sampleSize } = model.settings;
    return { run, candidate, pipeline, sampleSize, scores: run.result?.scores ?? [] };
  });
  return leaderboard(scored, settings.criterion).map((standing) => {
    const own = standing.runs.map(({ run }) => run);
    const { plugin, options, pipeline, sampleSize } = own[0].settings.options.model.settings;
    const { seed, ...shared } = options;
    const { weighting } = pipeline;
    return {
      ...standing,
      runs: own,
      plugin,
      options: shared,
      topicCount: options.topics,
      pipeline,
      weighting,
      sampleSize,
    };
  });
}
