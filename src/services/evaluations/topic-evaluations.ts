import type { z } from 'zod';
import type { Evaluation } from '../../entities/evaluation.js';
import { Model } from '../../entities/model.js';
import { evaluationOptions } from '../../evaluation/metrics.js';
import { optionGroup } from '../../options.js';
import { snapshotOf } from '../../storage/document-reader.js';
import { Corpora } from '../corpora/corpora.js';
import { Jobs } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import { Evaluations } from './evaluations.js';
import topics from './topics.evaluator.js';

export const evaluateInput = optionGroup('EvaluateInput', 'Which model to score, and how.', {
  corpus: entityName.describe('The name of the corpus.'),
  model: entityName.describe('The name of the model.'),
  ...evaluationOptions.shape,
});

export class TopicEvaluations extends Service {
  /** Queues an evaluation of a model on its corpus as that is now. */
  async submit({ corpus, model, ...options }: z.output<typeof evaluateInput>): Promise<Evaluation> {
    const snapshot = snapshotOf(await this.app.use(Corpora).named(corpus));
    const subject = await this.app.use(Jobs).named(Model, { corpusId: snapshot.corpusId, name: model });
    return this.app.use(Evaluations).submit(topics, options, { subject, snapshot });
  }
}
