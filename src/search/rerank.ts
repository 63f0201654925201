/** Reorders another engine's results with a model of those results alone, after Chen, Chen, Yeh and Wu (2015). */
import { z } from 'zod';
import { contentOf } from '../content.js';
import { LatentError } from '../errors.js';
import { countCorpus } from '../model/counting.js';
import { fitCounts } from '../model/fit.js';
import { resolveFit, type FitInput, type FitSettings } from '../model/settings.js';
import type { ModelData } from '../model/model-data.js';
import { TopicModel } from '../model/topic-model.js';
import { optionGroup, parseOptions } from '../options.js';
import { PluginRegistry } from '../plugins/registry.js';
import { readDocuments, type SearchRows } from './documents.js';
import type { Hit } from './hit.js';
import { checkedQuery } from './query.js';
import { searchMethod, type SearchMethod } from './ranker.js';
import { SearchIndex } from './search-index.js';

const MAX_RESULTS = 2000;
const MAX_CHARACTERS = 4_000_000;
const MAX_TOPICS = 100;
const MAX_ITERATIONS = 1000;

export const rerankCandidate = optionGroup('RerankCandidateInput', 'A result from another search engine.', {
  key: z.string().optional().describe('Your own name for it, such as its URL. It is only handed back.'),
  title: z.string().optional().describe('Its title.'),
  text: z.string().describe('Its snippet or text.'),
});

export type RerankCandidate = z.input<typeof rerankCandidate>;

export interface RerankOptions extends Partial<FitInput> {
  readonly method?: SearchMethod;
  readonly registry?: PluginRegistry;
  readonly signal?: AbortSignal;
  /** Runs `fitResults`, by default on this thread. */
  fit?(order: ResultsOrder): Promise<FittedResults | undefined>;
}

export interface ResultsOrder {
  readonly texts: readonly string[];
  readonly settings: FitSettings;
}

export interface FittedResults {
  readonly model: ModelData;
  readonly documents: SearchRows<number>;
}

export interface Reranked extends RerankCandidate {
  /** Its place in the list that was given, from 0. */
  readonly position: number;
  /** Null if it has nothing to match the query by. Such results come last, in the order given. */
  readonly score: number | null;
  readonly hit?: Hit<number>;
}

/** All of `results`, best first. By default the model is LSA. */
export async function rerank(
  query: string,
  results: readonly RerankCandidate[],
  { method, registry = new PluginRegistry(), signal, fit, algorithm, ...input }: RerankOptions = {},
): Promise<Reranked[]> {
  checkedQuery(query, 'query');
  parseOptions(searchMethod.optional(), method, 'method');
  const candidates = parseOptions(z.array(rerankCandidate), results, 'results');
  const settings = resolveFit({ ...input, algorithm: algorithm ?? { lsa: {} } }, registry);
  const texts = candidates.map(contentOf);
  checkLimit(texts.length, MAX_RESULTS, 'results');
  checkLimit(
    texts.reduce((total, { length }) => total + length, 0),
    MAX_CHARACTERS,
    'characters',
  );
  checkLimit(settings.options.topics ?? 0, MAX_TOPICS, 'topics');
  checkLimit(settings.stopping.maxIterations, MAX_ITERATIONS, 'iterations');

  const fitted = await (fit?.({ texts, settings }) ?? fitResults({ texts, settings }, registry, signal));
  const index =
    fitted &&
    (await SearchIndex.open(new TopicModel(fitted.model, registry.get(settings.plugin)), fitted.documents));
  const hits = (await index?.search(query, { method, first: texts.length, signal })) ?? [];

  const found = new Set(hits.map(({ key }) => key));
  return [
    ...hits.map((hit) => ({ ...candidates[hit.key], position: hit.key, score: hit.score, hit })),
    ...candidates.flatMap((rest, position) =>
      found.has(position) ? [] : { ...rest, position, score: null },
    ),
  ];
}

/** The heavy part of `rerank`, from plain data to plain data. Texts with no term at all give nothing. */
export async function fitResults(
  { texts, settings }: ResultsOrder,
  registry: PluginRegistry,
  signal?: AbortSignal,
): Promise<FittedResults | undefined> {
  const run = { threads: 1, signal };
  const counted = await countCorpus(texts, settings.pipeline.analysis, run);
  if (counted.terms.length === 0) return undefined;
  // Results often share all their words with one another, and inverse document frequency would leave no weight.
  const weightless = counted.matrix.indices.length === texts.length * counted.terms.length;
  const pipeline = weightless ? { ...settings.pipeline, weighting: 'nnn' } : settings.pipeline;
  const { model } = await fitCounts(counted, { ...settings, pipeline }, registry.get(settings.plugin), run);
  return {
    model: model.data,
    documents: await readDocuments(
      model,
      texts.map((text, key) => ({ key, text })),
      run,
    ),
  };
}

function checkLimit(given: number, most: number, what: string): void {
  if (given <= most) return;
  const remedy = 'Ask for fewer, or add the texts to a corpus and search that.';
  throw new LatentError(
    'LIMIT_EXCEEDED',
    `rerank takes at most ${most} ${what}, but got ${given}. ${remedy}`,
  );
}
