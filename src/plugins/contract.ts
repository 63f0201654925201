import type { z } from 'zod';
import type { DenseMatrix, Matrix, SparseMatrix } from '../math/matrix.js';

/** The options that the host adds to every plugin's own. */
export interface CommonOptions {
  readonly topics: number;
  readonly seed: number;
}

export type Metadata = Readonly<Record<string, unknown>>;

/** What a plugin may ask for beside the matrix. */
export interface Extras {
  /** The columns of each document's terms in reading order: those from `offsets[d]` up to `offsets[d + 1]`. */
  readonly tokens: { readonly offsets: Int32Array; readonly columns: Int32Array };
  /** Each document's metadata. It is empty for a bare text. */
  readonly metadata: readonly Metadata[];
  /** Documents × dimensions, from the model's encoder. A row has unit length, or is zero if there is no vector. */
  readonly vectors: DenseMatrix;
}

export type Need = keyof Extras;

/** The weighted document-term matrix, with the extras that the plugin needs. */
export type PluginInput<Needs extends Need = never> = SparseMatrix & Pick<Extras, Needs> & Partial<Extras>;

export interface Capabilities {
  /** Factors are probabilities and a mixture sums to 1. Otherwise they are coordinates. */
  readonly probabilistic: boolean;
  /** Factors and coordinates are never below zero, as NMF's. They count as amounts, and not as directions. */
  readonly nonNegative?: boolean;
  /** `fit` may make another number of topics than `options.topics`. The host reads it from the factors. */
  readonly choosesTopics?: boolean;
  /** The matrix must hold whole counts. */
  readonly wholeCounts?: boolean;
  /** `fit` heeds `FitContext.start`, which gives it a good start, seed words and warm starts. */
  readonly guided?: boolean;
  /** It reads `vectors` where the model has an encoder, and does without them where it has none. */
  readonly usesEncoder?: boolean;
  /** For a noisy likelihood: the stopping rules take the mean improvement over this many iterations. */
  readonly window?: number;
}

export interface RunContext {
  readonly signal?: AbortSignal;
  /** How many threads the call may use. The result must not depend on it. */
  readonly threads: number;
}

export interface SeededRun extends RunContext {
  readonly seed: number;
}

/** What a plugin knows after one iteration. */
export interface Iteration {
  readonly logLikelihood?: number;
  /** For a fit with a head start: the likelihood of topics that say nothing, from which its whole gain is counted. */
  readonly baseline?: number;
  /** For a method with no likelihood: how far it is from converged. */
  readonly residual?: number;
  /** The iteration was not yet one of the final method, so only `maxIterations` may end the fit here. */
  readonly warmingUp?: boolean;
}

/** What a guided plugin is told of the topics that it should find. Each part may be missing. */
export interface Guidance {
  /** Terms × topics: how strongly each term should start in each topic. A row of zeros has no preference. */
  readonly start?: DenseMatrix;
  /** If `start` comes from clusters of the documents: the topic of each document, or −1. */
  readonly documentTopics?: Int32Array;
  /** For each seed word, the topic to which it belongs throughout the fit. Other terms have −1. */
  readonly anchors?: Int32Array;
}

export interface FitContext extends RunContext, Guidance {
  /** The fit ends after this many reports of a likelihood, if no rule ends it sooner. */
  readonly maxIterations: number;
  /** Records an iteration, and resolves to whether the fit should go on. Throws if the fit was cancelled. */
  report(iteration: Iteration): Promise<boolean>;
}

/** A model as the product documents × strengths × termsᵀ. */
export interface Factors {
  /** Documents × topics: V, or p(d|z). */
  readonly documents: Matrix;
  /** The singular values, or p(z). */
  readonly strengths: Float64Array;
  /** Terms × topics: U, or p(w|z). */
  readonly terms: DenseMatrix;
}

export interface Score {
  readonly metric: string;
  /** Null where the texts give nothing to measure. */
  readonly value: number | null;
}

/** The size of a document-term matrix. */
export interface Shape {
  readonly documents: number;
  readonly terms: number;
  readonly entries: number;
  /** The sum of the entries: for counts, the number of tokens. */
  readonly total: number;
}

/**
 * A topic model. Matrices have one row per document and one column per term. `State` must be plain data, JSON
 * values and typed arrays, so that the host can store it.
 */
export interface SemanticPlugin<
  Options extends z.ZodObject = z.ZodObject,
  State = unknown,
  Needs extends Need = Need,
> {
  /** Its field under `algorithm`: a GraphQL name that starts in lower case. */
  readonly name: string;
  readonly description: string;
  /** Declared once. The GraphQL input type, defaults, validation and docs derive from it. */
  readonly options: Options;
  readonly defaultWeighting: string;
  readonly capabilities: Capabilities;
  /** What `fit`, `transform` and `score` are to find on their matrix. */
  readonly needs?: readonly Needs[];
  fit(
    matrix: PluginInput<Needs>,
    options: z.output<Options> & CommonOptions,
    context: FitContext,
  ): Promise<State>;
  /** One row of coordinates per document, which depends on that document alone. The host calls it in batches. */
  transform(state: State, matrix: PluginInput<Needs>, context: RunContext): Promise<DenseMatrix>;
  /** How well the model explains these documents. */
  score(state: State, matrix: PluginInput<Needs>, context: RunContext): Promise<Score[]>;
  factors(state: State): Factors;
  /** The values that `fit` gives to options which were left out, so that a model's settings can show them. */
  settle?(options: z.output<Options> & CommonOptions): Partial<z.output<Options>>;
  /**
   * The state that has these `factors`, so that topics can be merged, split and dropped. `origins` is older topics ×
   * new topics: the share of each topic of the `older` state that went to each new one.
   */
  fromFactors?(factors: Factors, older: State, origins: DenseMatrix): State;
  /** The bytes that a fit needs, so that the host can refuse an impossible one before it starts. */
  memory?(shape: Shape, options: z.output<Options> & CommonOptions): number;
}

/** Returns `plugin`, with the types of its options and state inferred. */
export function definePlugin<Options extends z.ZodObject, State, Needs extends Need = never>(
  plugin: SemanticPlugin<Options, State, Needs>,
): SemanticPlugin<Options, State, Needs> {
  return plugin;
}
