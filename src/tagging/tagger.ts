import { z } from 'zod';
import { decodeArtifact, encodeArtifact } from '../artifact.js';
import { recordedEncoder } from '../encoders/choice.js';
import type { Encoder } from '../encoders/contract.js';
import { LatentError } from '../errors.js';
import { keptSpans } from '../linguistics/token-filters.js';
import { sum } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { gathered } from '../model/documents.js';
import { withVectors } from '../model/encoding.js';
import type { ModelData } from '../model/model-data.js';
import { TopicModel } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import { pacer } from '../pacer.js';
import type { SemanticPlugin } from '../plugins/contract.js';
import { PluginRegistry } from '../plugins/registry.js';
import { Vectorizer, type Vocabulary } from '../text/vectorizer.js';
import { toBytes } from '../vectors/meanings.js';
import { CandidateFinder } from './candidates.js';
import { taggedDocument, type Question, type TaggedDocument } from './documents.js';
import { Examples, type ExampleTable, type Feedback, type LateExample } from './examples.js';
import { termWeight } from './linear.js';
import { suggestOptions, type SuggestOptions, type TaggerSettings, type TagMethod } from './options.js';
import type { TagProfiles } from './profiles.js';
import { logistic, logOdds } from './ranker.js';
import { QuestionReader, type Reading } from './readings.js';
import { keywords, tfidfNeighbours, topicNeighbours, type TagScores } from './votes.js';

/** All that a tagger is, as plain data. */
export interface TaggerData {
  readonly settings: TaggerSettings;
  readonly vocabulary: Vocabulary;
  readonly model: ModelData;
  readonly examples: ExampleTable;
  readonly profiles: TagProfiles;
  readonly ranker: Float64Array;
  /** How many documents the ranker was trained on. */
  readonly validationSize: number;
  readonly feedback?: Feedback;
}

interface Opening {
  readonly threads?: number;
  /** A tagger that was fitted with an encoder needs it among these. */
  readonly encoders?: readonly Encoder[];
}

export interface Suggestion {
  readonly tag: string;
  /** From 0 to 1. For `LEARNED` it is the probability that the tag applies. */
  readonly score: number;
  /** The nearest documents that have the tag, nearest first. */
  readonly evidence: { readonly key: string; readonly similarity: number }[];
  /** The words of the text that speak for the tag, strongest first. */
  readonly terms: string[];
}

/** A text with one term in twenty changed has about this TF-IDF cosine with its original. */
const COPY_COSINE = 0.95;
const EVIDENCE = 5;
/** Roughly what a term or a key takes, with its entry in a map. */
const BYTES_PER_NAME = 100;
/** Texts are read this many at a time. */
const BATCH = 256;

/** Suggests tags for a text. What was fitted never changes, while its examples follow `learn` and `forget`. */
export class Tagger {
  private readonly finder: CandidateFinder;

  private constructor(
    readonly data: TaggerData,
    readonly model: TopicModel,
    private readonly reader: QuestionReader,
    private readonly examples: Examples,
    /** The encoder that it was fitted with, if any. */
    readonly encoder?: Encoder,
  ) {
    this.finder = new CandidateFinder(examples, data.profiles, data.settings);
  }

  static async open(
    data: TaggerData,
    plugin: SemanticPlugin,
    { threads = 1, encoders = [] }: Opening = {},
  ): Promise<Tagger> {
    const encoding = data.examples.encoded?.encoding;
    const model = new TopicModel(data.model, plugin);
    const vectorizer = new Vectorizer(data.settings.pipeline, data.vocabulary, keptSpans);
    const reader = new QuestionReader(vectorizer, data.examples.keys.length, model, encoding);
    const examples = await Examples.open(data.examples, reader, threads);
    for (const key of data.feedback?.forgotten ?? []) examples.forget(key);
    await examples.learn(data.feedback?.learned ?? []);
    return new Tagger(data, model, reader, examples, encoding && recordedEncoder(encoders, encoding));
  }

  /**
   * Opens what `save` wrote. A tagger whose topics come from a plugin that is not built in needs that plugin. With
   * `threads`, which look for neighbours together, `close` it after use.
   */
  static async load(
    bytes: Uint8Array,
    plugins: readonly SemanticPlugin[] | PluginRegistry = [],
    { threads = 1, encoders }: Opening = {},
  ): Promise<Tagger> {
    parseOptions(z.int().min(1), threads, 'threads');
    const data = decodeArtifact<TaggerData>(bytes);
    if (!data?.ranker) throw new LatentError('BAD_FILE', 'This artifact is not a tagger.');
    const registry = plugins instanceof PluginRegistry ? plugins : new PluginRegistry(plugins, encoders);
    return Tagger.open(data, registry.get(data.model.plugin), { threads, encoders: registry.encoders });
  }

  /** The tagger with its feedback so far. */
  save(): Uint8Array {
    return Buffer.concat(encodeArtifact({ ...this.data, feedback: this.examples.feedback }));
  }

  /** How many tagged documents it knows now. */
  get documentCount(): number {
    return this.examples.size;
  }

  /** Roughly the memory that it takes. */
  get bytes(): number {
    const { profiles, vocabulary } = this.data;
    const matrices = [profiles.linear.weights, profiles.centroids, this.model.factors.terms];
    const entries = sum(matrices.map(({ values }) => values.length));
    return (
      this.examples.bytes + 8 * entries + BYTES_PER_NAME * (vocabulary.terms.length + this.documentCount)
    );
  }

