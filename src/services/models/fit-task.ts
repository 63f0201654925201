import type { ModelResult } from '../../entities/model.js';
import type { TaskContext } from '../../jobs/task.js';
import { fitCounts, type FitSettings } from '../../model/fit.js';
import { indexMixtures } from '../../model/mixture-index.js';
import type { TraceStep } from '../../plugins/trace.js';
import { writeArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { corpusCounts } from '../corpora/corpus-counts.js';
import { MIXTURES_ARTIFACT, MODEL_ARTIFACT, type StoredMixtures } from './stored-model.js';

export interface FitOrder extends ArtifactOwner, Snapshot {
  readonly settings: FitSettings;
}

/** From stored text to a stored model. */
export default async function fitTask(order: FitOrder, context: TaskContext): Promise<ModelResult> {
  const { connection, registry, threads, progress } = context;
  const { settings } = order;
  const plugin = registry.get(settings.plugin);
  const { counts, positions } = await corpusCounts(context, order, settings.pipeline.analysis);
  progress(0.1);
  const onStep = (step: TraceStep) => progress(0.1 + 0.8 * estimatedShare(step, settings), step);
  const { model, matrix } = await fitCounts(counts, settings, plugin, { threads, onStep });
  progress(0.9);

  const index = async () => {
    const stored: StoredMixtures = { positions, mixtures: await indexMixtures(model, matrix, { threads }) };
    await writeArtifact(connection, order, MIXTURES_ARTIFACT, stored);
  };
  await Promise.all([writeArtifact(connection, order, MODEL_ARTIFACT, model.data), index()]);
  return { topicCount: model.topicCount, report: model.data.report };
}

/** Only the FIXED rule knows its end. Under the others, the share approaches 1 on the scale of a usual fit. */
function estimatedShare({ iteration, logLikelihood }: TraceStep, { stopping }: FitSettings): number {
  if (logLikelihood === null) return 1 - Math.exp(-iteration / 10);
  const fixed = iteration / stopping.maxIterations;
  return stopping.rule === 'FIXED' ? fixed : Math.max(fixed, 1 - Math.exp(-iteration / 60));
}
