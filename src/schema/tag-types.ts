import { Float } from 'type-graphql';
import type { Suggestion } from '../tagging/tagger.js';
import { resultType } from './result-type.js';

export type TagEvidence = Suggestion['evidence'][number] & { corpusId: string };
export const TagEvidence = resultType<TagEvidence>(
  'TagEvidence',
  'A document that has a suggested tag, and resembles the text.',
  {
    similarity: [Float, 'How much it resembles the text, from 0 to 1.'],
    key: [String, 'The key of the document.'],
  },
);

export type TagSuggestion = Omit<Suggestion, 'evidence'> & { evidence: TagEvidence[] };
export const TagSuggestion = resultType<TagSuggestion>('TagSuggestion', 'A tag that may suit a text.', {
  tag: [String, 'The tag, as the documents spell it.'],
  score: [
    Float,
    'From 0 to 1: the probability that the tag applies for LEARNED, its share of the votes for the neighbour methods, and the strength of the match for KEYWORDS.',
  ],
  terms: [[String], 'Up to five words of the text that speak for the tag, strongest first.'],
  evidence: [[TagEvidence], 'Up to five documents that have the tag and resemble the text, nearest first.'],
});
