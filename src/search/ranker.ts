/** Scores an index for one query. All of it is synchronous, since the index holds one query's scores. */
import { sum } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { choice } from '../options.js';
import type { PointReader } from '../vectors/points.js';
import { sparseVector, type Key } from '../vectors/rows.js';
import type { Limits, VectorIndex } from '../vectors/vector-index.js';
import { chooseBlend, noSums } from './blend.js';
import { saturation, termWeight, type Saturation } from './bm25.js';
import type { SearchFields } from './documents.js';
import { blendMeanings, matchesByMeaning, type Leader } from './meaning.js';
import type { Query, QueryTerm } from './query.js';
import type { TermNumbers } from './term-numbers.js';

export const searchMethod = choice('SearchMethod', 'How documents are ranked for a query.', {
  BLEND:
    "Keywords and topics together, weighed for each query by how far the two agree, and the model's encoder if it has one.",
  MODEL: 'The cosine between the topics of the query and of the document. A query with no topics gets BLEND.',
  BM25: 'Keywords alone. Only documents with a word of the query are found.',
});

export type SearchMethod = (typeof searchMethod.options)[number];

/**
 * The best keyword matches show what the query is about more surely than its few words do (Rocchio's method). So many
 * `documents` together count `weight` times the query, each by its share of the best score to the power `steepness`.
 * The values were chosen with those of the blend.
 */
const FEEDBACK = { documents: 10, weight: 4, steepness: 5, sparseTopics: 24 };

/** A query's terms with their BM25 weights in the corpus as it stands. */
export interface WeightedQuery {
  readonly terms: readonly (QueryTerm & { column: number; weight: number })[];
  readonly saturation: Saturation;
}

export function weighQuery(
  index: VectorIndex<Key, SearchFields>,
  numbers: TermNumbers,
  query: Query,
): WeightedQuery {
  const { segments, size } = index;
  const terms = query.terms.map((entry) => {
    const column = numbers.numberOf(entry.term);
    const spread = index.countWith('keywords', column);
    return { ...entry, column, weight: entry.count * termWeight(size, spread) };
  });
  return {
    terms,
    saturation: saturation(size, sum(segments.map(({ tables }) => tables.keywords.constantSum))),
  };
}

/** Where a scan has left its scores. */
export interface Scores {
  readonly field: keyof SearchFields;
  /** Only higher scores count. */
  readonly floor: number;
}

const BY_KEYWORDS: Scores = { field: 'keywords', floor: 0 };
const BY_TOPICS: Scores = { field: 'mixtures', floor: -Infinity };
const BY_MEANINGS: Scores = { field: 'meanings', floor: -Infinity };

type Request = WeightedQuery &
  Pick<Query, 'point' | 'meaning'> &
  Pick<Limits<Key>, 'accept'> & { readonly method: SearchMethod };

/** Scores every document. Whatever the method, the keywords' table holds the BM25 scores afterwards. */
export function scoreDocuments(
  index: VectorIndex<Key, SearchFields>,
  reader: PointReader,
  { method, point, meaning, accept, terms, saturation }: Request,
): Scores {
  const segments = index.segments.map(({ tables }) => tables);
  const weights = { indices: terms.map(({ column }) => column), values: terms.map(({ weight }) => weight) };
  for (const { keywords } of segments) keywords.scoreSaturated(weights, saturation);
  if (method === 'BM25') return BY_KEYWORDS;

  // Where the model knows no term of the query, as with a part of one of its phrases, only the blend can find anything.
  if (method === 'MODEL' && point.some(Boolean)) {
    for (const { mixtures } of segments) mixtures.scoreProducts(sparseVector(point));
    return BY_TOPICS;
  }

  const matches = meaning
    ? matchesByMeaning(index, meaning)
    : index.best('keywords', FEEDBACK.documents, BY_KEYWORDS);
  const leaders = matches
    .slice(0, FEEDBACK.documents)
    .map((found) => ({ ...found, weight: (found.score / matches[0].score) ** FEEDBACK.steepness }));
  const byWords = blendTopics(index, reader, point, leaders);
  return meaning && blendMeanings(index, { ...byWords, accept }, meaning, leaders) ? BY_MEANINGS : byWords;
}

function blendTopics(
  index: VectorIndex<Key, SearchFields>,
  reader: PointReader,
  point: Float32Array,
  leaders: readonly Leader[],
): Scores {
  const segments = index.segments.map(({ tables }) => tables);
  const { probe, centring } = withFeedback(point, leaders, reader);
  if (!probe.some(Boolean)) return BY_KEYWORDS;
  for (const { mixtures } of segments) mixtures.scoreProducts(sparseVector(probe), centring);
  const sums = noSums();
  for (const { mixtures, keywords } of segments) mixtures.addSums(keywords, sums);
  const blend = chooseBlend(sums, index.size, index.best('keywords', 1, BY_KEYWORDS)[0]?.score ?? 0);
  for (const { mixtures, keywords } of segments) mixtures.blend(keywords, blend);
  return BY_TOPICS;
}

/** The query's point, moved towards the leading keyword matches. `centring` is the weight of the points in it. */
function withFeedback(point: Float32Array, leaders: readonly Leader[], reader: PointReader) {
  const centroid = new Float32Array(point.length);
  let mass = 0;
  for (const { segment, row, weight } of leaders) {
    reader.read(segment.fields.mixtures, row).addTo(centroid, weight);
    if (reader.size > 0) mass += weight;
  }
  const probe = point.slice();
  if (mass > 0) {
    // Each topic of a sparse probe costs a posting list.
    const topics = reader.sparse ? topIndices(centroid, FEEDBACK.sparseTopics) : centroid.keys();
    for (const topic of topics) probe[topic] += (FEEDBACK.weight * centroid[topic]) / mass;
  }
  return { probe, centring: Number(point.some(Boolean)) + (mass > 0 ? FEEDBACK.weight : 0) };
}
