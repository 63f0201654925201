/** Calls plugins, and checks what goes in and what comes back. */
import { LatentError, messageOf } from '../errors.js';
import { freeMemory, usableCores } from '../machine.js';
import {
  denseMatrix,
  isSparse,
  rowOf,
  sliceRows,
  sum,
  type DenseMatrix,
  type Matrix,
  type SparseMatrix,
} from '../math/matrix.js';
import { WORKSPACE_BYTES } from '../math/workspace.js';
import { denseRows } from '../math/row-blocks.js';
import { pacer } from '../pacer.js';
import type {
  CommonOptions,
  Extras,
  Factors,
  Guidance,
  PluginInput,
  RunContext,
  Score,
  SemanticPlugin,
} from './contract.js';
import { withStart } from './start.js';
import type { Stopping } from './stopping.js';
import { TraceRecorder, type Trace, type TraceStep } from './trace.js';

export interface FitRun extends RunContext, Guidance {
  readonly stopping: Stopping;
  onStep?(step: TraceStep): void;
}

/** Whether a plugin's factors are directions, which can be negative, and not amounts. */
export const isSigned = ({ capabilities }: SemanticPlugin): boolean =>
  !capabilities.probabilistic && !capabilities.nonNegative;

/** Threads that are not given are the machine's cores. */
export const withThreads = ({ threads = usableCores(), signal }: Partial<RunContext>): RunContext => ({
  threads,
  signal,
});

export async function fitPlugin(
  plugin: SemanticPlugin,
  matrix: PluginInput,
  options: CommonOptions & Record<string, unknown>,
  { stopping, onStep, ...context }: FitRun,
): Promise<{ state: unknown; trace: Trace }> {
  checkWeights(plugin, matrix);
  checkSize(plugin, matrix, options);
  const guidance = plugin.capabilities.guided ? await withStart(context, matrix, options, context) : {};
  const recorder = new TraceRecorder(stopping, options.topics, plugin.capabilities.window);
  const pace = pacer(context.signal);
  const state = await guarded(plugin, context, () =>
    plugin.fit(supplied(plugin, matrix), options, {
      ...context,
      ...guidance,
      maxIterations: stopping.maxIterations,
      async report(iteration) {
        const step = recorder.record(iteration);
        onStep?.(step);
        await pace();
        return !recorder.stoppedBy;
      },
    }),
  );
  return { state, trace: recorder.finish() };
}

/** The factors of a new fit of `matrix`, checked. */
export async function checkedFactors(
  plugin: SemanticPlugin,
  state: unknown,
  matrix: Pick<SparseMatrix, 'rows' | 'columns'>,
  asked: number,
): Promise<Factors> {
  const factors = await guarded(plugin, {}, async () => plugin.factors(state));
  const topics = (plugin.capabilities.choosesTopics && factors?.strengths?.length) || asked;
  checkMatrix(
    plugin,
    'strengths',
    { rows: 1, columns: topics, values: Float32Array.from(factors?.strengths ?? []) },
    1,
    topics,
  );
  checkMatrix(plugin, 'term factors', factors.terms, matrix.columns, topics);
  checkMatrix(plugin, 'document factors', factors.documents, matrix.rows, topics);
  return factors;
}

/**
 * Transforms `matrix` a batch at a time, pausing between batches. On one thread, which may be the one that
 * answers requests, batches are short; on more, they are long enough to pay for starting the threads.
 */
export async function* transformBatches(
  plugin: SemanticPlugin,
  state: unknown,
  matrix: PluginInput,
  topics: number,
  context: RunContext,
): AsyncGenerator<DenseMatrix> {
  const pace = pacer(context.signal);
  const budget = (context.threads > 1 ? 2e8 : 3e6) / topics;
  for (let from = 0, to = 0; from < matrix.rows; from = to) {
    // A row of the result weighs as much as 16 entries, which bounds the batch when texts are short.
    do to++;
    while (to < matrix.rows && matrix.offsets[to] - matrix.offsets[from] + 16 * (to - from) < budget);
    const batch = await guarded(plugin, context, () =>
      plugin.transform(state, supplied(plugin, sliceInput(matrix, from, to)), context),
    );
    checkMatrix(plugin, 'coordinates', batch, to - from, topics);
    // Whatever a plugin makes of a text of which it knows nothing, it has no topics.
    for (let row = from; row < to; row++) {
      if (isBlank(plugin, matrix, row))
        batch.values.fill(0, (row - from) * topics, (row - from + 1) * topics);
    }
    yield batch;
    await pace();
  }
}

/** Whether a plugin's `transform` and `score` look at vectors. Any fit may, for its start. */
export const readsVectors = ({ needs = [], capabilities }: SemanticPlugin): boolean =>
  needs.includes('vectors') || capabilities.usesEncoder === true;

/** Whether a document has neither a known term nor a vector that the plugin reads. */
export const isBlank = (
  plugin: SemanticPlugin,
  { offsets, values, vectors }: PluginInput,
  row: number,
): boolean =>
  sum(values, offsets[row], offsets[row + 1]) === 0 &&
  !(vectors && readsVectors(plugin) && rowOf(vectors, row).some(Boolean));

