import { Model } from '../../entities/model.js';
import { defineEvaluator } from '../evaluations/evaluator.js';
import { Jobs } from '../jobs.js';
import type evaluationTask from './evaluation-task.js';
import type { SearchTrial } from './evaluation-task.js';

const TASK = new URL('./evaluation-task.js', import.meta.url);

export default defineEvaluator<SearchTrial>({
  kind: 'SEARCH',
  async run({ parentId, revision, settings: { options } }, context, app) {
    const model = await app.use(Jobs).get(Model, parentId!);
    const order = { model, snapshot: { corpusId: model.corpusId, revision: revision! }, trial: options };
    return app.threads.run<typeof evaluationTask>(TASK, order, context);
  },
});
