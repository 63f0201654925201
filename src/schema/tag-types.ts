import { Field, Float, ObjectType } from 'type-graphql';

@ObjectType({ description: 'A document that has a suggested tag, and resembles the text.' })
export class TagEvidence {
  corpusId!: string;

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

  @Field(() => [TagEvidence], {
    description: 'Up to five documents that have the tag and resemble the text, nearest first.',
  })
  evidence!: TagEvidence[];
}
