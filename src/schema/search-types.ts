import { Field, Float, Int, InterfaceType, ObjectType } from 'type-graphql';
import { Document } from '../entities/document.js';
import type { Model } from '../entities/model.js';
import type { Hit } from '../search/hit.js';
import { ignoredReason } from '../search/ignored.js';
import type { Reranked } from '../search/rerank.js';
import type { Sense as FoundSense } from '../search/senses.js';
import { connectionOf } from './connection.js';
import { Topic } from './model-types.js';
import { optionType } from './option-types.js';
import { orNull, resultType } from './result-type.js';
import type * as ignored from '../search/ignored.js';
import type * as snippet from '../search/snippet.js';

@InterfaceType({ description: 'A text that was ranked for a query, and the reasons for its place.' })
export abstract class Match {
  abstract readonly hit?: Hit<number>;

  /** What its snippet is cut from. */
  abstract readonly text: string;
}

export type SearchResult = Required<Match> & { model: Model; document: Document; score: number };
export const SearchResult = resultType<SearchResult>(
  'SearchResult',
  'A document that a search found.',
  {
    document: [Document, 'The document.'],
    score: [Float, 'What it was ranked by. Higher is better, within one search.'],
  },
  Match,
);

export const IgnoredPart = resultType<ignored.IgnoredPart>(
  'IgnoredPart',
  'A part of a query that had no effect.',
  {
    text: [String, 'As the query has it.'],
    reason: [optionType(ignoredReason), 'Why.'],
  },
);

@ObjectType({ description: 'One page of the documents that a search ranks, and what it made of the query.' })
export class SearchPage extends connectionOf(SearchResult) {
  @Field(() => Int, {
    description:
      "How many documents have the query's phrases or, if it quotes none, at least one of its words. `totalCount` also has those that only the topics find.",
  })
  matchCount!: number;

  @Field(() => [IgnoredPart], { description: 'The parts of the query that had no effect.' })
  ignored!: ignored.IgnoredPart[];
}

export const RerankResult = resultType<Reranked>(
  'RerankResult',
  "Another engine's result, in its new place.",
  {
    position: [Int, 'Its place in the list that you gave, from 0.'],
    key: [orNull(String), 'The key that you gave it.'],
    title: [orNull(String), 'Its title.'],
    text: [String, 'Its text.'],
    score: [
      orNull(Float),
      'Higher is better. Null if it has nothing to match by: those come last, in the order given.',
    ],
  },
  Match,
);

export const SharedTopic = resultType<{ topic: Topic; score: number }>(
  'SharedTopic',
  'A topic that a query and a document share.',
  {
    topic: [Topic, 'The topic.'],
    score: [Float, 'Its part of `topicScore`.'],
  },
);

export const Highlight = resultType<snippet.Highlight>(
  'Highlight',
  'A stretch of a snippet to mark, in UTF-16 units.',
  {
    start: [Int, 'Where it starts in the snippet.'],
    end: [Int, 'Where it ends.'],
    related: [Boolean, 'Whether it is only related to the query, and no word of it.'],
  },
);

export const Snippet = resultType<snippet.Snippet>(
  'Snippet',
  'The passage of a text that best shows why it matched.',
  {
    text: [String, 'The passage, as plain text with no markup added.'],
    start: [Int, 'Where it starts in the whole text, in UTF-16 units.'],
    highlights: [[Highlight], 'The words of the query, and those most related to it, in order.'],
  },
);

export type Sense = FoundSense<number> & { corpusId: string };
export const Sense = resultType<Sense>(
  'Sense',
  'One meaning of a term: a cluster of the documents that use it.',
  {
    index: [Int, "Its place among the term's senses, from 0 for the commonest."],
    label: [String, 'Its leading terms.'],
    share: [Float, "The share of the term's documents that use it."],
  },
);

export const ScoredSense = resultType<{ sense: Sense; score: number }>(
  'ScoredSense',
  'A sense, and how well it fits a text.',
  {
    sense: [Sense, 'The sense.'],
    score: [Float, 'A cosine: about 0 for a sense that has nothing to do with the text.'],
  },
);
