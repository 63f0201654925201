/** What a fit is asked for, and the way back from that to an input. */
import { z } from 'zod';
import { parseOptions } from '../options.js';
import { algorithmInput, type PluginOptions, type PluginRegistry } from '../plugins/registry.js';
import { stoppingInput, type Stopping } from '../plugins/stopping.js';
import {
  pipelineAsInput,
  pipelineInput,
  resolvePipeline,
  type Pipeline,
  type PipelineInput,
} from '../text/pipeline.js';
import { checkGuidance, seedTopics, type SeedTopic } from './guidance.js';
import { preparationOptions, type Preparation } from './preparation.js';

/** What to fit. The library and the `fitModel` mutation take the same options. */
export const fitInput = z.strictObject({
  algorithm: algorithmInput,
  pipeline: pipelineInput.optional(),
  stopping: stoppingInput.optional(),
  seedTopics: seedTopics.optional(),
  encoder: z
    .string()
    .min(1)
    .optional()
    .describe(
      'One of the `encoders`, or "metadata:FIELD" for vectors that came with the documents. Topics, search and similar documents then go by meaning as well as by words.',
    ),
  ...preparationOptions,
  sampleSize: z
    .int()
    .min(1)
    .optional()
    .describe('Fit on this many documents, drawn by the seed. The others get their mixtures by fold-in.'),
  version: z
    .string()
    .max(100)
    .optional()
    .describe("The version of LatentQL in a model's `settings`. If it is not this one, the report says so."),
});

export type FitInput = z.input<typeof fitInput>;

/** A fit with its defaults filled in, as plain data. What depends on the corpus is still open. */
export interface FitSettings extends Preparation {
  readonly plugin: string;
  readonly options: PluginOptions;
  readonly pipeline: Pipeline;
  readonly stopping: Stopping;
  readonly seedTopics?: readonly SeedTopic[];
  readonly encoder?: string;
  readonly sampleSize?: number;
  readonly version?: string;
}

/** A fit that starts from an `older` one has its pipeline, but for what `input` changes. */
export function resolveFit(input: FitInput, registry: PluginRegistry, older?: FitSettings): FitSettings {
  const { algorithm, pipeline, stopping, seedTopics = [], ...rest } = parseOptions(fitInput, input, 'input');
  const { plugin, options } = registry.choose(algorithm);
  checkGuidance(plugin, options.topics, seedTopics);
  // An encoder that is not loaded is refused now, and not only when the job runs.
  registry.encoder(rest.encoder);
  return {
    plugin: plugin.name,
    options,
    pipeline: resolvePipeline(
      older ? inheritedPipeline(older, plugin.name, pipeline) : pipeline,
      plugin.defaultWeighting,
    ),
    stopping: stopping ?? stoppingInput.parse({}),
    ...(seedTopics.length > 0 && { seedTopics }),
    ...rest,
  };
}

/** An older fit's pipeline with `changes`. To name a preset is to start afresh. */
export function inheritedPipeline(
  older: FitSettings,
  plugin: string,
  changes: PipelineInput = {},
): PipelineInput {
  if (changes.preset) return changes;
  const { weighting, minGram, maxGram, collocations, ...kept } = pipelineAsInput(older.pipeline);
  return {
    ...kept,
    // A weighting suits one plugin, and these sizes and thresholds one kind of feature.
    ...(plugin === older.plugin && { weighting }),
    ...((changes.features ?? kept.features) === kept.features && { minGram, maxGram, collocations }),
    ...given(changes),
  };
}

/** The options that are not left out. */
export const given = <Options extends object>(options: Options) =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as Partial<Options>;

/** The input that resolves to `settings`. Whatever else they hold is left out. */
export function settingsAsInput(settings: FitSettings): FitInput {
  const same = Object.entries(settings).filter(
    ([name, value]) => name in fitInput.shape && value !== undefined,
  );
  return {
    ...Object.fromEntries(same),
    algorithm: { [settings.plugin]: settings.options },
    pipeline: pipelineAsInput(settings.pipeline),
  };
}

/** How the first release fitted, which stored none of these. */
export const FIRST_RELEASE = { version: '0.1.0', passageWords: 0, keepCopies: true, keepBoilerplate: true };
