import { z } from 'zod';
import type { Evaluation } from '../../entities/evaluation.js';
import { Model } from '../../entities/model.js';
import { judgedQuery, searchScoring } from '../../evaluation/search.js';
import { optionGroup } from '../../options.js';
import { snapshotOf } from '../../storage/document-reader.js';
import { Corpora } from '../corpora/corpora.js';
import { Evaluations } from '../evaluations/evaluations.js';
import { Jobs } from '../jobs.js';
import { entityName } from '../names.js';
import { Service } from '../service.js';
import evaluator from './search.evaluator.js';

const MAX_QUERIES = 100_000;

export const evaluateSearchInput = optionGroup(
  'EvaluateSearchInput',
  'Whose search to score, and against what.',
  {
    corpus: entityName.describe('The name of the corpus.'),
    model: entityName.describe('The name of the model.'),
    queries: z
      .array(judgedQuery)
      .min(1)
      .max(MAX_QUERIES, `the limit is ${MAX_QUERIES} queries`)
      .describe('Queries, with your judgments.'),
    ...searchScoring.shape,
  },
);

export class SearchEvaluations extends Service {
  /** Queues an evaluation of a model's search of its corpus as that is now. */
  async submit({ corpus, model, ...options }: z.output<typeof evaluateSearchInput>): Promise<Evaluation> {
    const snapshot = snapshotOf(await this.app.use(Corpora).named(corpus));
    const subject = await this.app.use(Jobs).named(Model, { corpusId: snapshot.corpusId, name: model });
    return this.app.use(Evaluations).submit(evaluator, options, { subject, snapshot });
  }
}
