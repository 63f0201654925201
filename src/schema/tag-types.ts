import { Field, Float, ObjectType } from 'type-graphql';
import { Document } from '../entities/document.js';
import type { Suggestion } from '../retrieval/tagging/tagger.js';

@ObjectType({ description: 'A document that has a suggested tag, and resembles the text.' })
export class TagEvidence {
  @Field(() => Document, { description: 'The document as it is now.' })
  document!: Document;

  @Field(() => Float, { description: 'How much it resembles the text, from 0 to 1.' })
  similarity!: number;

  @Field(() => String, { description: 'The key of the document.' })
  key!: string;
}

@ObjectType({ description: 'A tag that may suit a text.' })
export class TagSuggestion {
  @Field(() => String, { description: 'The tag, as the documents spell it.' })
  tag!: string;

  @Field(() => Float, {
    description:
      'From 0 to 1: the probability that the tag applies for LEARNED, its share of the votes for the neighbour methods, and the strength of the match for KEYWORDS.',
  })
  score!: number;

  @Field(() => [String], {
    description: 'Up to five words of the text that speak for the tag, strongest first.',
  })
  terms!: string[];

  corpusId!: string;
  evidence!: Suggestion['evidence'];
}
