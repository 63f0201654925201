import { Annotator } from '../../entities/annotator.js';
import type { DataFormat } from '../../linguistics/training/data.js';
import { defineEvaluator } from '../evaluations/evaluator.js';
import { Jobs } from '../jobs.js';
import type scoreTask from './score-task.js';

const SCORE_TASK = new URL('./score-task.js', import.meta.url);

export default defineEvaluator<{ format: DataFormat }>({
  kind: 'ANNOTATOR',
  async run({ id, parentId }, context, app) {
    const annotator = await app.use(Jobs).get(Annotator, parentId!);
    return app.threads.run<typeof scoreTask>(SCORE_TASK, { id, annotator }, context);
  },
});
