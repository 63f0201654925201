import { evaluateTokenized } from '../../evaluation/evaluate.js';
import type { SampledFit } from '../../evaluation/grid.js';
import type { EvaluationScore, EvaluationSettings } from '../../evaluation/metrics.js';
import type { TaskContext } from '../../runtime/task.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { loadModel } from '../models/stored-model.js';
import { corpusTokens, sampleCorpus } from './corpus-tokens.js';

export interface TopicsOrder {
  readonly model: ArtifactOwner & { readonly settings: SampledFit };
  readonly snapshot: Snapshot;
  readonly settings: EvaluationSettings;
}

/** From a stored model and stored text to scores. A model of a sample is scored on that sample. */
export default async function topicsTask(
  order: TopicsOrder,
  context: TaskContext,
): Promise<EvaluationScore[]> {
  const { sampleSize, options } = order.model.settings;
  const model = await loadModel(context, order.model);
  const whole = await corpusTokens(context, order.snapshot, model.vectorizer.pipeline.analysis);
  const corpus = sampleSize === undefined ? whole : await sampleCorpus(whole, sampleSize, options.seed);
  const onProgress = (share: number) => context.progress(0.2 + 0.8 * share);
  onProgress(0);
  return evaluateTokenized(model, corpus, order.settings, { threads: context.threads, onProgress });
}
