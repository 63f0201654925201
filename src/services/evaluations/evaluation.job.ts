import { importAll } from '../../discovery.js';
import { Evaluation } from '../../entities/evaluation.js';
import { defineJob } from '../service.js';
import type { Evaluator } from './evaluator.js';

const evaluators = await importAll<{ default: Evaluator }>(new URL('../', import.meta.url), '.evaluator.js');

export default defineJob<Evaluation>({
  entity: Evaluation,
  async run(evaluation, context, app) {
    const evaluator = evaluators.find((module) => module.default.kind === evaluation.settings.kind)!.default;
    const scores = await evaluator.run(evaluation, context, app);
    return typeof scores === 'symbol' ? scores : { scores };
  },
});
