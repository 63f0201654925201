import type { Model } from '../../entities/model.js';
import { evaluateTokenized } from '../../evaluation/evaluate.js';
import { evaluationOptions, type EvaluationSettings } from '../../evaluation/metrics.js';
import { optionGroup } from '../../options.js';
import { defineEvaluation } from '../job-kind.js';
import { fittedPositions } from '../models/fitted-part.js';
import { loadModel } from '../models/stored-model.js';
import { entityName } from '../names.js';
import { corpusTokens } from './corpus-tokens.js';

export const evaluateInput = optionGroup('EvaluateInput', 'Which model to score, and how.', {
  corpus: entityName.describe('The name of the corpus.'),
  model: entityName.describe('The name or id of the model.'),
  ...evaluationOptions.shape,
});

/** From a stored model and stored text to scores. A model of a part of its corpus is scored on that part. */
export default defineEvaluation<Model, EvaluationSettings>(
  'TOPICS',
  import.meta.url,
  async ({ subject, snapshot, options }, context) => {
    const model = await loadModel(context, subject);
    const positions = await fittedPositions(context, snapshot, subject.settings);
    const corpus = await corpusTokens(context, snapshot, positions, model);
    const onProgress = (share: number) => context.progress(0.2 + 0.8 * share);
    onProgress(0);
    return evaluateTokenized(model, corpus, options, { threads: context.threads, onProgress });
  },
);
