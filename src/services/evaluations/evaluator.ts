import type { Evaluation } from '../../entities/evaluation.js';
import type { EvaluationScore } from '../../evaluation/metrics.js';
import type { JobContext, WAIT_FOR_CHILDREN } from '../../runtime/worker.js';
import type { App } from '../app.js';
import type { JobKind } from '../job-kind.js';

/** A kind of evaluation: the default export of a `*.evaluator.ts` file under `services`. */
export interface Evaluator<Options = unknown> {
  /** Stored with each of its evaluations. */
  readonly kind: string;
  /** It runs on the request thread, so heavy work goes into a task. */
  run(
    evaluation: Evaluation<Options>,
    context: JobContext,
    app: App,
  ): Promise<readonly EvaluationScore[] | typeof WAIT_FOR_CHILDREN>;
}

/** @deprecated Use `defineEvaluation`. */
export const defineEvaluator = <Options>({
  kind,
  run,
}: Evaluator<Options>): JobKind<Evaluation<Options>> => ({
  kind,
  async run(evaluation, context, app) {
    const scores = await run(evaluation, context, app);
    return typeof scores === 'symbol' ? scores : { scores };
  },
});
