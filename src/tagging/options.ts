import { z } from 'zod';
import { LatentError, quote } from '../errors.js';
import { choice, parseOptions } from '../options.js';
import { given, resolveFit, type FitSettings } from '../model/settings.js';
import { algorithmInput, type PluginRegistry } from '../plugins/registry.js';
import { stoppingInput } from '../plugins/stopping.js';
import { pipelineAsInput, pipelineInput, resolvePipeline, type Pipeline } from '../text/pipeline.js';

export const tagMethod = choice('TagMethod', 'How tags are ranked for a text.', {
  LEARNED: 'A learned ranker over the other methods, per-tag linear scores, the title and co-occurrence.',
  TOPIC_NEIGHBOURS: "Zhan and Wang's method: neighbours by topic cosine, re-scored with TF-IDF, and a vote.",
  TFIDF_NEIGHBOURS: 'A baseline: a vote among the nearest documents by TF-IDF cosine.',
  KEYWORDS: 'A baseline: a search for the names of the tags in the text.',
});

export type TagMethod = z.output<typeof tagMethod>;

const taggerOptions = z.object({
  method: tagMethod
    .default('LEARNED')
    .describe('The method for requests that name none. A tagger offers all four.'),
  neighbours: z.int().min(1).max(200).default(30).describe('How many similar documents vote.'),
  topicWeight: z
    .number()
    .min(0)
    .max(1)
    .default(0.1)
    .describe("The topic cosine's share in a neighbour's similarity. The TF-IDF cosine has the rest."),
  minSimilarity: z
    .number()
    .min(0)
    .max(1)
    .default(0)
    .describe('A neighbour votes only above this similarity.'),
  encoder: z
    .string()
    .min(1)
    .optional()
    .describe('One of the `encoders`. LEARNED then goes by meaning as well as by words.'),
  seed: z.int32().default(1).describe('The same seed gives the same tagger, on any number of threads.'),
});

/** What to fit. The library and the `fitTagger` mutation take the same options. */
export const taggerInput = z.strictObject({
  ...taggerOptions.shape,
  algorithm: algorithmInput.optional(),
  pipeline: pipelineInput.optional(),
  stopping: stoppingInput.optional(),
});

export type TaggerInput = z.input<typeof taggerInput>;

/** A tagger's options with every default settled, as plain data. */
export interface TaggerSettings extends Readonly<z.output<typeof taggerOptions>> {
  /** How texts become the vectors that neighbours and linear scores use. */
  readonly pipeline: Pipeline;
  /** How the topic model of the tags is fitted. */
  readonly topics: FitSettings;
}

/** Topics only lend a hand here, and gain nothing from a longer fit or from rarer terms. */
const TOPIC_ITERATIONS = 40;
const TOPIC_TERMS = 50_000;

export function resolveTagger(input: TaggerInput, registry: PluginRegistry): TaggerSettings {
  const { algorithm, pipeline: asked = {}, stopping, ...options } = parseOptions(taggerInput, input, 'input');
  const encoder = registry.encoder(options.encoder);
  if (encoder && 'field' in encoder)
    throw new LatentError(
      'NOT_APPLICABLE',
      `A tagger has to encode each new text, which ${quote(options.encoder)} cannot. Name a model or a service.`,
    );
  // What a topic model drops as noise often names a tag: "R", "2008", a word that was seen once, "@Override".
  // And "python-3" has to count for "python".
  const wide = {
    minTokenLength: 1,
    keepNumbers: true,
    minDocuments: 1,
    maxDocumentShare: 1,
    removeHandles: false,
    keepNames: false,
  };
  const pipeline = resolvePipeline({ ...wide, maxTerms: 500_000, ...given(asked) }, 'ltc');
  // The other defaults were chosen with this plain LDA.
  const topics = resolveFit(
    {
      algorithm: algorithm ?? { lda: { seed: options.seed, start: 'RANDOM', optimizePriors: false } },
      pipeline: { ...wide, maxTerms: TOPIC_TERMS },
      stopping: stopping ?? { maxIterations: TOPIC_ITERATIONS },
    },
    registry,
  );
  // Similarities are cosines, so vectors have unit length whatever the scheme says.
  const weighting = `${pipeline.weighting.slice(0, 2)}c`;
  return { ...options, pipeline: { ...pipeline, weighting }, topics };
}

/** The input that resolves to `settings`. */
export function taggerAsInput({ pipeline, topics, ...options }: TaggerSettings): TaggerInput {
  const algorithm = { [topics.plugin]: topics.options };
  return { ...options, algorithm, pipeline: pipelineAsInput(pipeline), stopping: topics.stopping };
}

export const suggestOptions = z.strictObject({
  first: z.int().min(0).max(1000).default(5).describe('At most this many tags.'),
  threshold: z.number().min(0).max(1).default(0).describe('Leave out tags that score less.'),
  method: tagMethod.optional().describe('By default, the method that the tagger was fitted with.'),
});

export type SuggestOptions = z.input<typeof suggestOptions>;
