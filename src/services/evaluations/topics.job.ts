import type { Model } from '../../entities/model.js';
import { evaluateTokenized } from '../../evaluation/evaluate.js';
import type { SampledFit } from '../../evaluation/grid.js';
import { evaluationOptions, type EvaluationSettings } from '../../evaluation/metrics.js';
import { optionGroup } from '../../options.js';
import { defineEvaluation } from '../job-kind.js';
import { loadModel } from '../models/stored-model.js';
import { entityName } from '../names.js';
import { corpusTokens, sampleCorpus } from './corpus-tokens.js';

export const evaluateInput = optionGroup('EvaluateInput', 'Which model to score, and how.', {
  corpus: entityName.describe('The name of the corpus.'),
  model: entityName.describe('The name of the model.'),
  ...evaluationOptions.shape,
});

/** From a stored model and stored text to scores. A model of a sample is scored on that sample. */
export default defineEvaluation<Model, EvaluationSettings>(
  'TOPICS',
  import.meta.url,
  async ({ subject, snapshot, options }, context) => {
    const { sampleSize, options: fitted } = subject.settings as SampledFit;
    const model = await loadModel(context, subject);
    const whole = await corpusTokens(context, snapshot, model.vectorizer.pipeline.analysis);
    const corpus = sampleSize === undefined ? whole : await sampleCorpus(whole, sampleSize, fitted.seed);
    const onProgress = (share: number) => context.progress(0.2 + 0.8 * share);
    onProgress(0);
    return evaluateTokenized(model, corpus, options, { threads: context.threads, onProgress });
  },
);
