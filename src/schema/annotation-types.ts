import { Field, Float, Int, ObjectType } from 'type-graphql';
import { factKind } from '../linguistics/rules.js';
import { sentimentLevel } from '../linguistics/sentiment/scoring.js';
import { partOfSpeech } from '../text/parts-of-speech.js';
import { optionType } from './option-types.js';

@ObjectType({ description: 'A stretch of the annotated text.' })
class Excerpt {
  @Field(() => String, { description: 'As it was written.' })
  text!: string;

  @Field(() => Int, { description: 'Where it starts, in UTF-16 units.' })
  start!: number;

  @Field(() => Int, { description: 'Where it ends. That unit is not part of it.' })
  end!: number;
}

@ObjectType({ description: 'A word, number or mark.' })
class AnnotatedToken extends Excerpt {
  @Field(() => optionType(partOfSpeech), { description: 'Its word class.' })
  partOfSpeech!: string;

  @Field(() => String, { description: 'Its dictionary form, in lower case or simplified Chinese.' })
  lemma!: string;

  @Field(() => String, { nullable: true, description: 'Its label from an `hmm` annotator, if one is used.' })
  label?: string;
}

@ObjectType({ description: 'A name in a text.' })
class NamedEntity extends Excerpt {
  @Field(() => String, {
    description: 'PERSON, PLACE, ORGANIZATION, NAME if the type is not evident, or a type of your own.',
  })
  type!: string;
}

@ObjectType({ description: 'A part of a fact.' })
class FactSlot extends Excerpt {
  @Field(() => String, { description: 'Its role in the pattern, such as "buyer".' })
  role!: string;
}

@ObjectType({ description: 'An attribute, relation, event or is-a pair that a pattern found.' })
class Fact extends Excerpt {
  @Field(() => optionType(factKind), { description: 'Which of those it is.' })
  kind!: string;

  @Field(() => String, { description: 'The name of the pattern, such as "acquisition".' })
  name!: string;

  @Field(() => [FactSlot], { description: 'Its parts.' })
  slots!: FactSlot[];
}

@ObjectType({ description: 'A keyword or keyphrase.' })
export class Keyword {
  @Field(() => String, { description: 'As it was first written, in lower case unless it is a name.' })
  term!: string;

  @Field(() => Float, { description: "Relative to the text's best keyword, which has 1." })
  score!: number;

  @Field(() => Int, { description: 'How often it occurs, in any inflection.' })
  count!: number;

  @Field(() => Int, { description: 'Where its first occurrence starts.' })
  start!: number;

  @Field(() => Int, { description: 'Where its first occurrence ends.' })
  end!: number;
}

@ObjectType({ description: 'An ambiguous word, and the sense that it has here.' })
class AnnotatedSense extends Excerpt {
  @Field(() => String, { description: 'The name of the sense.' })
  sense!: string;

  @Field(() => Float, {
    description: "A classifier's probability, or the sense's share of the dictionary features met.",
  })
  confidence!: number;
}

@ObjectType({ description: 'A word of praise or blame.' })
class SentimentWord extends Excerpt {
  @Field(() => Float, { description: 'Its score in the lexicon, from −5 to 5.' })
  baseScore!: number;

  @Field(() => Float, {
    description: 'Its score after degree adverbs, negations and the weight of its clause.',
  })
  score!: number;

  @Field(() => Boolean, { description: 'Whether a negation has flipped it.' })
  negated!: boolean;

  @Field(() => Excerpt, { nullable: true, description: 'What it is said of.' })
  target?: Excerpt;

  @Field(() => Excerpt, {
    nullable: true,
    description: 'Whose opinion it is. Null if the sentence names nobody.',
  })
  holder?: Excerpt;
}

@ObjectType({ description: "A sentence, and the lexicon's judgment of it." })
class SentenceSentiment extends Excerpt {
  @Field(() => Float, { description: 'The sum of its sentiment words.' })
  score!: number;

  @Field(() => optionType(sentimentLevel), { description: 'The level of that score.' })
  level!: string;
}

@ObjectType({ description: "A label, and a classifier's belief in it." })
class LabelProbability {
  @Field(() => String, { description: 'positive, neutral or negative.' })
  label!: string;

  @Field(() => Float, { description: 'From 0 to 1.' })
  probability!: number;
}

@ObjectType({ description: 'The sentiment of a text, and its causes.' })
class Sentiment {
  @Field(() => Float, {
    description:
      'Above zero for praise, below for blame: the sum of the sentences, or p(positive) − p(negative) under a `sentiment` annotator.',
  })
  score!: number;

  @Field(() => Float, {
    description: 'The balance of praise and blame, from −1 to 1, whatever the length of the text.',
  })
  polarity!: number;

  @Field(() => optionType(sentimentLevel), {
    description: 'Its level. Under an annotator, NEUTRAL is within ±0.2.',
  })
  level!: string;

  @Field(() => [SentimentWord], { description: "The lexicon's words, in order." })
  words!: SentimentWord[];

  @Field(() => [SentenceSentiment], { description: 'Every sentence, in order.' })
  sentences!: SentenceSentiment[];

  @Field(() => [LabelProbability], {
    nullable: true,
    description: 'What a `sentiment` annotator makes of it, likeliest first.',
  })
  labels?: LabelProbability[];
}

@ObjectType({ description: 'The language analysis of one text.' })
export class Annotation {
  @Field(() => [AnnotatedToken], { description: 'Its words, numbers and marks.' })
  tokens!: AnnotatedToken[];

  @Field(() => [NamedEntity], { description: 'Its people, places and organisations, in order.' })
  entities!: NamedEntity[];

  @Field(() => [Fact], { description: 'What the built-in patterns and yours find, in order.' })
  facts!: Fact[];

  @Field(() => [AnnotatedSense], {
    description: 'The senses of the words that your dictionary or `senses` annotator knows.',
  })
  senses!: AnnotatedSense[];

  @Field(() => Sentiment, { description: 'Its praise and blame.' })
  sentiment!: Sentiment;
}

@ObjectType({ description: 'How probable an annotator finds a text.' })
export class Likelihood {
  @Field(() => Float, {
    description: 'The natural logarithm of the probability of its sentences, with their ends.',
  })
  logProbability!: number;

  @Field(() => Float, { nullable: true, description: 'Per token and sentence end. Null for an empty text.' })
  perplexity?: number;
}

@ObjectType({ description: 'A word that may come next.' })
export class NextWord {
  @Field(() => String, { description: 'In lower case. `</s>` is the end of the sentence.' })
  word!: string;

  @Field(() => Float, { description: 'From 0 to 1.' })
  probability!: number;
}
