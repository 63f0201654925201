import type { ModelResult, ModelSettings } from '../../entities/model.js';
import { LatentError } from '../../errors.js';
import type { TaskContext } from '../../runtime/task.js';
import { fitCounts, type FitSettings } from '../../model/fit.js';
import { indexMixtures } from '../../model/mixture-index.js';
import type { TraceStep } from '../../plugins/trace.js';
import { writeArtifact, type ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/document-reader.js';
import { query, sql } from '../../storage/sql.js';
import { countsToFit } from '../experiments/fit-counts.js';
import { loadModel, MIXTURES_ARTIFACT, MODEL_ARTIFACT, type StoredMixtures } from './stored-model.js';

export interface FitOrder extends ArtifactOwner, Snapshot {
  readonly settings: ModelSettings;
}

/** From stored text to a stored model. */
export default async function fitTask(order: FitOrder, context: TaskContext): Promise<ModelResult> {
  const { connection, registry, threads, progress } = context;
  const { warmStart: older, ...settings } = order.settings;
  const warmStart = older && (await loadOlder(context, older));
  const plugin = registry.get(settings.plugin);
  const { counts, positions } = await countsToFit(context, order, settings);
  progress(0.1);
  const onStep = (step: TraceStep) => progress(0.1 + 0.8 * estimatedShare(step, settings), step);
  const { model, matrix } = await fitCounts(counts, settings, plugin, { threads, onStep, warmStart });
  progress(0.9);

  const index = async () => {
    const stored: StoredMixtures = { positions, mixtures: await indexMixtures(model, matrix, { threads }) };
    await writeArtifact(connection, order, MIXTURES_ARTIFACT, stored);
  };
  await Promise.all([writeArtifact(connection, order, MODEL_ARTIFACT, model.data), index()]);
  return { topicCount: model.topicCount, report: model.data.report };
}

async function loadOlder(context: TaskContext, older: ArtifactOwner) {
  const found = await query(context.connection, sql`SELECT FROM jobs WHERE id = ${older.id}`);
  if (found.length > 0) return loadModel(context, older);
  throw new LatentError(
    'NOT_FOUND',
    'The model named in warmStart has been deleted. Start from another, or from none.',
  );
}

/** Only the FIXED rule knows its end. Under the others, the share approaches 1 on the scale of a usual fit. */
function estimatedShare({ iteration, logLikelihood }: TraceStep, { stopping }: FitSettings): number {
  if (logLikelihood === null) return 1 - Math.exp(-iteration / 10);
  const fixed = iteration / stopping.maxIterations;
  return stopping.rule === 'FIXED' ? fixed : Math.max(fixed, 1 - Math.exp(-iteration / 60));
}
