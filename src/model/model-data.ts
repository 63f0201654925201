import { decodeArtifact } from '../artifact.js';
import { LatentError } from '../errors.js';
import type { SparseMatrix } from '../math/matrix.js';
import type { CommonOptions, SemanticPlugin } from '../plugins/contract.js';
import type { Trace } from '../plugins/trace.js';
import { pipelineAsInput, resolvePipeline } from '../text/pipeline.js';
import type { Vocabulary } from '../text/vectorizer.js';
import type { EncoderRecord } from './encoding.js';
import type { Labels } from './labels.js';
import { completeReport, type FitReport } from './report.js';
import { FIRST_RELEASE, settingsAsInput, type FitInput, type FitSettings } from './settings.js';

/** All that a model is, as plain data. Its settings are as the corpus settled them. */
export interface ModelData extends FitSettings {
  readonly options: CommonOptions & Record<string, unknown>;
  readonly vocabulary: Vocabulary;
  readonly state: unknown;
  readonly trace: Trace;
  readonly report: FitReport;
  readonly labels?: Labels;
  /** Terms × terms: the closest companions of each term in the corpus. */
  readonly company?: SparseMatrix;
  /** Its settings as they were asked for. */
  readonly asked?: FitSettings;
  /** The hashes of the sentences that it does not read. */
  readonly boilerplate?: Int32Array;
  readonly encoding?: EncoderRecord;
  /** Whether its topics were edited after the fit. */
  readonly edited?: boolean;
  /** Those that topics kept through an edit. */
  readonly automaticLabels?: Labels;
}

/** The model in an artifact of any release. */
export function decodeModel(bytes: Uint8Array): ModelData {
  const data = decodeArtifact<ModelData>(bytes);
  if (!data?.vocabulary?.terms || !data.plugin || !data.report || !data.pipeline)
    throw new LatentError('BAD_FILE', 'This artifact is not a model.');
  return { ...data, report: completeReport(data.report) };
}

export function settledInput(data: ModelData, plugin: SemanticPlugin): FitInput {
  // The first release had only the random start, and stored none.
  const start = plugin.capabilities.guided && { start: 'RANDOM' };
  const options = { ...start, ...data.options, ...plugin.settle?.(data.options) };
  return settingsAsInput({ ...FIRST_RELEASE, ...data, options });
}

/** The first release did not store what was asked for, so its models' settled settings stand in. */
export function askedSettings({
  asked,
  plugin,
  options,
  pipeline,
  stopping,
  seedTopics,
}: ModelData): FitSettings {
  return (
    asked ?? { plugin, options, pipeline: resolvePipeline(pipelineAsInput(pipeline)), stopping, seedTopics }
  );
}
