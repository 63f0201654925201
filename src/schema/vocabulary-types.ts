import { Field, Float, ID, Int, ObjectType } from 'type-graphql';

const LANGUAGES = 'The ISO 639 codes of the languages that were given or detected, the commonest first.';

@ObjectType({ description: 'A piece of a text, and what a pipeline makes of it.' })
class AnalyzedToken {
  @Field(() => String, { description: 'The token as it was written.' })
  text!: string;

  @Field(() => String, { nullable: true, description: 'What it counts as, or null if it is dropped.' })
  term!: string | null;

  @Field(() => Int, { description: 'Where it starts in the text, in UTF-16 units.' })
  start!: number;

  @Field(() => Int, { description: 'Where it ends.' })
  end!: number;
}

@ObjectType({ description: 'What a pipeline does to a text.' })
export class AnalyzedText {
  @Field(() => [AnalyzedToken], { description: 'Its tokens in order. N-grams overlap.' })
  tokens!: AnalyzedToken[];

  @Field(() => [String], { description: LANGUAGES })
  languages!: string[];
}

@ObjectType({ description: 'A term, with its statistics over a corpus of N documents. lg is to base 10.' })
export class VocabularyTerm {
  @Field(() => String, { description: 'The term, in its most frequent spelling.' })
  term!: string;

  @Field(() => String, { description: 'What its spellings count as: the `term` that `analyze` shows.' })
  stem!: string;

  @Field(() => Int, { description: 'Its place by frequency, from 1.' })
  rank!: number;

  @Field(() => Int, { description: 'tf: how often it occurs.' })
  frequency!: number;

  @Field(() => Int, { description: 'df: how many documents hold it.' })
  documentFrequency!: number;

  @Field(() => Float, { description: 'lg(N / df).' })
  idf!: number;

  @Field(() => Float, { description: 'tf · lg(N / df).' })
  tfIdf!: number;

  @Field(() => Float, { description: 'The signal-to-noise ratio: lg tf, less the entropy of its spread.' })
  snr!: number;
}

@ObjectType({
  description: "Zipf's law, frequency ≈ constant / rank^exponent, by least squares on the logarithms.",
})
class ZipfFit {
  @Field(() => Float, { description: 'Near 1 for the unpruned words of natural text.' })
  exponent!: number;

  @Field(() => Float, { description: 'The fitted frequency at rank 1.' })
  constant!: number;

  @Field(() => Float, { description: 'The share of the variance of log frequency that the fit explains.' })
  rSquared!: number;
}

@ObjectType({
  description: 'What a pipeline learned from a corpus.',
})
class LearnedTerms {
  @Field(() => [String], { description: 'The Chinese words that `newWords` found.' })
  newWords!: string[];

  @Field(() => [String], {
    description: 'The function words of languages with no list, and the stems that `stopWordShare` drops.',
  })
  stopWords!: string[];

  @Field(() => [String], { description: 'The phrases of stems that COLLOCATIONS joins.' })
  phrases!: string[];
}

@ObjectType({ description: 'The terms that a pipeline keeps from a corpus.' })
export class Vocabulary {
  @Field(() => ID, { description: 'Changes whenever its terms may.' })
  id!: string;

  @Field(() => [String], { description: LANGUAGES })
  languages!: string[];

  @Field(() => Int, {
    description:
      'N: the texts that a fit counts. They are the documents less their copies, or passages of long ones.',
  })
  documentCount!: number;

  @Field(() => Int, { description: 'The terms that were kept.' })
  termCount!: number;

  @Field(() => Float, { description: 'The sum of their frequencies.' })
  tokenCount!: number;

  @Field(() => ZipfFit, {
    nullable: true,
    description: 'How their frequencies fall. Null for under two terms.',
  })
  zipf!: ZipfFit | null;

  @Field(() => LearnedTerms, { description: 'What the pipeline learned.' })
  learned!: LearnedTerms;
}
