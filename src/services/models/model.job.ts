import { hash } from 'node:crypto';
import type { Model } from '../../entities/model.js';
import { needsTexts } from '../../model/extras.js';
import { fitCorpus } from '../../model/fit.js';
import type { FitSettings } from '../../model/settings.js';
import type { TopicModel } from '../../model/topic-model.js';
import type { TraceStep } from '../../plugins/trace.js';
import type { TaskContext } from '../../runtime/task.js';
import { writeArtifact } from '../../storage/artifacts.js';
import { selectPositions } from '../../storage/document-selection.js';
import type { Counts } from '../../text/counter.js';
import { afterEncoding } from '../encoders/after-encoding.js';
import { modelPages } from '../encoders/stored-vectors.js';
import { defineJob } from '../job-kind.js';
import { inheritLabels } from './inherited-labels.js';
import { fittedPositions, foldInCorpus } from './fitted-part.js';
import { preparedCorpus } from './prepared-corpus.js';
import { editParent } from './stored-edit.js';
import {
  loadOlder,
  MIXTURES_ARTIFACT,
  MODEL_ARTIFACT,
  resultOf,
  type StoredMixtures,
} from './stored-model.js';

/** A new model, and the way to its documents' mixtures. */
interface Made {
  readonly model: TopicModel;
  mixtures(): Promise<StoredMixtures>;
}

/** From stored text to a stored model, by a fit or an edit. */
const modelJob = defineJob<Model>('model', import.meta.url, async (job, context) => {
  const { connection, progress } = context;
  const { model, mixtures } = await (job.settings.edits ? edit : fit)(job, context);
  progress(0.9);
  await Promise.all([
    writeArtifact(connection, job, MODEL_ARTIFACT, model.data),
    mixtures().then((stored) => writeArtifact(connection, job, MIXTURES_ARTIFACT, stored)),
  ]);
  // This comes last, so that it sees a label that was set while the job ran.
  return resultOf(model.withWarnings(await inheritLabels(job, model, context)));
});

export default afterEncoding(modelJob, ({ settings }) => (settings.edits ? undefined : settings.encoder));

async function fit(job: Model, context: TaskContext): Promise<Made> {
  const { registry, threads, progress } = context;
  const { warmStart: older, parent, filter, ofTopic, ...settings } = job.settings;
  const warmStart = older && (await loadOlder(context, older, 'warmStart'));
  const plugin = registry.get(settings.plugin);
  const encoder = registry.encoder(settings.encoder);
  const positions = await fittedPositions(context, job, job.settings);
  const corpus = await preparedCorpus(context, job, settings, { positions, plugin, encoder });
  progress(0.1);
  const onStep = (step: TraceStep) => progress(0.1 + 0.8 * estimatedShare(step, settings), step);
  const { model, input } = await fitCorpus(corpus, settings, plugin, {
    threads,
    onStep,
    warmStart,
    encoders: registry.encoders,
  });
  const whole = positions.length === (await selectPositions(context, job)).length;
  // A model of a part speaks of the whole corpus. An experiment's many runs leave the rest until it is asked for.
  if (!whole && !job.parentId) return { model, mixtures: () => foldInCorpus(context, job, model) };
  if (whole) await countsAsRead(context, job, model, async () => corpus.documents);
  return {
    model,
    mixtures: async () => ({ positions, mixtures: await model.mixturesOf(input, { threads }) }),
  };
}

async function edit(job: Model, context: TaskContext): Promise<Made> {
  const { threads } = context;
  const { sampleSize, filter, ofTopic } = job.settings;
  const model = await editParent(job, context);
  // The counts of all the documents are held only if the fit could hold them.
  if (sampleSize || filter || ofTopic || needsTexts(model.plugin, model.encoder))
    return { model, mixtures: () => foldInCorpus(context, job, model) };
  const positions = await selectPositions(context, job);
  const read = async () => (await model.read(modelPages(context, job, model, positions), { threads })).counts;
  const input = await model.inputOf(await countsAsRead(context, job, model, read));
  return {
    model,
    mixtures: async () => ({ positions, mixtures: await model.mixturesOf(input, { threads }) }),
  };
}

/** The counts of a corpus as a model reads it. A fit leaves them here for the edits that tend to follow it. */
function countsAsRead(
  { cache }: TaskContext,
  { corpusId, revision }: Model,
  { data }: TopicModel,
  count: () => Promise<Counts>,
): Promise<Counts> {
  const reading = hash('sha256', JSON.stringify([data.pipeline.analysis, data.boilerplate]));
  return cache.atRevision(`${corpusId} counts as read ${reading}`, revision, count);
}

/** Only the FIXED rule knows its end. Under the others, the share approaches 1 on the scale of a usual fit. */
function estimatedShare({ iteration, logLikelihood }: TraceStep, { stopping }: FitSettings): number {
  if (logLikelihood === null) return 1 - Math.exp(-iteration / 10);
  const fixed = iteration / stopping.maxIterations;
  return stopping.rule === 'FIXED' ? fixed : Math.max(fixed, 1 - Math.exp(-iteration / 60));
}
