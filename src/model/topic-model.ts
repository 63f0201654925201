import { encodeArtifact } from '../artifact.js';
import { recordedEncoder } from '../encoders/choice.js';
import type { Encoder } from '../encoders/contract.js';
import { LatentError } from '../errors.js';
import { keptSpans } from '../linguistics/token-filters.js';
import { rowOf, type DenseMatrix, type Matrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { parseOptions } from '../options.js';
import type { Factors, PluginInput, RunContext, Score, SemanticPlugin } from '../plugins/contract.js';
import { isSigned, readsVectors, scorePlugin, transformBatches, withThreads } from '../plugins/host.js';
import { PluginRegistry } from '../plugins/registry.js';
import type { Trace } from '../plugins/trace.js';
import type { Counts } from '../text/counter.js';
import { Vectorizer } from '../text/vectorizer.js';
import { countCorpus } from './counting.js';
import {
  flatMapped,
  gathered,
  textOf,
  textsOf,
  withText,
  type Documents,
  type ModelDocument,
} from './documents.js';
import { withVectors } from './encoding.js';
import { needsTexts, readExtras } from './extras.js';
import { topicLabels, type Labels } from './labels.js';
import { storedMixtures } from './mixtures.js';
import { askedSettings, decodeModel, settledInput, type ModelData } from './model-data.js';
import type { FitReport, Remark } from './report.js';
import { withoutSentences } from './sentences.js';
import type { FitInput, FitSettings } from './settings.js';
import { columnsOfTerms } from './term-argument.js';
import { TermSpace, type SimilarityMeasure } from './term-space.js';
import { tokenTopics, type TopicToken } from './token-topics.js';
import { TopicTerms } from './topic-terms.js';

export type { FitReport };

export interface WeightedTerm {
  readonly term: string;
  readonly weight: number;
}

export interface ScoredTerm {
  readonly term: string;
  readonly score: number;
}

export interface Topic {
  readonly index: number;
  /** Your own label, or else the automatic one. */
  readonly label: string;
  /** The three of its leading terms that best tell it from the other topics. */
  readonly automaticLabel: string;
  /** The singular value, or p(z). */
  readonly strength: number;
}

/** A text as the model sees it. */
export interface Mixture {
  /** p(z|d), or signed coordinates. All zeros where the text has no known term. */
  readonly vector: Float32Array;
  /** The words that passed the pipeline but are not in the vocabulary. */
  readonly unknownTerms: string[];
}

export interface ReadDocuments {
  /** Of every term that passes the pipeline, those pruned from the model's vocabulary too. */
  readonly counts: Counts;
  readonly input: PluginInput;
}

/** The `first` heaviest topics of a mixture, by magnitude. */
export function leadingTopics(vector: Float32Array, first: number): { index: number; weight: number }[] {
  const indices = topIndices(vector.map(Math.abs), first, (index) => vector[index] !== 0);
  return indices.map((index) => ({ index, weight: vector[index] }));
}

/** The heaviest topic of each mixture, by magnitude, or −1 where it has no topics. */
export async function leadingTopicOfEach(batches: AsyncIterable<DenseMatrix>): Promise<number[]> {
  const topics: number[] = [];
  for await (const batch of batches)
    for (let row = 0; row < batch.rows; row++)
      topics.push(leadingTopics(rowOf(batch, row), 1)[0]?.index ?? -1);
  return topics;
}

/** A fitted model of any plugin. It never changes. */
export class TopicModel {
  readonly vectorizer: Vectorizer;
  readonly factors: Factors;
  /** The encoder that it was fitted with, if any. It refuses to encode unless it was among `encoders`. */
  readonly encoder?: Encoder;
  private readonly topicTerms: TopicTerms;
  private readonly termSpace: TermSpace;
  private topicList?: Topic[];
  private wordColumns?: Map<string, number>;

  constructor(
    readonly data: ModelData,
    readonly plugin: SemanticPlugin,
    private readonly encoders: readonly Encoder[] = [],
  ) {
    this.encoder = data.encoding && recordedEncoder(encoders, data.encoding);
    this.vectorizer = new Vectorizer(data.pipeline, data.vocabulary, keptSpans);
    this.factors = plugin.factors(data.state);
    this.topicTerms = new TopicTerms(this.factors);
    this.termSpace = new TermSpace(this.factors, {
      company: data.company,
      documentFrequencies: data.vocabulary.documentFrequencies,
    });
  }

  /** Opens what `save` wrote. It needs the model's plugin, if that is not built in, and its encoder. */
  static load(
    bytes: Uint8Array,
    plugins: readonly SemanticPlugin[] | PluginRegistry = [],
    encoders?: readonly Encoder[],
  ): TopicModel {
    const data = decodeModel(bytes);
    const registry = plugins instanceof PluginRegistry ? plugins : new PluginRegistry(plugins, encoders);
    return new TopicModel(data, registry.get(data.plugin), registry.encoders);
  }

  /** A model of the same plugin and encoder, with `changes` to its data. */
  with(changes: Partial<ModelData>): TopicModel {
    return new TopicModel({ ...this.data, ...changes }, this.plugin, this.encoders);
  }

  save(): Uint8Array {
    return Buffer.concat(encodeArtifact(this.data));
  }

  /** The same model with these labels of your own, in place of any that it had. */
  withLabels(labels: Labels): TopicModel {
    const checked = parseOptions(topicLabels, labels, 'labels');
    for (const topic of Object.keys(checked)) this.checkTopic(Number(topic));
    return this.with({ labels: checked });
  }

  withWarnings(warnings: readonly Remark[]): TopicModel {
    const { report } = this.data;
    return this.with({ report: { ...report, warnings: [...report.warnings, ...warnings] } });
  }

  /** All that was asked for or chosen. A fit of the same documents with this input gives the same bits. */
  get settings(): FitInput {
    return settledInput(this.data, this.plugin);
  }

  /** Its settings as they were asked for, which a model that descends from it inherits. */
  get asked(): FitSettings {
    return askedSettings(this.data);
  }

  get report(): FitReport {
    return this.data.report;
  }

  get topicCount(): number {
    return this.factors.strengths.length;
  }

  get probabilistic(): boolean {
    return this.plugin.capabilities.probabilistic;
  }

  /** Whether its factors are directions, as LSA's, and not amounts. */
  get signed(): boolean {
    return isSigned(this.plugin);
  }

  get trace(): Trace {
    return this.data.trace;
  }

  /** What mixtures are multiplied by before they are compared: the strengths, if they are signed coordinates. */
  get similarityScales(): Float64Array {
    return this.probabilistic ? this.factors.strengths.map(() => 1) : this.factors.strengths;
  }

  get topics(): readonly Topic[] {
    const { vocabulary, labels, automaticLabels } = this.data;
    return (this.topicList ??= this.topicTerms.labels(vocabulary.words).map((fromTerms, index) => {
      const automaticLabel = automaticLabels?.[index] ?? fromTerms;
      return {
        index,
        strength: this.factors.strengths[index],
        label: labels?.[index] ?? automaticLabel,
        automaticLabel,
      };
    }));
  }

  /** A topic's heaviest terms, by magnitude. */
  terms(topic: number, first = 10): WeightedTerm[] {
    this.checkTopic(topic);
    const { columns, values } = this.factors.terms;
    const { words } = this.data.vocabulary;
    return this.topicTerms
      .top(topic, first)
      .map((term) => ({ term: words[term], weight: values[term * columns + topic] }));
  }

  /** The terms nearest to a word, or to the mean of several. */
  async similarTerms(
    text: string,
    first = 10,
    measure: SimilarityMeasure = 'ASSOCIATION',
  ): Promise<ScoredTerm[]> {
    const nearest = await this.termSpace.nearest(this.columnsOf(text), measure, first);
    return nearest.map(({ term, score }) => ({ term: this.data.vocabulary.words[term], score }));
  }

  /** The mixture of each document. It is the same alone or in a batch. */
  async transform(documents: Documents, context: Partial<RunContext> = {}): Promise<Mixture[]> {
    const { counts, input } = await this.read(documents, context);
    const { unknownTerms } = this.vectorizer.known(counts);
    const mixtures: Mixture[] = [];
    for await (const batch of this.project(input, withThreads(context))) {
      for (let row = 0; row < batch.rows; row++) {
        mixtures.push({ vector: rowOf(batch, row), unknownTerms: unknownTerms(mixtures.length) });
      }
    }
    return mixtures;
  }

  /** The mixtures of documents, in the form that an index stores. */
  async foldIn(documents: Documents, context: Partial<RunContext> = {}): Promise<Matrix> {
    return this.mixturesOf((await this.read(documents, context)).input, context);
  }

  /** The plugin's own measure of how well it explains `documents`. */
  async score(documents: Documents, context: Partial<RunContext> = {}): Promise<Score[]> {
    const { input } = await this.read(documents, context);
    return scorePlugin(this.plugin, this.data.state, input, withThreads(context));
  }

  /** Each token of a text, with its place and its likeliest topic. */
  async tokens(text: string): Promise<TopicToken[]> {
    const [{ vector }] = await this.transform([text]);
    return (await tokenTopics(this, [{ text, vector }]))[0];
  }

  /** The documents with what the model's encoder, if it has one, makes of their passages. */
  encode(documents: Documents, context: Partial<RunContext> = {}): Documents {
    const { encoder, data } = this;
    if (!encoder) return documents;
    return withVectors(documents, encoder, {
      ...withThreads(context),
      dimensions: data.encoding!.dimensions,
    });
  }

  /** Turns documents into the plugin's input. With `wordsOnly` it is the weighted matrix alone, and nothing is encoded. */
  async read(
    given: Documents,
    { wordsOnly, ...context }: Partial<RunContext> & { wordsOnly?: boolean } = {},
  ): Promise<ReadDocuments> {
    const encoder = !wordsOnly && readsVectors(this.plugin) ? this.encoder : undefined;
    const documents = encoder ? this.encode(given, context) : given;
    const boilerplate = new Set(this.data.boilerplate);
    const clean = (document: ModelDocument) =>
      withText(document, withoutSentences(textOf(document), boilerplate));
    const cleaned = boilerplate.size > 0 ? flatMapped(documents, clean) : documents;
    const held = !wordsOnly && needsTexts(this.plugin, encoder) ? await gathered(cleaned) : undefined;
    const counts = await countCorpus(
      textsOf(held ?? cleaned),
      this.data.pipeline.analysis,
      withThreads(context),
    );
    return { counts, input: await this.inputOf(counts, held, context.signal) };
  }

  /** The plugin's input for documents that have been counted. It needs `texts` only if it needs more than counts. */
  async inputOf(
    counts: Counts,
    texts?: readonly ModelDocument[],
    signal?: AbortSignal,
  ): Promise<PluginInput> {
    const { vectorizer, plugin } = this;
    const encoding = readsVectors(plugin) ? this.data.encoding : undefined;
    return {
      ...vectorizer.weigh(vectorizer.known(counts).counts),
      ...(await readExtras(texts, plugin, vectorizer, { signal, encoding })),
    };
  }

  /** The mixtures of documents that have been read, in batches. */
  project(input: PluginInput, context: RunContext): AsyncIterable<DenseMatrix> {
    return transformBatches(this.plugin, this.data.state, input, this.topicCount, context);
  }

  /** The same in one matrix, as an index stores it. */
  mixturesOf(input: PluginInput, context: Partial<RunContext> = {}): Promise<Matrix> {
    return storedMixtures(this.project(input, withThreads(context)), input.rows, this);
  }

  /** The mixtures of rows of counts that are no texts, such as a tag's, in batches. */
  projectCounts(
    { terms, matrix }: Pick<Counts, 'terms' | 'matrix'>,
    context: RunContext,
  ): AsyncIterable<DenseMatrix> {
    const { counts } = this.vectorizer.known({
      terms,
      matrix,
      words: terms,
      analysis: this.data.pipeline.analysis,
    });
    return this.project(this.vectorizer.weigh(counts), context);
  }

  /** The vocabulary columns of a term argument: a word as the model shows it, or all that the pipeline makes of it. */
  columnsOf(text: string): number[] {
    this.wordColumns ??= new Map(this.data.vocabulary.words.map((word, column) => [word, column]));
    const shown = this.wordColumns.get(text);
    return shown === undefined ? columnsOfTerms(text, this.vectorizer) : [shown];
  }

  checkTopic(index: number): void {
    if (Number.isInteger(index) && index >= 0 && index < this.topicCount) return;
    throw new LatentError(
      'NOT_FOUND',
      `There is no topic ${index}. This model's are 0 to ${this.topicCount - 1}.`,
    );
  }
}
