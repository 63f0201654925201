import { z } from 'zod';
import { chooseEncoder } from '../encoders/choice.js';
import type { Encoder } from '../encoders/contract.js';
import { LatentError } from '../errors.js';
import { keptSpans } from '../linguistics/token-filters.js';
import { sum, type SparseMatrix } from '../math/matrix.js';
import { sampleOf } from '../math/random.js';
import { range } from '../math/row-blocks.js';
import { parseOptions } from '../options.js';
import type { PluginInput, SemanticPlugin } from '../plugins/contract.js';
import { checkedFactors, fitPlugin, isBlank, withThreads } from '../plugins/host.js';
import { PluginRegistry } from '../plugins/registry.js';
import type { TraceStep } from '../plugins/trace.js';
import type { Counts } from '../text/counter.js';
import { Vectorizer } from '../text/vectorizer.js';
import { VERSION } from '../version.js';
import { withCompany } from './company.js';
import {
  documentList,
  flatMapped,
  pagesOf,
  rereadable,
  type Documents,
  type DocumentSource,
  type ModelDocument,
} from './documents.js';
import { driftedSeeds } from './drift.js';
import { recordOf, withVectors } from './encoding.js';
import { needsTexts, readExtras } from './extras.js';
import { anchorsOf, checkGuidance, guidedLabels, seedColumns, startingPoint } from './guidance.js';
import { prepareCorpus, trainingCounts, type PreparedCorpus } from './preparation.js';
import { carryLabels, labelsNotCarried, refitInput, type RefitChanges } from './refit.js';
import { completeReport, emptyRows, isUpdate, notesOn, warningsOn } from './report.js';
import { resolveFit, type FitInput, type FitSettings } from './settings.js';
import { chooseTopicCount } from './topic-count.js';
import { TopicModel } from './topic-model.js';

export interface RunOptions {
  /** By default, the machine's cores. Results do not depend on it. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
  /** An older model to start from. The new one keeps its topic numbers and labels. */
  readonly warmStart?: TopicModel;
  /** Those that `encoder` may name. */
  readonly encoders?: readonly Encoder[];
  onStep?(step: TraceStep): void;
}

interface CountsOptions extends RunOptions {
  /** What each row was counted from, for a plugin that needs more than counts. */
  readonly texts?: readonly ModelDocument[];
  /** Whether to find the company that terms keep, which only similar terms need. */
  readonly findsCompany?: boolean;
}

/** Fits a model to counted texts as they are. It also returns the weighted matrix that the plugin saw. */
export async function fitCounts(
  counted: Counts,
  settings: FitSettings,
  plugin: SemanticPlugin,
  { warmStart, texts, findsCompany, encoders = [], ...run }: CountsOptions = {},
): Promise<{ model: TopicModel; matrix: PluginInput }> {
  const { stopping, seedTopics = [] } = settings;
  const context = withThreads(run);
  checkGuidance(plugin, settings.options.topics, seedTopics, warmStart);
  const { vectorizer, counts } = Vectorizer.learn(counted, settings.pipeline, keptSpans);
  checkNotEmpty(counted, counts);
  const encoding =
    settings.encoder && texts ? recordOf(chooseEncoder(encoders, settings.encoder), texts) : undefined;
  const matrix = {
    ...vectorizer.weigh(counts),
    ...(await readExtras(texts, plugin, vectorizer, { signal: run.signal, encoding })),
  };
  const seeds = seedColumns(seedTopics, vectorizer);
  const anchors = anchorsOf(seeds, matrix.columns, warmStart);
  const inherited = warmStart?.topicCount ?? 0;
  const topics =
    settings.options.topics ??
    Math.max(
      inherited + seeds.length,
      warmStart ? 0 : await chooseTopicCount(counts, plugin, anchors, context),
    );
  const options = { ...settings.options, topics };
  const start = startingPoint(seeds, warmStart, vectorizer, matrix, options);
  const work = () => fitPlugin(plugin, matrix, options, { ...run, ...context, stopping, start, anchors });
  const fitted = await (findsCompany ? withCompany(matrix, context.threads, work) : work());
  const { terms } = await checkedFactors(plugin, fitted.state, matrix, topics);
  const drifted = driftedSeeds(seedTopics, seeds, inherited, matrix, terms);

  const report = completeReport({
    documents: counts.rows,
    emptyDocuments: emptyRows(counts),
    terms: counts.columns,
    tokens: sum(counts.values),
    warnings: drifted,
  });
  const { pipeline, vocabulary } = vectorizer;
  const labels = guidedLabels(
    seedTopics.map((seed, i) =>
      drifted.some(({ topic }) => topic === inherited + i) ? { words: seed.words } : seed,
    ),
    warmStart && { topicCount: warmStart.topicCount, labels: warmStart.data.labels },
  );
  return {
    model: new TopicModel(
      { ...settings, ...fitted, options, pipeline, vocabulary, report, labels, encoding },
      plugin,
      encoders,
    ),
    matrix,
  };
}

