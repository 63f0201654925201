/**
 * What a model's encoder adds to search and to similar documents. The constants of search were chosen by mean average precision
 * on med, cisi and cranfield, as the blend's were.
 */
import { toUnitRows } from '../math/k-means.js';
import { sum } from '../math/matrix.js';
import { addMeaning, meaningProduct, refineMeanings } from '../vectors/meanings.js';
import { sparseVector, type Key } from '../vectors/rows.js';
import type { Found, Limits, VectorIndex } from '../vectors/vector-index.js';
import { noSums, spreadOf } from './blend.js';
import type { SearchFields } from './documents.js';
import type { Query } from './query.js';

/** The encoder's share in a search. Keywords and topics have the rest. */
const SEARCH_SHARE = 0.6;
/** So many keyword matches may lead the feedback, each by the root of its score times e to this power of its cosine. */
const LEADERS = { among: 100, sharpness: 1.5 };
/** The leaders together count this many times the query. */
const FEEDBACK_WEIGHT = 0.5;
/** So many of the best documents by words get their exact cosines, as they may well end among the best. */
const RIVALS = 500;
/** Topics' share in the similarity of two documents. It is small, since all documents of one topic have a high cosine. */
const TOPIC_SHARE = 0.2;

type Index = VectorIndex<Key, SearchFields>;

/** A keyword match, and its weight in the feedback. */
export type Leader = Found<Key, SearchFields> & { readonly weight: number };

/** The best matches of the latest keyword scan, scored again by how far they also mean what the query does. */
export function matchesByMeaning(index: Index, meaning: Float32Array): Found<Key, SearchFields>[] {
  return index
    .best('keywords', LEADERS.among, { floor: 0 })
    .map((found) => {
      const cosine = meaningProduct(found.segment.fields.meanings!, found.row, meaning) || 0;
      return { ...found, score: Math.sqrt(found.score) * Math.exp(LEADERS.sharpness * cosine) };
    })
    .sort((a, b) => b.score - a.score);
}

/**
 * Blends the standardised cosines with the scores that a scan by words has left in a `field`, and leaves the result in
 * the table of meanings. It returns whether it has: with no vector for the query or any leader, it cannot.
 */
export function blendMeanings(
  index: Index,
  { field, floor, accept }: Limits<Key> & { field: keyof SearchFields },
  meaning: Float32Array,
  leaders: readonly Leader[],
): boolean {
  const probe = meaning.slice();
  const mass = sum(leaders.map(({ weight }) => weight));
  for (const { segment, row, weight } of leaders)
    addMeaning(segment.fields.meanings!, row, (FEEDBACK_WEIGHT * weight) / mass, probe);
  if (!probe.some(Boolean)) return false;
  toUnitRows({ rows: 1, columns: probe.length, values: probe });

  const segments = index.segments.map(({ tables }) => tables);
  const sums = noSums();
  for (const { meanings, keywords } of segments) {
    meanings.scoreSigns(probe);
    meanings.addSums(keywords, sums);
  }
  refineMeanings(index, probe, { accept, rivals: index.best(field, RIVALS, { floor, accept }) });
  const { mean, deviation } = spreadOf(sums, index.size);
  const blend = { linear: 1 - SEARCH_SHARE, cubic: 0, own: SEARCH_SHARE / deviation, mean };
  for (const tables of segments) tables.meanings.blend(tables[field], blend);
  return true;
}

/** The documents most like one that lies at this place, by a weighted mean of the two cosines where it has both. */
export function similarByMeaning<K extends Key>(
  index: VectorIndex<K, SearchFields>,
  { point, meaning }: Pick<Query, 'point' | 'meaning'>,
  count: number,
): Found<K, SearchFields>[] {
  const hasTopics = point.some(Boolean);
  if (!meaning?.some(Boolean)) return hasTopics ? index.nearest('mixtures', sparseVector(point), count) : [];
  const segments = index.segments.map(({ tables }) => tables);
  for (const { meanings } of segments) meanings.scoreSigns(meaning);
  refineMeanings(index, meaning, {
    rivals: hasTopics ? index.nearest('mixtures', sparseVector(point), RIVALS) : [],
  });
  const blend = { linear: TOPIC_SHARE, cubic: 0, own: 1 - TOPIC_SHARE, mean: 0 };
  if (hasTopics) for (const { meanings, mixtures } of segments) meanings.blend(mixtures, blend);
  return index.best('meanings', count);
}
