/**
 * A kind of job, or of evaluation, is the default export of a `*.job.ts` file under `services`. A thread loads that
 * file to run its task, so it imports only types from `entities` and the services: TypeORM takes long to load.
 */
import type { Evaluation } from '../entities/evaluation.js';
import type { Job } from '../entities/job.js';
import type { EvaluationScore } from '../evaluation/metrics.js';
import { defineTask, type Task, type TaskContext } from '../runtime/task.js';
import type { JobContext, WAIT_FOR_CHILDREN } from '../runtime/worker.js';
import type { Snapshot } from '../storage/snapshot.js';
import type { App } from './app.js';

type ResultOf<J extends Job> = J extends Job<unknown, infer Result> ? Result : never;

export interface JobKind<J extends Job = Job> {
  /** The name in its entity's `@ChildEntity`, or for an evaluation its `settings.kind`. */
  readonly kind: string;
  /** Runs on the request thread, and may run more than once for one job if a worker is lost. */
  run(job: J, context: JobContext, app: App): Promise<ResultOf<J> | typeof WAIT_FOR_CHILDREN>;
}

/** A kind of job whose work is one task. `module` is the `import.meta.url` of the file that declares it. */
export function defineJob<J extends Job>(
  kind: string,
  module: string,
  work: (job: J, context: TaskContext) => Promise<ResultOf<J>>,
): JobKind<J> & Task<J, ResultOf<J>> {
  const task = defineTask(module, work);
  return { ...task, kind, run: (job, context, { threads }) => threads.run(task, job, context) };
}

export interface EvaluationOrder<Subject, Options> {
  /** The evaluation's own id. */
  readonly id: string;
  /** The model, tagger or annotator to score. The built-in rules are no job, and have none. */
  readonly subject: Subject;
  /** The subject's corpus as it was when the evaluation was asked for. An annotator has none. */
  readonly snapshot: Subject extends { corpusId: string } ? Snapshot : undefined;
  readonly options: Options;
}

export type EvaluationKind<Subject extends Job | undefined, Options> = JobKind<Evaluation<Options>> &
  Task<EvaluationOrder<Subject, Options>, readonly EvaluationScore[]>;

/** A kind of evaluation, whose task scores the job that the evaluation belongs to. */
export function defineEvaluation<Subject extends Job | undefined, Options>(
  kind: string,
  module: string,
  work: (
    order: EvaluationOrder<Subject, Options>,
    context: TaskContext,
  ) => Promise<readonly EvaluationScore[]>,
): EvaluationKind<Subject, Options> {
  const task = defineTask(module, work);
  return {
    ...task,
    kind,
    async run({ id, parentId, corpusId, revision, settings: { options } }, context, { queue, threads }) {
      const subject = parentId === null ? undefined : await queue.get(parentId);
      const snapshot = corpusId === null ? undefined : { corpusId, revision };
      const order = { id, subject, snapshot, options } as EvaluationOrder<Subject, Options>;
      return { scores: await threads.run(task, order, context) };
    },
  };
}
