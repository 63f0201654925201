import type { z } from 'zod';
import { LatentError } from '../errors.js';
import { choice, optionGroup, parseOptions } from '../options.js';
import { analysisOptions, type Analysis } from './analysis.js';
import { gramSizes } from './features.js';
import { selectionOptions, type Selection } from './selection.js';
import { smartLetters, weightingScheme } from './weighting.js';

export type { Analysis, Selection };

const preset = choice('PipelinePreset', 'A starting point for the other pipeline options.', {
  STANDARD: 'Words in lower case, read in their own language: no stop words or noise, stems, and pruning.',
  PRETOKENIZED: 'Splits on white space, and changes or drops nothing.',
  BLOG_PHRASES: 'The terms of Chen et al. (2015): phrases of Porter stems between stop words, not pruned.',
});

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
    preset: preset.optional().describe('By default STANDARD.'),
    ...analysisOptions.partial().shape,
    ...selectionOptions.partial().shape,
    weighting: weightingScheme.optional(),
  },
);

export type PipelineInput = z.input<typeof pipelineInput>;

/** The options that a stored pipeline may lack, as it reads without them. */
const absent = {
  languages: [],
  removeHandles: false,
  repairText: false,
  keepNames: false,
  mergeIrregularPlurals: false,
  strictNames: false,
};

const standard: Analysis & Selection = {
  languages: null,
  removeHandles: true,
  repairText: true,
  keepNames: true,
  mergeIrregularPlurals: true,
  strictNames: true,
  tokenizer: 'WORDS',
  normalize: true,
  removeMarkup: true,
  removeAddresses: true,
  removeEncodedData: true,
  simplifyChinese: true,
  segmenter: 'JIEBA',
  dictionary: [],
  newWords: null,
  removeStopWords: true,
  stopWords: [],
  stopWordShare: null,
  keepNumbers: false,
  minTokenLength: 2,
  maxTokenLength: 40,
  stemmer: 'PORTER2',
  thesaurus: [],
  partsOfSpeech: null,
  keepEntities: false,
  nounPhrases: false,
  features: 'WORDS',
  minGram: null,
  maxGram: null,
  maxPhraseWords: 4,
  collocations: analysisOptions.shape.collocations.parse({}),
  minDocuments: null,
  maxDocumentShare: null,
  rankBy: 'FREQUENCY',
  minScore: null,
  maxTerms: 100_000,
};

const unpruned = { minDocuments: 1, maxDocumentShare: 1 };

const presets: Record<z.output<typeof preset>, Analysis & Selection> = {
  STANDARD: standard,
  PRETOKENIZED: {
    ...standard,
    ...unpruned,
    ...absent,
    strictNames: true,
    tokenizer: 'WHITESPACE',
    normalize: false,
    removeMarkup: false,
    removeAddresses: false,
    removeEncodedData: false,
    simplifyChinese: false,
    removeStopWords: false,
    keepNumbers: true,
    minTokenLength: 1,
    maxTokenLength: null,
    stemmer: 'NONE',
    maxTerms: null,
  },
  BLOG_PHRASES: {
    ...standard,
    ...unpruned,
    stemmer: 'PORTER',
    mergeIrregularPlurals: false,
    features: 'STOP_WORD_PHRASES',
    maxPhraseWords: 20,
  },
};

export function resolvePipeline(input: PipelineInput = {}, defaultWeighting = 'nnn'): Pipeline {
  const {
    preset = 'STANDARD',
    weighting = defaultWeighting,
    ...given
  } = parseOptions(pipelineInput, input, 'pipeline');
  const overrides = Object.entries(given).filter(([, value]) => value !== undefined);
  const options = { ...presets[preset], ...Object.fromEntries(overrides) };
  const analysis = analysisOptions.parse(options);
  checkConsistent(analysis, given);
  return { analysis, selection: selectionOptions.parse(options), weighting: smartLetters(weighting) };
}

/** The input that resolves to `pipeline`. What it learned is left out, since the same corpus teaches it again. */
export function pipelineAsInput({ analysis, selection, weighting }: Pipeline): PipelineInput {
  const { collocations, ...options } = analysisOptions.parse({ ...absent, ...analysis });
  return {
    ...options,
    ...(options.features === 'COLLOCATIONS' && { collocations }),
    ...selection,
    weighting,
  };
}

/** Refuses options that contradict each other, or that would silently do nothing. */
function checkConsistent(analysis: Analysis, given: PipelineInput): void {
  const refuse = (message: string) => {
    throw new LatentError('BAD_INPUT', `pipeline.${message}.`);
  };
  const { features, minTokenLength, maxTokenLength } = analysis;
  const { min, max } = gramSizes(analysis);
  if (min > max) refuse(`minGram is ${min}: it must not exceed maxGram, which is ${max}`);
  if (minTokenLength > (maxTokenLength ?? Infinity))
    refuse(
      `minTokenLength is ${minTokenLength}: it must not exceed maxTokenLength, which is ${maxTokenLength}`,
    );
  if ((given.minGram || given.maxGram) && !features.endsWith('NGRAMS'))
    refuse(
      `features is ${features}: set it to WORD_NGRAMS or CHARACTER_NGRAMS, or leave out minGram and maxGram`,
    );
  if (given.collocations && features !== 'COLLOCATIONS')
    refuse(`features is ${features}: set it to COLLOCATIONS, or leave out collocations`);
}