export async function joinBatches(
  batches: AsyncIterable<DenseMatrix>,
  rows: number,
  columns: number,
): Promise<DenseMatrix> {
  const joined = denseMatrix(rows, columns);
  let filled = 0;
  for await (const { values } of batches) {
    joined.values.set(values, filled);
    filled += values.length;
  }
  return joined;
}

export async function scorePlugin(
  plugin: SemanticPlugin,
  state: unknown,
  matrix: PluginInput,
  context: RunContext,
): Promise<Score[]> {
  const scores = await guarded(plugin, context, async () => [
    ...(await plugin.score(state, supplied(plugin, matrix), context)),
  ]);
  const bad = scores.find(({ value }) => value !== null && !Number.isFinite(value));
  if (bad) throw failure(plugin, `gave ${bad.value} as its ${bad.metric}`);
  return scores;
}

/** The documents from `from` up to `to`, with their extras. */
export function sliceInput(input: PluginInput, from: number, to: number): PluginInput {
  const { tokens, metadata, vectors } = input;
  return {
    ...sliceRows(input, from, to),
    tokens: tokens && {
      offsets: tokens.offsets.slice(from, to + 1).map((offset) => offset - tokens.offsets[from]),
      columns: tokens.columns.subarray(tokens.offsets[from], tokens.offsets[to]),
    },
    metadata: metadata?.slice(from, to),
    vectors: vectors && denseRows(vectors, from, to),
  };
}

/** Taggers and stopping studies fit on counts alone, which do not do for every plugin. */
function supplied({ name, needs = [] }: SemanticPlugin, input: PluginInput): PluginInput & Extras {
  const missing = needs.find((need) => !input[need]);
  if (!missing) return input as PluginInput & Extras;
  const remedy = missing === 'vectors' ? 'Name an encoder in the fit.' : 'Choose another plugin for this.';
  throw new LatentError(
    'NOT_APPLICABLE',
    `${name} needs each document's ${missing}, and there are none here. ${remedy}`,
  );
}

const failure = (plugin: SemanticPlugin, what: string, cause?: unknown) =>
  new LatentError('PLUGIN_FAILED', `The plugin ${plugin.name} ${what}.`, { cause });

async function guarded<T>(
  plugin: SemanticPlugin,
  { signal }: { signal?: AbortSignal },
  call: () => Promise<T>,
): Promise<T> {
  try {
    return await call();
  } catch (error) {
    if (error instanceof LatentError || signal?.aborted) throw error;
    throw failure(plugin, `failed: ${messageOf(error).replace(/\.$/, '')}`, error);
  }
}

function checkMatrix(
  plugin: SemanticPlugin,
  what: string,
  matrix: Matrix | undefined,
  rows: number,
  columns: number,
): void {
  const length = matrix && isSparse(matrix) ? matrix.offsets[rows] : rows * columns;
  if (matrix?.rows !== rows || matrix.columns !== columns || matrix.values?.length !== length) {
    throw failure(plugin, `gave ${what} that are not ${rows} × ${columns}`);
  }
  const { values } = matrix;
  const least = isSigned(plugin) ? -Number.MAX_VALUE : 0;
  for (let i = 0; i < length; i++) {
    if (!(values[i] >= least && values[i] < Infinity))
      throw failure(plugin, `gave ${values[i]} among its ${what}`);
  }
}

function checkWeights({ name, capabilities }: SemanticPlugin, { values }: SparseMatrix): void {
  const refuse = (need: string) => new LatentError('UNSUITABLE_WEIGHTS', `${name} needs ${need}`);
  let weighted = false;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!Number.isFinite(value)) throw refuse(`finite weights, but one is ${value}.`);
    if (capabilities.probabilistic && value < 0)
      throw refuse(`weights of zero or more, but one is ${value}.`);
    if (capabilities.wholeCounts && !Number.isInteger(value)) {
      throw refuse(
        `whole counts, but one weight is ${value.toPrecision(3)}. Use the weighting "nnn" or "bnn".`,
      );
    }
    weighted ||= value !== 0;
  }
  if (!weighted)
    throw refuse(
      'some weight, but every term is in too many documents to have any. Use the weighting "nnn".',
    );
}

function checkSize(
  plugin: SemanticPlugin,
  matrix: SparseMatrix,
  options: CommonOptions & Record<string, unknown>,
): void {
  const { rows: documents, columns: terms, values } = matrix;
  const size = `${options.topics} topics of ${documents} documents and ${terms} terms`;
  // A mixture model can have more topics than documents; a decomposition cannot.
  const most = plugin.capabilities.probabilistic ? terms : Math.min(documents, terms);
  if (options.topics > most) {
    throw new LatentError(
      'TOO_MANY_TOPICS',
      `${plugin.name} cannot make ${size}. Ask for at most ${most}, or add text.`,
    );
  }
  const shape = { documents, terms, entries: values.length, total: sum(values) };
  const needed = plugin.memory?.(shape, options) ?? 8 * (documents + terms) * options.topics;
  const available = Math.min(WORKSPACE_BYTES, freeMemory());
  if (needed > available) {
    const gigabytes = (bytes: number) => `${(bytes / 2 ** 30).toFixed(1)} GB`;
    const remedy = 'Ask for fewer topics, lower pipeline.maxTerms, or set sampleSize.';
    throw new LatentError(
      'OUT_OF_MEMORY',
      `${size} need about ${gigabytes(needed)}, and a fit can have ${gigabytes(available)}. ${remedy}`,
    );
  }
}
