import { z } from 'zod';
import { LatentError } from '../errors.js';
import { keptSpans } from '../linguistics/token-filters.js';
import { rowSums, sum, type SparseMatrix } from '../math/matrix.js';
import { parseOptions } from '../options.js';
import type { SemanticPlugin } from '../plugins/contract.js';
import { checkedFactors, fitPlugin, withThreads } from '../plugins/host.js';
import { algorithmInput, PluginRegistry, type PluginOptions } from '../plugins/registry.js';
import { stoppingInput, type Stopping } from '../plugins/stopping.js';
import type { TraceStep } from '../plugins/trace.js';
import type { Counts, Texts } from '../text/counter.js';
import { pipelineInput, resolvePipeline, type Pipeline } from '../text/pipeline.js';
import { Vectorizer } from '../text/vectorizer.js';
import { countCorpus } from './counting.js';
import {
  checkGuidance,
  guidedLabels,
  guidedTopicCount,
  seedTopics,
  startingPoint,
  type SeedTopic,
} from './guidance.js';
import { chooseTopicCount } from './topic-count.js';
import { TopicModel } from './topic-model.js';

/** What to fit. The library and the `fitModel` mutation take the same options. */
export const fitInput = z.strictObject({
  algorithm: algorithmInput,
  pipeline: pipelineInput.optional(),
  stopping: stoppingInput.optional(),
  seedTopics: seedTopics.optional(),
});

export type FitInput = z.input<typeof fitInput>;

/** A fit with every default settled, as plain data. */
export interface FitSettings {
  readonly plugin: string;
  readonly options: PluginOptions;
  readonly pipeline: Pipeline;
  readonly stopping: Stopping;
  readonly seedTopics?: readonly SeedTopic[];
}

export interface RunOptions {
  /** By default, the machine's cores. Results do not depend on it. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
  /** An older model to start from. The new one keeps its topic numbers and labels. */
  readonly warmStart?: TopicModel;
  onStep?(step: TraceStep): void;
}

export function resolveFit(input: FitInput, registry: PluginRegistry): FitSettings {
  const { algorithm, pipeline, stopping, seedTopics = [] } = parseOptions(fitInput, input, 'input');
  const { plugin, options } = registry.choose(algorithm);
  checkGuidance(plugin, options.topics, seedTopics);
  return {
    plugin: plugin.name,
    options,
    pipeline: resolvePipeline(pipeline, plugin.defaultWeighting),
    stopping: stopping ?? stoppingInput.parse({}),
    ...(seedTopics.length > 0 && { seedTopics }),
  };
}

/** Fits a model to counted texts. It also returns the weighted matrix that the plugin saw. */
export async function fitCounts(
  counted: Counts,
  settings: FitSettings,
  plugin: SemanticPlugin,
  { warmStart, ...run }: RunOptions = {},
): Promise<{ model: TopicModel; matrix: SparseMatrix }> {
  const { stopping, seedTopics = [] } = settings;
  const context = withThreads(run);
  checkGuidance(plugin, settings.options.topics, seedTopics, warmStart);
  const { vectorizer, counts } = Vectorizer.learn(counted, settings.pipeline, keptSpans);
  checkNotEmpty(counted, counts);
  const matrix = vectorizer.weigh(counts);
  const topics =
    settings.options.topics ??
    (await guidedTopicCount(seedTopics, warmStart, () =>
      chooseTopicCount(counts, plugin.capabilities, context),
    ));
  const options = { ...settings.options, topics };
  const start = startingPoint(seedTopics, warmStart, vectorizer, matrix, topics);
  const { state, trace } = await fitPlugin(plugin, matrix, options, { ...run, ...context, stopping, start });
  await checkedFactors(plugin, state, matrix, topics);

  const report = {
    documents: counts.rows,
    emptyDocuments: rowSums(counts).filter((tokens) => tokens === 0).length,
    terms: counts.columns,
    tokens: sum(counts.values),
  };
  const { pipeline, vocabulary } = vectorizer;
  const labels = guidedLabels(
    seedTopics,
    warmStart && { topicCount: warmStart.topicCount, labels: warmStart.data.labels },
  );
  return {
    model: new TopicModel(
      { ...settings, options, pipeline, vocabulary, state, trace, report, labels },
      plugin,
    ),
    matrix,
  };
}

/** Fits a model to texts, with no server or database. `plugins` are offered beside the built-in ones. */
export async function fit(
  texts: Texts,
  input: FitInput,
  { plugins, ...run }: RunOptions & { plugins?: readonly SemanticPlugin[] } = {},
): Promise<TopicModel> {
  const registry = new PluginRegistry(plugins);
  const settings = resolveFit(input, registry);
  parseOptions(z.int().min(1).optional(), run.threads, 'threads');
  if (!(Symbol.asyncIterator in Object(texts))) parseOptions(z.array(z.string()), texts, 'texts');
  const counted = await countCorpus(texts, settings.pipeline.analysis, withThreads(run));
  return (await fitCounts(counted, settings, registry.get(settings.plugin), run)).model;
}

function checkNotEmpty(counted: Counts, kept: SparseMatrix): void {
  if (kept.rows === 0)
    throw new LatentError('EMPTY_CORPUS', 'The corpus has no documents. Add some before fitting.');
  if (kept.columns > 0) return;
  throw new LatentError(
    'EMPTY_VOCABULARY',
    counted.terms.length === 0
      ? 'The documents hold only stop words, numbers or punctuation. Add text, or set pipeline.removeStopWords to false.'
      : `Selection dropped all ${counted.terms.length} terms. Loosen it: lower pipeline.minDocuments, for example.`,
  );
}