  /** The best tags for a text, best first. Without an encoder, a text with no known word gets none. */
  async suggest(text: string | Question, options?: SuggestOptions): Promise<Suggestion[]> {
    return (await this.suggestAll([text], options))[0];
  }

  /** `suggest` for each text. The answer for one does not depend on the others. */
  async suggestAll(
    texts: readonly (string | Question)[],
    options: SuggestOptions = {},
    signal?: AbortSignal,
  ): Promise<Suggestion[][]> {
    const {
      first,
      threshold,
      method = this.data.settings.method,
    } = parseOptions(suggestOptions, options, 'options');
    const questions = parseOptions(questionList, texts, 'texts');
    const answers: Suggestion[][] = [];
    for await (const reading of this.read(questions, { signal, encode: method === 'LEARNED' })) {
      const scored = this.judge(reading, method);
      const tags = [...scored.scores.keys()];
      const scores = [...scored.scores.values()];
      const best = topIndices(scores, first, (i) => scores[i] > 0 && scores[i] >= threshold);
      answers.push(best.map((i) => this.explain(tags[i], reading, scored)));
    }
    return answers;
  }

  /** Whether each text is a copy, or nearly one, of a document that it has learned from. */
  async hasSeen(texts: readonly (string | Question)[], signal?: AbortSignal): Promise<boolean[]> {
    const seen: boolean[] = [];
    for await (const reading of this.read(parseOptions(questionList, texts, 'texts'), { signal }))
      seen.push(this.examples.nearest(reading, 'terms', 1)[0]?.termCosine >= COPY_COSINE);
    return seen;
  }

  /** Makes documents count from now on, each in place of any with its key. One without tags is forgotten. */
  async learn(documents: readonly (TaggedDocument & { key: string })[]): Promise<void> {
    const checked = parseOptions(keyedDocumentList, documents, 'documents');
    const latest = [...new Map(checked.map((document) => [document.key, document])).values()];
    const tagged = latest.filter(({ tags }) => tags?.length);
    const learned: LateExample[] = [];
    for await (const { terms, weights, topics, meaning } of this.read(tagged, { encode: true })) {
      const { key, tags } = tagged[learned.length];
      const vector = meaning && { meaning: toBytes({ rows: 1, columns: meaning.length, values: meaning }) };
      learned.push({ key, tags: tags!, terms, weights, topics, ...vector });
    }
    this.forget(latest.map(({ key }) => key));
    await this.examples.learn(learned);
  }

  /** Makes documents count no more. A tag that no document has left is never suggested. */
  forget(keys: readonly string[]): void {
    for (const key of parseOptions(keyList, keys, 'keys')) this.examples.forget(key);
  }

  /** Ends the helper threads. The tagger goes on working, on the calling thread. */
  close(): void {
    this.examples.close();
  }

  private async *read(
    questions: readonly Question[],
    { signal, encode }: { signal?: AbortSignal; encode?: boolean },
  ): AsyncGenerator<Reading> {
    const context = { threads: 1, signal };
    const pace = pacer(signal);
    for (let from = 0; from < questions.length; from += BATCH) {
      let batch = questions.slice(from, from + BATCH);
      if (encode && this.encoder)
        batch = (await gathered(withVectors(batch, this.encoder, context))) as Question[];
      for (const reading of await this.reader.read(batch, context)) {
        yield reading;
        await pace();
      }
    }
  }

  private judge(reading: Reading, method: TagMethod): TagScores {
    const { settings, ranker } = this.data;
    const understood = method === 'LEARNED' && reading.meaning?.some(Boolean);
    if (!understood && !reading.words.some((_, i) => this.examples.knows(reading.terms[i])))
      return { scores: new Map(), voters: [] };
    if (method !== 'LEARNED') return paperMethods[method](reading, this.examples, settings);
    const { candidates, voters } = this.finder.find(reading);
    const scores = new Map(candidates.map(({ tag, signals }) => [tag, logistic(logOdds(ranker, signals))]));
    return { scores, voters };
  }

  private explain(tag: number, reading: Reading, { scores, voters }: TagScores): Suggestion {
    const { examples } = this;
    const name = examples.tags.terms[tag];
    const support = reading.words.map((_, i) => {
      const term = reading.terms[i];
      const weight = termWeight(this.data.profiles.linear, examples.columnOf(term), tag);
      return reading.weights[i] * (name.includes(term) ? Math.max(1, weight) : weight);
    });
    return {
      tag: examples.tags.names[tag],
      score: scores.get(tag)!,
      evidence: voters
        .filter(({ tags }) => tags.includes(tag))
        .slice(0, EVIDENCE)
        .map(({ row, similarity }) => ({ key: examples.keyOf(row), similarity })),
      terms: topIndices(support, EVIDENCE, (i) => support[i] > 0).map((i) => reading.words[i]),
    };
  }
}

const paperMethods = {
  TOPIC_NEIGHBOURS: topicNeighbours,
  TFIDF_NEIGHBOURS: tfidfNeighbours,
  KEYWORDS: keywords,
};

const questionList = z.array(
  z.preprocess(
    (text) => (typeof text === 'string' ? { text } : text),
    taggedDocument.pick({ title: true, text: true, passageVectors: true }),
  ),
);
const keyedDocumentList = z.array(taggedDocument.extend({ key: z.string() }));
const keyList = z.array(z.string());
