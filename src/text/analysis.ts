import { z } from 'zod';
import { choice, optionGroup } from '../options.js';
import { partOfSpeech } from './parts-of-speech.js';

const entry = z.string().trim().min(1).max(200);
const wordList = z.array(entry).max(100_000);
const languageCode = z.string().regex(/^[a-z]{2,3}$/, 'expected an ISO 639 code in lower case, such as "de"');
const gramSize = z.int().min(1).max(8).nullable();

const newWords = optionGroup('NewWordsInput', 'What makes a string of Chinese characters a new word.', {
  minCount: z.int().min(2).default(5).describe('It occurs at least this often.'),
  minCohesion: z
    .number()
    .min(-1)
    .max(1)
    .default(0.5)
    .describe('Wherever it is split, its halves have at least this normalised mutual information.'),
  minEntropy: z
    .number()
    .min(0)
    .default(1)
    .describe('Its left and its right neighbours each have at least this entropy, in nats.'),
});

const collocations = optionGroup('CollocationsInput', 'What makes two neighbouring terms a phrase.', {
  minCount: z.int().min(1).default(5).describe('They stand together at least this often.'),
  minScore: z
    .number()
    .min(-1)
    .max(1)
    .default(0.5)
    .describe('They have at least this normalised pointwise mutual information.'),
});

const synonymGroup = optionGroup('SynonymsInput', 'Words that count as one term.', {
  term: entry.describe('The word that stands for them all.'),
  synonyms: z.array(entry).max(1000).describe('The others. Each may be several words.'),
});

/** The options that turn a text into terms. A stored pipeline may lack the optional ones, and then has them off. */
export const analysisOptions = z.object({
  languages: z
    .array(languageCode)
    .max(60)
    .nullish()
    .describe(
      'The languages of the texts, such as "de", the commonest first. By default they are detected. ' +
        'An empty list applies English stems, and English and Chinese stop words, to every text.',
    ),
  tokenizer: choice('Tokenizer', 'How a text is cut into tokens.', {
    WORDS: 'Runs of letters and digits in any script, with Chinese cut into words.',
    WHITESPACE: 'Whatever stands between white space.',
  }),
  normalize: z.boolean().describe("Apply Unicode NFKC and lower case, and drop a final 's."),
  removeMarkup: z
    .boolean()
    .describe('Drop HTML tags, comments, scripts and link targets, and read references such as &amp;.'),
  removeAddresses: z.boolean().describe('Drop URLs, host names and e-mail addresses.'),
  removeEncodedData: z.boolean().describe('Drop Base64, uuencoded lines and long digests.'),
  removeHandles: z.boolean().optional().describe('Drop the @names of posts and chats.'),
  repairText: z
    .boolean()
    .optional()
    .describe('Mend words broken at a line end, odd apostrophes, and the escapes that exports leave behind.'),
  keepNames: z
    .boolean()
    .optional()
    .describe('Keep acronyms that spell a stop word, and names with digits or signs: WHO, R&D, GPT-4, T恤.'),

  simplifyChinese: z.boolean().describe('Fold traditional Chinese characters to simplified ones.'),
  segmenter: choice('Segmenter', 'How Chinese is cut into words.', {
    JIEBA: "The likeliest cut by jieba's word frequencies, with its hidden Markov model for unknown words.",
    FORWARD_MATCHING: 'The longest listed word first, from the left.',
    REVERSE_MATCHING: 'The longest listed word first, from the right.',
    TWO_WAY_MATCHING:
      'Whichever of the two gives fewer words, then fewer single characters; else the reverse.',
    BIGRAMS: 'Every pair of neighbouring characters.',
  }),
  dictionary: wordList.describe('Words and phrases, in any script, to keep whole.'),
  newWords: newWords.nullable().describe('Find Chinese words in the corpus that no dictionary lists.'),

  removeStopWords: z.boolean().describe('Drop the function words of each language.'),
  stopWords: wordList.describe('More words to drop, in every inflection.'),
  stopWordShare: z
    .number()
    .gt(0)
    .max(1)
    .nullable()
    .describe('Derive stop words from the corpus: those in at least this share of its documents.'),
  keepNumbers: z.boolean().describe('Keep tokens that have no letter.'),
  minTokenLength: z.int().min(1).describe('Drop shorter tokens. Chinese words are exempt.'),
  maxTokenLength: z.int().min(1).nullable().describe('Drop longer tokens.'),
  stemmer: choice(
    'Stemmer',
    'How English words are reduced to stems. Unless it is NONE, other languages use their own.',
    {
      NONE: 'Words stay as they are.',
      PORTER: "Porter's algorithm of 1980.",
      PORTER2: 'Its successor, the Snowball English stemmer.',
    },
  ),
  mergeIrregularPlurals: z.boolean().optional().describe('Give "children" the stem of "child", and so on.'),
  thesaurus: z.array(synonymGroup).max(100_000).describe('Groups of synonyms to merge.'),

  partsOfSpeech: z.array(partOfSpeech).min(1).nullable().describe('Keep only words of these classes.'),
  keepEntities: z.boolean().describe('Make each name of a person, place or organisation one term.'),
  strictNames: z
    .boolean()
    .optional()
    .describe(
      'With the grammar options, take a Chinese word for a name only on evidence beyond its dictionary tag, ' +
        'and mend names that the segmenter cut wrongly.',
    ),
  nounPhrases: z
    .boolean()
    .describe('Make each noun phrase one term, and drop other words unless partsOfSpeech names their class.'),

  features: choice('Features', 'What is counted.', {
    WORDS: 'Single words.',
    CHARACTER_NGRAMS: 'The overlapping pieces of each term, with _ at its ends.',
    WORD_NGRAMS: 'Every sequence of terms within a clause.',
    COLLOCATIONS: 'Words, with those that go together in the corpus joined into phrases.',
    STOP_WORD_PHRASES: 'The phrases that stand between stop words and punctuation.',
  }),
  minGram: gramSize.describe('The shortest n-gram. By default 3 characters, or 1 word.'),
  maxGram: gramSize.describe('The longest n-gram. By default 3 characters, or 2 words.'),
  maxPhraseWords: z.int().min(2).max(20).describe('The most words in a phrase.'),
  collocations: collocations.describe('The thresholds of the COLLOCATIONS features.'),
});

const words = z.array(z.string()).readonly();
const wordsByLanguage = z.record(languageCode, words);

/** What an analysis took from the corpus that it was first run on. */
const learned = z.object({
  words,
  stopTerms: words,
  /** Each phrase as its terms. */
  phrases: z.array(words).readonly(),
});

/** What the corpus showed of its languages. */
const usage = z.object({
  /** The function words of languages that have no list. */
  stopWords: wordsByLanguage,
  /** The stems that belong to a language, where an earlier one of the pipeline has the same script. */
  stems: wordsByLanguage,
});

export const storedAnalysis = analysisOptions.extend({
  learned: learned.optional(),
  usage: usage.optional(),
});

export type Learned = Readonly<z.output<typeof learned>>;
export type Usage = Readonly<z.output<typeof usage>>;

/** Plain data that settles the terms of any text, with no knowledge of other texts. */
export interface Analysis extends Readonly<z.output<typeof storedAnalysis>> {
  /** Leaves a name such as GPT-4 cut at its hyphen, so that a search for GPT finds it. */
  readonly splitCodes?: boolean;
}
