import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { RowGroup } from '../analytics/groups.js';
import { summarizeSentiment, weightOf } from '../linguistics/profile.js';
import { sentimentLevel } from '../linguistics/sentiment/scoring.js';
import type { ProfiledDocument } from '../services/language/profiles.js';
import { optionType } from './option-types.js';

@ObjectType({ description: 'How much of a set of documents is at one level of sentiment.' })
class LevelShare {
  @Field(() => optionType(sentimentLevel), { description: 'The level.' })
  level!: string;

  @Field(() => Float, { description: 'From 0 to 1.' })
  share!: number;
}

@ObjectType({ description: 'The sentiment of a set of documents, as weighted means.' })
class SentimentSummary {
  @Field(() => Float, { description: 'The mean score. Long documents count more in it.' })
  score!: number;

  @Field(() => Float, {
    description: 'The mean polarity, from −1 to 1. Compare topics, tags and periods by this.',
  })
  polarity!: number;

  @Field(() => [LevelShare], { description: 'The share of each of the four levels.' })
  levels!: LevelShare[];
}

@ObjectType({ description: 'An entity of a set of documents.' })
export class EntitySummary {
  @Field(() => String, { description: 'Its name.' })
  text!: string;

  @Field(() => String, { description: 'Its type, as in `NamedEntity`.' })
  type!: string;

  @Field(() => Float, { description: 'The weight of the documents that name it.' })
  weight!: number;

  @Field(() => Float, { description: 'The mean polarity of those documents.' })
  polarity!: number;
}

@ObjectType({
  description:
    'The sentiment and entities of a set of documents. In a topic, each counts with its weight on that topic.',
})
export class LanguageProfile {
  @Field(() => String, { nullable: true, description: 'The tag or period, in `byTag` and `overTime`.' })
  readonly group?: string;

  @Field(() => Float, {
    description: 'The weight of the documents that were read: outside a topic, their number.',
  })
  readonly weight: number;

  constructor(
    readonly members: readonly ProfiledDocument[],
    group?: string,
  ) {
    [this.group, this.weight] = [group, weightOf(members)];
  }

  @Field(() => SentimentSummary, { nullable: true, description: 'Null if there are no documents.' })
  get sentiment() {
    return summarizeSentiment(this.members);
  }

  split(groups: readonly RowGroup[]): LanguageProfile[] {
    return groups.map(
      ({ group, rows }) =>
        new LanguageProfile(
          rows.map((row) => this.members[row]),
          group,
        ),
    );
  }
}

@ObjectType({ description: 'A run of words that belong together.' })
export class TechnicalTerm {
  @Field(() => String, { description: 'The words, in lower case.' })
  term!: string;

  @Field(() => Int, { description: 'How often it occurs.' })
  count!: number;

  @Field(() => Float, { description: 'Pointwise mutual information in bits, at its weakest cut.' })
  mutualInformation!: number;

  @Field(() => Float, { description: 'χ², at its weakest cut.' })
  chiSquare!: number;
}

@ObjectType({ description: 'A word that keeps the company of seed words.' })
export class GrownWord {
  @Field(() => String, { description: 'Its dictionary form.' })
  word!: string;

  @Field(() => Float, {
    description: 'PMI with the positive seeds minus PMI with the negative ones, in bits, within ±5.',
  })
  score!: number;

  @Field(() => Int, { description: 'How many passages it shares with a seed.' })
  count!: number;
}
