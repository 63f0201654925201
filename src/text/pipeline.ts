import { z } from 'zod';
import { choice, optionGroup, parseOptions } from '../options.js';
import { weightingScheme } from './weighting.js';

const preset = choice('PipelinePreset', 'A starting point for the other pipeline options.', {
  STANDARD: 'Mixed English and Chinese: words in lower case, no stop words or numbers, stems, and pruning.',
  PRETOKENIZED: 'Splits on white space, and changes or drops nothing.',
});

/** The options that turn a text into terms, with no knowledge of other texts. */
const analysisOptions = z.object({
  tokenizer: choice('Tokenizer', 'How a text is cut into tokens.', {
    WORDS: 'Runs of letters and digits in any script, with Chinese cut into words.',
    WHITESPACE: 'Whatever stands between white space.',
  }),
  normalize: z.boolean().describe("Apply Unicode NFKC and lower case, and drop a final 's."),
  removeStopWords: z.boolean().describe('Drop the built-in English and Chinese function words.'),
  keepNumbers: z.boolean().describe('Keep tokens that have no letter.'),
  minTokenLength: z.int().min(1).describe('Drop shorter tokens. Chinese words are exempt.'),
  maxTokenLength: z.int().min(1).nullable().describe('Drop longer tokens.'),
  stemmer: choice('Stemmer', 'How English words are reduced to stems.', {
    NONE: 'Words stay as they are.',
    PORTER: "Porter's algorithm of 1980.",
    PORTER2: 'Its successor, the Snowball English stemmer.',
  }),
});

/** The options that choose among the terms of a corpus. Null leaves the choice to LatentQL. */
const selectionOptions = z.object({
  minDocuments: z
    .int()
    .min(1)
    .nullable()
    .describe('Drop terms in fewer documents. By default 1 to 5, by corpus size.'),
  maxDocumentShare: z
    .number()
    .gt(0)
    .max(1)
    .nullable()
    .describe('Drop terms in a larger share of the documents.'),
  maxTerms: z.int().min(1).nullable().describe('Keep at most this many terms, the most frequent.'),
});

export type Analysis = z.output<typeof analysisOptions>;
export type Selection = z.output<typeof selectionOptions>;

/** A pipeline with every option settled, as a model keeps it. */
export interface Pipeline {
  readonly analysis: Analysis;
  readonly selection: Selection;
  readonly weighting: string;
}

export const pipelineInput = optionGroup(
  'PipelineInput',
  'How texts become a matrix. Options override the preset.',
  {
    preset: preset.default('STANDARD'),
    ...analysisOptions.partial().shape,
    ...selectionOptions.partial().shape,
    weighting: weightingScheme.optional(),
  },
);

export type PipelineInput = z.input<typeof pipelineInput>;

const presets: Record<z.output<typeof preset>, Analysis & Selection> = {
  STANDARD: {
    tokenizer: 'WORDS',
    normalize: true,
    removeStopWords: true,
    keepNumbers: false,
    minTokenLength: 2,
    maxTokenLength: 40,
    stemmer: 'PORTER2',
    minDocuments: null,
    maxDocumentShare: null,
    maxTerms: 100_000,
  },
  PRETOKENIZED: {
    tokenizer: 'WHITESPACE',
    normalize: false,
    removeStopWords: false,
    keepNumbers: true,
    minTokenLength: 1,
    maxTokenLength: null,
    stemmer: 'NONE',
    minDocuments: 1,
    maxDocumentShare: 1,
    maxTerms: null,
  },
};

export function resolvePipeline(input: PipelineInput = {}, defaultWeighting = 'nnn'): Pipeline {
  const { preset, weighting = defaultWeighting, ...given } = parseOptions(pipelineInput, input, 'pipeline');
  const overrides = Object.entries(given).filter(([, value]) => value !== undefined);
  const options = { ...presets[preset], ...Object.fromEntries(overrides) };
  return { analysis: analysisOptions.parse(options), selection: selectionOptions.parse(options), weighting };
}
