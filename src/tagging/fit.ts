import { z } from 'zod';
import { chooseEncoder } from '../encoders/choice.js';
import type { Encoder } from '../encoders/contract.js';
import { LatentError } from '../errors.js';
import { keptSpans } from '../linguistics/token-filters.js';
import { usableCores } from '../machine.js';
import { seededRandom, type Random } from '../math/random.js';
import { gathered } from '../model/documents.js';
import { documentVectors, recordOf, withVectors } from '../model/encoding.js';
import type { RunOptions } from '../model/fit.js';
import { parseOptions } from '../options.js';
import { pacer } from '../pacer.js';
import type { RunContext, SemanticPlugin } from '../plugins/contract.js';
import { PluginRegistry } from '../plugins/registry.js';
import { Vectorizer } from '../text/vectorizer.js';
import { termWeights } from '../text/weighting.js';
import { stackBytes } from '../vectors/meanings.js';
import { CandidateFinder } from './candidates.js';
import { readTrainingSet, type TaggedDocument, type TaggedDocuments, type TrainingSet } from './documents.js';
import { Examples, type ExampleTable } from './examples.js';
import type { EncodedTags } from './meanings.js';
import { resolveTagger, type TaggerInput, type TaggerSettings } from './options.js';
import { fitProfiles, membersOf, type TagProfiles } from './profiles.js';
import { fitRanker, untrainedRanker, type Judgment } from './ranker.js';
import { QuestionReader, smoothed } from './readings.js';
import { signalCount } from './signals.js';
import { nameTerms } from './tag-names.js';
import { Tagger, type TaggerData } from './tagger.js';
import { fitTagTopics, topicVectors } from './topics.js';

/** The validation cut is this share of the documents, up to a limit. A smaller one than the least teaches nothing. */
const VALIDATION = { share: 0.15, least: 10, most: 4000 };

/** Where each stage of a fit starts and ends, as a share of the whole. */
const STAGES = {
  topicModel: [0.1, 0.3],
  topicVectors: [0.3, 0.5],
  profiles: [0.5, 0.8],
} as const;

export interface TaggerRun extends Pick<RunOptions, 'threads' | 'signal' | 'encoders'> {
  /** Hears the share of the work that is done. */
  onProgress?(share: number): void;
}

interface Run extends RunContext {
  readonly random: Random;
  readonly encoder?: Encoder;
  pace(): Promise<void>;
  report(stage: keyof typeof STAGES, share: number): void;
}

/** Fits a tagger, with no server or database. Documents without tags are skipped. */
export async function fitTagger(
  documents: TaggedDocuments,
  input: TaggerInput = {},
  { plugins, ...run }: TaggerRun & { plugins?: readonly SemanticPlugin[] } = {},
): Promise<Tagger> {
  const registry = new PluginRegistry(plugins, run.encoders);
  const settings = resolveTagger(input, registry);
  parseOptions(z.int().min(1).optional(), run.threads, 'threads');
  const plugin = registry.get(settings.topics.plugin);
  return Tagger.open(await fitTaggerData(documents, settings, plugin, run), plugin, {
    encoders: run.encoders,
  });
}

/**
 * The ranker has to learn how far each signal can be trusted on a text that it has not seen. So the tags are
 * also learned without a validation cut, and the ranker is trained on that cut.
 */
export async function fitTaggerData(
  documents: TaggedDocuments,
  given: TaggerSettings,
  plugin: SemanticPlugin,
  { threads = usableCores(), signal, encoders = [], onProgress }: TaggerRun = {},
): Promise<TaggerData> {
  let reported = 0;
  const report: Run['report'] = (stage, share) => {
    const [start, end] = STAGES[stage];
    const percent = Math.floor(100 * (start + (end - start) * share));
    if (percent > reported) onProgress?.((reported = percent) / 100);
  };
  const encoder = given.encoder === undefined ? undefined : chooseEncoder(encoders, given.encoder);
  const run = { threads, signal, report, encoder, random: seededRandom(given.seed), pace: pacer(signal) };
  const { vectorizer, model, examples, cut } = await readExamples(documents, given, plugin, run);
  const settings = { ...given, pipeline: vectorizer.pipeline };
  const names = examples.nameTerms.map((terms) => terms.map((term) => vectorizer.columnOf(term)));
  const onShare = (share: number) => report('profiles', share);
  const { trial, final: profiles } = await fitProfiles(examples, names, new Set(cut.keys()), {
    ...run,
    seed: given.seed,
    onShare,
  });
  const reader = new QuestionReader(vectorizer, examples.keys.length, model, examples.encoded?.encoding);
  const ranker =
    cut.size > 0
      ? await trainRanker([...cut.values()], examples, trial, reader, settings, run)
      : untrainedRanker(signalCount(!!encoder));
  const { vocabulary } = vectorizer;
  return { settings, vocabulary, model: model.data, examples, profiles, ranker, validationSize: cut.size };
}

