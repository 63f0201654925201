/** Coherence: whether the leading terms of a topic occur together (Röder, Both and Hinneburg 2015). */
import { placesOf } from '../maps.js';
import type { TokenStream } from '../model/token-stream.js';
import type { TopicModel } from '../model/topic-model.js';
import { association } from '../text/association.js';
import { Cooccurrence, type Windows } from './cooccurrence.js';

/** Each topic's leading terms, heaviest first. */
export type TermLists = readonly (readonly string[])[];

/** Stands in for the probability of a pair that never occurs. gensim and Palmetto use the same value. */
const EPSILON = 1e-12;

/** The terms that the model shows first for each topic, as the pipeline counts them: stems, where it stems. */
export function leadingTerms(model: TopicModel, count: number): string[][] {
  const { terms, words } = model.data.vocabulary;
  const termOf = new Map(words.map((word, column) => [word, terms[column]]));
  return Array.from({ length: model.topicCount }, (_, topic) =>
    model.terms(topic, count).map(({ term }) => termOf.get(term)!),
  );
}

/** Numbers the distinct terms of the topics, and finds where each stands in them. */
export function indexTopics(topics: TermLists) {
  const places = new Map<string, { topic: number; rank: number }[]>();
  topics.forEach((terms, topic) =>
    terms.forEach(
      (term, rank) => places.get(term)?.push({ topic, rank }) ?? places.set(term, [{ topic, rank }]),
    ),
  );
  const terms = [...places.keys()];
  const numbers = placesOf(terms);
  const members = topics.map((topic) => topic.map((term) => numbers.get(term)!));
  return { terms, members, places: [...places.values()] };
}

/** A measure of two terms from their probabilities: together, of the lighter, and of the heavier. */
type PairMeasure = (both: number, lighter: number, heavier: number) => number;

/** log(P(a, b) / P(a)P(b)) / −log P(a, b). A term that never occurs tells nothing, and scores 0. */
export const pairNpmi: PairMeasure = (both, a, b) =>
  a * b === 0 ? 0 : both === 1 ? 1 : association(both + EPSILON, a, b, 1);

const pairUmass: PairMeasure = (both, _, heavier) => (heavier > 0 ? Math.log((both + EPSILON) / heavier) : 0);

/** Each topic's mean NPMI over pairs of its terms, in sliding windows: from −1 to 1. gensim calls it c_npmi. */
export const npmi = (topics: TermLists, stream: TokenStream, windows: Windows = { window: 10 }): number[] =>
  meanOverPairs(topics, stream, windows, pairNpmi);

/** Each topic's mean log P(lighter term | heavier term), in documents: at most 0. gensim calls it u_mass. */
export const umass = (topics: TermLists, stream: TokenStream): number[] =>
  meanOverPairs(topics, stream, { window: Infinity }, pairUmass);

function meanOverPairs(
  topics: TermLists,
  stream: TokenStream,
  windows: Windows,
  measure: PairMeasure,
): number[] {
  const { terms, members, places } = indexTopics(topics);
  const counts = new Cooccurrence(stream, terms, windows);
  const share = (count: number) => count / Math.max(1, counts.windows);
  const sums = topics.map(() => 0);
  places.forEach((own, term) => {
    const shared = counts.sharedWith(term);
    for (const { topic, rank } of own) {
      for (const heavier of members[topic].slice(0, rank)) {
        const a = counts.occurrences[term];
        const b = counts.occurrences[heavier];
        sums[topic] += measure(share(shared[heavier]), share(a), share(b));
      }
    }
  });
  return topics.map(({ length }, topic) => (length > 1 ? sums[topic] / ((length * (length - 1)) / 2) : 0));
}
