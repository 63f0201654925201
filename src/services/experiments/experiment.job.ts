import { Evaluation, RUN } from '../../entities/evaluation.js';
import type { Experiment } from '../../entities/experiment.js';
import { isFinished, JobStatus } from '../../entities/job.js';
import { LatentError } from '../../errors.js';
import { evaluationOf, planRuns } from '../../evaluation/grid.js';
import { WAIT_FOR_CHILDREN } from '../../runtime/worker.js';
import type { JobKind } from '../job-kind.js';
import { Jobs } from '../jobs.js';
import { Experiments, type Run } from './experiments.js';

export default {
  kind: 'experiment',
  async run(experiment, _, app) {
    const [runs] = await app.use(Experiments).runsOf([experiment.id]);
    if (runs.length === 0) {
      const evaluation = evaluationOf(experiment.settings);
      const planned = planRuns(experiment.settings, app.registry).map(({ candidate, settings }, i) => {
        const model = { name: `${experiment.name}-run-${i + 1}`, settings };
        return { settings: { kind: RUN, options: { ...evaluation, candidate, model } } };
      });
      // A run starts only when nothing else waits, so a large grid holds up no other job.
      return app.use(Jobs).startChildren<Run>(experiment, Evaluation, planned, { background: true });
    }
    if (!runs.every(isFinished)) return WAIT_FOR_CHILDREN;
    if (runs.some(({ status }) => status === JobStatus.SUCCEEDED)) return null;
    const failed = runs.find(({ error }) => error);
    throw new LatentError(
      failed?.errorCode ?? 'NOT_READY',
      `No run succeeded. ${failed?.error ?? 'All were cancelled.'}`,
    );
  },
} satisfies JobKind<Experiment>;
