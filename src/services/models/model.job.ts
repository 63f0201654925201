import type { Model } from '../../entities/model.js';
import { fitCorpus, type FitSettings } from '../../model/fit.js';
import { storedMixtures } from '../../model/mixtures.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { PluginInput } from '../../plugins/contract.js';
import type { TraceStep } from '../../plugins/trace.js';
import type { TaskContext } from '../../runtime/task.js';
import { writeArtifact } from '../../storage/artifacts.js';
import { selectPositions } from '../../storage/document-selection.js';
import { defineJob } from '../job-kind.js';
import { inheritLabels } from './inherited-labels.js';
import { fittedPositions, foldInPositions, preparedCorpus } from './fitted-part.js';
import { editParent } from './stored-edit.js';
import {
  loadOlder,
  MIXTURES_ARTIFACT,
  MODEL_ARTIFACT,
  resultOf,
  type StoredMixtures,
} from './stored-model.js';

/** A new model, with the documents that made it as it reads them. */
interface Made {
  readonly model: TopicModel;
  readonly fitted?: { readonly positions: Int32Array; readonly input: PluginInput };
}

/** From stored text to a stored model. */
export default defineJob<Model>('model', import.meta.url, async (job, context) => {
  const made = job.settings.edits ? { model: await editParent(job, context) } : await fit(job, context);
  context.progress(0.9);
  const model = made.model.withWarnings(await inheritLabels(job, made.model, context));
  await Promise.all([
    writeArtifact(context.connection, job, MODEL_ARTIFACT, model.data),
    mixturesOf(job, made, context).then((stored) =>
      writeArtifact(context.connection, job, MIXTURES_ARTIFACT, stored),
    ),
  ]);
  return resultOf(model);
});

async function fit(job: Model, context: TaskContext): Promise<Made> {
  const { registry, threads, progress } = context;
  const { warmStart: older, parent, filter, ofTopic, ...settings } = job.settings;
  const warmStart = older && (await loadOlder(context, older, 'warmStart'));
  const plugin = registry.get(settings.plugin);
  const positions = await fittedPositions(context, job, job.settings);
  const corpus = await preparedCorpus(context, job, settings, { positions, plugin });
  progress(0.1);
  const onStep = (step: TraceStep) => progress(0.1 + 0.8 * estimatedShare(step, settings), step);
  const { model, input } = await fitCorpus(corpus, settings, plugin, { threads, onStep, warmStart });
  return { model, fitted: { positions, input } };
}

/** A model of a part speaks of the whole corpus. An experiment's many runs leave the rest until it is asked for. */
async function mixturesOf(
  job: Model,
  { model, fitted }: Made,
  context: TaskContext,
): Promise<StoredMixtures> {
  const positions = fitted && job.parentId ? fitted.positions : await selectPositions(context, job);
  const mixtures =
    positions.length === fitted?.positions.length
      ? await model.mixturesOf(fitted.input, { threads: context.threads })
      : await storedMixtures(foldInPositions(context, job, model, positions), positions.length, model);
  return { positions, mixtures };
}

/** Only the FIXED rule knows its end. Under the others, the share approaches 1 on the scale of a usual fit. */
function estimatedShare({ iteration, logLikelihood }: TraceStep, { stopping }: FitSettings): number {
  if (logLikelihood === null) return 1 - Math.exp(-iteration / 10);
  const fixed = iteration / stopping.maxIterations;
  return stopping.rule === 'FIXED' ? fixed : Math.max(fixed, 1 - Math.exp(-iteration / 60));
}