/** Turns the documents into vectors of terms and topics, and draws the validation cut, by row. */
async function readExamples(
  documents: TaggedDocuments,
  settings: TaggerSettings,
  plugin: SemanticPlugin,
  { report, ...run }: Run,
) {
  const { pipeline, topics: topicSettings } = settings;
  const set = await readTrainingSet(documents, pipeline.analysis, { ...run, sampleSize: VALIDATION.most });
  const { keys, tagNames, tags, sample, counts } = set;
  const { vectorizer: learned, counts: matrix } = Vectorizer.learn(counts.all, pipeline, keptSpans);
  const { documentFrequencies } = learned.vocabulary;
  if (counts.words.terms.length === 0 || matrix.columns === 0) {
    const remedy = 'Add text, or loosen the pipeline: set removeStopWords to false, for example.';
    throw new LatentError('EMPTY_VOCABULARY', `The pipeline leaves the tagged documents no term. ${remedy}`);
  }
  const weights = termWeights(pipeline.weighting, documentFrequencies, smoothed(keys.length), matrix);
  const vectorizer = new Vectorizer(learned.pipeline, { ...learned.vocabulary, weights }, keptSpans);

  const size = Math.floor(VALIDATION.share * keys.length);
  const drawn = sample.slice(0, size < VALIDATION.least ? 0 : size);
  const cut = new Map(drawn.map(({ row, document }) => [row, document]));
  const { threads, signal } = run;
  const model = await fitTagTopics(
    counts.words,
    membersOf(tags, new Set(cut.keys())),
    topicSettings,
    plugin,
    {
      threads,
      signal,
      onStep: ({ iteration }) =>
        report('topicModel', Math.min(1, iteration / topicSettings.stopping.maxIterations)),
    },
  );
  const topics = await topicVectors(model, counts.words, run, (done) =>
    report('topicVectors', done / keys.length),
  );
  const vectors = vectorizer.weigh(matrix);
  const examples: ExampleTable = {
    keys,
    vectors,
    topics,
    tags,
    tagNames,
    nameTerms: nameTerms(tagNames, vectorizer.analyzer()),
    ...(run.encoder && { encoded: await encodeTags(run.encoder, set, run) }),
  };
  return { vectorizer, model, examples, cut };
}

async function encodeTags(
  encoder: Encoder,
  { tagNames, sample, vectors }: TrainingSet,
  context: RunContext,
): Promise<EncodedTags> {
  const encoding = recordOf(
    encoder,
    sample.map(({ document }) => document),
  );
  const names = await gathered(
    withVectors(
      tagNames.map((name) => name.replace(/[-_]/g, ' ')),
      encoder,
      context,
    ),
  );
  return {
    encoding,
    examples: stackBytes(vectors, encoding.dimensions),
    names: documentVectors(names, encoding),
  };
}

async function trainRanker(
  cut: readonly TaggedDocument[],
  table: ExampleTable,
  profiles: TagProfiles,
  reader: QuestionReader,
  settings: TaggerSettings,
  run: Run,
): Promise<Float64Array> {
  const examples = await Examples.open(table, reader);
  for (const { key } of cut) examples.forget(key!);
  const finder = new CandidateFinder(examples, profiles, settings);
  const judgments: Judgment[] = [];
  for (const [i, reading] of (await reader.read(cut, run)).entries()) {
    const truth = new Set(cut[i].tags!.map((name) => examples.tags.numberOf(name)));
    for (const { tag, signals } of finder.find(reading).candidates)
      judgments.push({ signals, applies: truth.has(tag) });
    await run.pace();
  }
  return fitRanker(judgments, signalCount(!!run.encoder), run.random, run.pace);
}