/** Fits a model to a prepared corpus, and reports on it. `input` has all its documents as the model reads them. */
export async function fitCorpus(
  corpus: PreparedCorpus,
  asked: FitSettings,
  plugin: SemanticPlugin,
  run: RunOptions = {},
): Promise<{ model: TopicModel; input: PluginInput }> {
  const { documents, held, copies, passageWords, boilerplate } = corpus;
  const training = trainingCounts(corpus);
  const options = { ...run, texts: held?.training, findsCompany: true };
  const { model, matrix } = await fitCounts(training, asked, plugin, options).catch((error: unknown) => {
    if (
      !(error instanceof LatentError && error.code === 'TOO_MANY_TOPICS') ||
      copies === 0 ||
      asked.keepCopies
    )
      throw error;
    throw new LatentError(
      error.code,
      `${error.message} Copies, ${copies} in all, count only with keepCopies.`,
    );
  });
  const input = training === documents ? matrix : await model.inputOf(documents, held?.documents, run.signal);
  const emptyDocuments = range(input.rows).filter((row) => isBlank(plugin, input, row)).length;
  const report = { ...model.data.report, documents: input.rows, emptyDocuments };
  const { factors, signed, trace } = model;
  const warm = run.warmStart !== undefined;
  const outcome = { asked, warm, corpus, report, matrix, factors, signed, trace };
  const data = {
    // A later fit from the start must not inherit the few iterations of an update.
    asked: isUpdate(outcome) ? { ...asked, stopping: run.warmStart!.asked.stopping } : asked,
    version: VERSION,
    passageWords,
    keepCopies: asked.keepCopies ?? false,
    keepBoilerplate: asked.keepBoilerplate ?? false,
    boilerplate: Int32Array.from(boilerplate, ({ hash }) => hash),
    report: {
      ...report,
      warnings: [...report.warnings, ...warningsOn(outcome)],
      notes: notesOn(outcome),
    },
  };
  return { model: model.with(data), input };
}

export interface LibraryOptions extends RunOptions {
  /** Offered beside the built-in ones. */
  readonly plugins?: readonly SemanticPlugin[];
}

/** Fits a model to documents, with no server or database. */
export async function fit(
  source: DocumentSource,
  input: FitInput,
  { plugins, ...run }: LibraryOptions = {},
): Promise<TopicModel> {
  const registry = new PluginRegistry(plugins, run.encoders);
  return fitSource(source, resolveFit(input, registry, run.warmStart?.asked), registry, run);
}

/** Fits again as `older` was fitted, but for `changes`. Its labels go to the topics that match their own. */
export async function refit(
  older: TopicModel,
  source: DocumentSource,
  changes: RefitChanges = {},
  { plugins, ...run }: Omit<LibraryOptions, 'warmStart'> = {},
): Promise<TopicModel> {
  const encoders = run.encoders ?? (older.encoder && [older.encoder]);
  const registry = new PluginRegistry(plugins, encoders);
  const settings = resolveFit(refitInput(older, changes), registry);
  const model = await fitSource(source, settings, registry, {
    ...run,
    warmStart: changes.warmStart ? older : undefined,
  });
  const labels = await carryLabels(older, model, run.signal);
  return model
    .withLabels(labels)
    .withWarnings(labelsNotCarried(Object.values(older.data.labels ?? {}), labels));
}

/** Makes fits like the one that made `model`, of other documents or by other seeds, to compare it with. */
export async function fitsLike(
  model: TopicModel,
  documents: readonly ModelDocument[],
  run: RunOptions,
): Promise<(seed: number) => Promise<TopicModel>> {
  const { passageWords, keepCopies, keepBoilerplate } = model.settings;
  const settings = { ...model.asked, passageWords, keepCopies, keepBoilerplate };
  const encoders = model.encoder && [model.encoder];
  const corpus = await prepareCorpus(await rereadable(model.encode(documents, run)), settings, {
    ...withThreads(run),
    hold: needsTexts(model.plugin, model.encoder),
  });
  return async (seed) => {
    const options = { ...model.data.options, seed };
    return (
      await fitCounts(trainingCounts(corpus), { ...settings, options }, model.plugin, {
        ...run,
        encoders,
        texts: corpus.held?.training,
      })
    ).model;
  };
}

async function fitSource(
  source: DocumentSource,
  settings: FitSettings,
  registry: PluginRegistry,
  run: RunOptions,
): Promise<TopicModel> {
  parseOptions(z.int().min(1).optional(), run.threads, 'threads');
  if (typeof source !== 'function' && !(Symbol.asyncIterator in Object(source)))
    parseOptions(documentList, source, 'texts');
  const plugin = registry.get(settings.plugin);
  const context = withThreads(run);
  const encoder = registry.encoder(settings.encoder);
  const sample = await sampled(await rereadable(source), settings);
  const read = encoder ? await rereadable(withVectors(sample(), encoder, context)) : sample;
  const corpus = await prepareCorpus(read, settings, { ...context, hold: needsTexts(plugin, encoder) });
  return (await fitCorpus(corpus, settings, plugin, { ...run, encoders: registry.encoders })).model;
}

async function sampled(
  read: () => Documents,
  { sampleSize, options }: FitSettings,
): Promise<() => Documents> {
  if (sampleSize === undefined) return read;
  let count = 0;
  for await (const page of pagesOf(read())) count += page.length;
  const drawn = new Set(sampleOf(count, sampleSize, options.seed));
  return rereadable(flatMapped(read(), (document, row) => (drawn.has(row) ? document : [])));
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
