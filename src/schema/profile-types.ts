import { Field, Float, Int, ObjectType } from 'type-graphql';
import type { RowGroup } from '../analytics/groups.js';
import { summarizeSentiment, weightOf } from '../linguistics/profile.js';
import { sentimentLevel } from '../linguistics/sentiment/scoring.js';
import type { ProfiledDocument } from '../services/language/profiles.js';
import { optionType } from './option-types.js';
import { resultType } from './result-type.js';
import type * as profile from '../linguistics/profile.js';
import type * as terms from '../linguistics/terminology.js';
import type * as growth from '../linguistics/sentiment/growth.js';

const LevelShare = resultType<profile.SentimentSummary['levels'][number]>(
  'LevelShare',
  'How much of a set of documents is at one level of sentiment.',
  {
    level: [optionType(sentimentLevel), 'The level.'],
    share: [Float, 'From 0 to 1.'],
  },
);

const SentimentSummary = resultType<profile.SentimentSummary>(
  'SentimentSummary',
  'The sentiment of a set of documents, as weighted means.',
  {
    score: [Float, 'The mean score. Long documents count more in it.'],
    polarity: [Float, 'The mean polarity, from −1 to 1. Compare topics, tags and periods by this.'],
    levels: [[LevelShare], 'The share of each of the four levels.'],
  },
);

export const EntitySummary = resultType<profile.EntitySummary>(
  'EntitySummary',
  'An entity of a set of documents.',
  {
    text: [String, 'Its name.'],
    type: [String, 'Its type, as in `NamedEntity`.'],
    weight: [Float, 'The weight of the documents that name it.'],
    polarity: [Float, 'The mean polarity of those documents.'],
  },
);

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
    this.group = group;
    this.weight = weightOf(members);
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

export const TechnicalTerm = resultType<terms.TechnicalTerm>(
  'TechnicalTerm',
  'A run of words that belong together.',
  {
    term: [String, 'The words, in lower case.'],
    count: [Int, 'How often it occurs.'],
    mutualInformation: [Float, 'Pointwise mutual information in bits, at its weakest cut.'],
    chiSquare: [Float, 'χ², at its weakest cut.'],
  },
);

export const GrownWord = resultType<growth.GrownWord>(
  'GrownWord',
  'A word that keeps the company of seed words.',
  {
    word: [String, 'Its dictionary form.'],
    score: [Float, 'PMI with the positive seeds minus PMI with the negative ones, in bits, within ±5.'],
    count: [Int, 'How many passages it shares with a seed.'],
  },
);
