import { Model } from '../../entities/model.js';
import type { EvaluationSettings } from '../../evaluation/metrics.js';
import { Jobs } from '../jobs.js';
import { defineEvaluator } from './evaluator.js';
import type topicsTask from './topics-task.js';

export const TOPICS_TASK = new URL('./topics-task.js', import.meta.url);

export default defineEvaluator<EvaluationSettings>({
  kind: 'TOPICS',
  async run({ parentId, revision, settings }, context, app) {
    const model = await app.use(Jobs).get(Model, parentId!);
    const snapshot = { corpusId: model.corpusId, revision: revision! };
    return app.threads.run<typeof topicsTask>(
      TOPICS_TASK,
      { model, snapshot, settings: settings.options },
      context,
    );
  },
});
