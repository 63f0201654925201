import { Float, Int } from 'type-graphql';
import type { WordSense } from '../linguistics/dictionaries.js';
import { factKind } from '../linguistics/rules.js';
import { sentimentLevel, type Opinion, type Rating } from '../linguistics/sentiment/scoring.js';
import type { TrainedAnnotator } from '../linguistics/training/annotator.js';
import { partOfSpeech } from '../text/parts-of-speech.js';
import { optionType } from './option-types.js';
import { orNull, resultType, type ResultFields } from './result-type.js';
import type * as reader from '../linguistics/reader.js';
import type * as words from '../linguistics/words.js';
import type * as facts from '../linguistics/facts/patterns.js';
import type * as keywords from '../linguistics/keywords.js';

const excerpt: ResultFields<words.Excerpt> = {
  text: [String, 'As it was written.'],
  start: [Int, 'Where it starts, in UTF-16 units.'],
  end: [Int, 'Where it ends. That unit is not part of it.'],
};

const Excerpt = resultType<words.Excerpt>('Excerpt', 'A stretch of the annotated text.', excerpt);

const AnnotatedToken = resultType<words.Word>('AnnotatedToken', 'A word, number or mark.', {
  ...excerpt,
  partOfSpeech: [optionType(partOfSpeech), 'Its word class.'],
  lemma: [String, 'Its dictionary form, in lower case or simplified Chinese.'],
  label: [orNull(String), 'Its label from an `hmm` annotator, if one is used.'],
});

const NamedEntity = resultType<reader.Entity>('NamedEntity', 'A name in a text.', {
  ...excerpt,
  type: [String, 'PERSON, PLACE, ORGANIZATION, NAME if the type is not evident, or a type of your own.'],
});

const FactSlot = resultType<facts.Fact['slots'][number]>('FactSlot', 'A part of a fact.', {
  ...excerpt,
  role: [String, 'Its role in the pattern, such as "buyer".'],
});

const Fact = resultType<facts.Fact>(
  'Fact',
  'An attribute, relation, event or is-a pair that a pattern found.',
  {
    ...excerpt,
    kind: [optionType(factKind), 'Which of those it is.'],
    name: [String, 'The name of the pattern, such as "acquisition".'],
    slots: [[FactSlot], 'Its parts.'],
  },
);

export const Keyword = resultType<keywords.Keyword>('Keyword', 'A keyword or keyphrase.', {
  term: [String, 'As it was first written, in lower case unless it is a name.'],
  score: [Float, "Relative to the text's best keyword, which has 1."],
  count: [Int, 'How often it occurs, in any inflection.'],
  start: [Int, 'Where its first occurrence starts.'],
  end: [Int, 'Where its first occurrence ends.'],
});

const AnnotatedSense = resultType<WordSense>(
  'AnnotatedSense',
  'An ambiguous word, and the sense that it has here.',
  {
    ...excerpt,
    sense: [String, 'The name of the sense.'],
    confidence: [Float, "A classifier's probability, or the sense's share of the dictionary features met."],
  },
);

const SentimentWord = resultType<Opinion>('SentimentWord', 'A word of praise or blame.', {
  ...excerpt,
  baseScore: [Float, 'Its score in the lexicon, from −5 to 5.'],
  score: [Float, 'Its score after degree adverbs, negations and the weight of its clause.'],
  negated: [Boolean, 'Whether a negation has flipped it.'],
  target: [orNull(Excerpt), 'What it is said of.'],
  holder: [orNull(Excerpt), 'Whose opinion it is. Null if the sentence names nobody.'],
});

const SentenceSentiment = resultType<words.Excerpt & Rating>(
  'SentenceSentiment',
  "A sentence, and the lexicon's judgment of it.",
  {
    ...excerpt,
    score: [Float, 'The sum of its sentiment words.'],
    level: [optionType(sentimentLevel), 'The level of that score.'],
  },
);

const LabelProbability = resultType<reader.LabelProbability>(
  'LabelProbability',
  "A label, and a classifier's belief in it.",
  {
    label: [String, 'positive, neutral or negative.'],
    probability: [Float, 'From 0 to 1.'],
  },
);

const Sentiment = resultType<reader.Sentiment>('Sentiment', 'The sentiment of a text, and its causes.', {
  score: [
    Float,
    'Above zero for praise, below for blame: the sum of the sentences, or p(positive) − p(negative) under a `sentiment` annotator.',
  ],
  polarity: [Float, 'The balance of praise and blame, from −1 to 1, whatever the length of the text.'],
  level: [optionType(sentimentLevel), 'Its level. Under an annotator, NEUTRAL is within ±0.2.'],
  words: [[SentimentWord], "The lexicon's words, in order."],
  sentences: [[SentenceSentiment], 'Every sentence, in order.'],
  labels: [orNull([LabelProbability]), 'What a `sentiment` annotator makes of it, likeliest first.'],
});

export const Annotation = resultType<reader.Annotation>('Annotation', 'The language analysis of one text.', {
  tokens: [[AnnotatedToken], 'Its words, numbers and marks.'],
  entities: [[NamedEntity], 'Its people, places and organisations, in order.'],
  facts: [[Fact], 'What the built-in patterns and yours find, in order.'],
  senses: [[AnnotatedSense], 'The senses of the words that your dictionary or `senses` annotator knows.'],
  sentiment: [Sentiment, 'Its praise and blame.'],
});

export const Likelihood = resultType<Awaited<ReturnType<TrainedAnnotator['likelihood']>>>(
  'Likelihood',
  'How probable an annotator finds a text.',
  {
    logProbability: [Float, 'The natural logarithm of the probability of its sentences, with their ends.'],
    perplexity: [orNull(Float), 'Per token and sentence end. Null for an empty text.'],
  },
);

export const NextWord = resultType<ReturnType<TrainedAnnotator['nextWords']>[number]>(
  'NextWord',
  'A word that may come next.',
  {
    word: [String, 'In lower case. `</s>` is the end of the sentence.'],
    probability: [Float, 'From 0 to 1.'],
  },
);
