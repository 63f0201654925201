import { Tagger } from '../../entities/tagger.js';
import { defineEvaluator } from '../evaluations/evaluator.js';
import { Jobs } from '../jobs.js';
import type { default as evaluationTask, TaggerEvaluation } from './evaluation-task.js';

export default defineEvaluator<TaggerEvaluation>({
  kind: 'TAGS',
  async run({ parentId, revision, settings }, context, app) {
    const tagger = await app.use(Jobs).get(Tagger, parentId!);
    const order = { tagger, revision: revision!, options: settings.options };
    return app.threads.run<typeof evaluationTask>(
      new URL('./evaluation-task.js', import.meta.url),
      order,
      context,
    );
  },
});
