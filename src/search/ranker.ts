/** Ranks an index for one query. All of it is synchronous, since the index holds one query's scores. */
import { sum } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { choice } from '../options.js';
import type { PointReader } from '../vectors/points.js';
import { sparseVector, type Key } from '../vectors/rows.js';
import type { Found, VectorIndex } from '../vectors/vector-index.js';
import { chooseBlend, noSums } from './blend.js';
import { saturation, termWeight, type Saturation } from './bm25.js';
import type { SearchFields, TermNumbers } from './documents.js';

export const searchMethod = choice('SearchMethod', 'How documents are ranked for a query.', {
  BLEND: 'Keywords and topics together, weighed for each query by how far the two agree.',
  MODEL: 'The cosine between the topics of the query and of the document.',
  BM25: 'Keywords alone. Only documents with a word of the query are found.',
});

export type SearchMethod = (typeof searchMethod.options)[number];

/**
 * The best keyword matches show what the query is about more surely than its few words do (Rocchio's method). So many
 * `documents` together count `weight` times the query, each by its share of the best score to the power `steepness`.
 * The values were chosen with those of the blend.
 */
const FEEDBACK = { documents: 10, weight: 4, steepness: 5, sparseTopics: 24 };

export interface QueryTerm {
  readonly term: string;
  /** As the query spells it. */
  readonly word: string;
  readonly count: number;
}

/** A query as the model has read it. */
export interface Query {
  readonly terms: readonly QueryTerm[];
  /** All zeros if the model knows none of the terms. */
  readonly point: Float32Array;
}

/** A query's terms with their BM25 weights in the corpus as it stands. */
export interface Keywords {
  readonly terms: readonly (QueryTerm & { column: number; weight: number })[];
  readonly saturation: Saturation;
}

export function weighKeywords(
  index: VectorIndex<Key, SearchFields>,
  numbers: TermNumbers,
  query: Query,
): Keywords {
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

export interface Ranking<K> {
  readonly method: SearchMethod;
  readonly query: Query;
  readonly keywords: Keywords;
  readonly count: number;
  accept?(key: K): boolean;
}

/** The `count` best documents. Ties go to the lower key. */
export function rank<K extends Key>(
  index: VectorIndex<K, SearchFields>,
  reader: PointReader,
  { method, query, keywords, count, accept }: Ranking<K>,
): Found<K, SearchFields>[] {
  const segments = index.segments.map(({ tables }) => tables);
  const terms = method === 'MODEL' ? [] : keywords.terms;
  const weights = { indices: terms.map(({ column }) => column), values: terms.map(({ weight }) => weight) };
  for (const tables of segments) tables.keywords.scoreSaturated(weights, keywords.saturation);
  const byKeywords = () => index.best('keywords', count, { floor: 0, accept });
  if (method === 'BM25') return byKeywords();

  const leaders = index.best('keywords', FEEDBACK.documents, { floor: 0 });
  const { probe, centring } = withFeedback(query.point, leaders, reader);
  if (!probe.some(Boolean)) return byKeywords();
  if (method === 'MODEL') return index.nearest('mixtures', sparseVector(probe), count, { accept });

  const sums = noSums();
  for (const tables of segments) {
    tables.mixtures.scoreProducts(sparseVector(probe), centring);
    tables.mixtures.addSums(tables.keywords, sums);
  }
  const blend = chooseBlend(sums, index.size, leaders[0]?.score ?? 0);
  for (const tables of segments) tables.mixtures.blend(tables.keywords, blend);
  return index.best('mixtures', count, { accept });
}

/** The query's point, moved towards the leading keyword matches. `centring` is the weight of the points in it. */
function withFeedback(
  point: Float32Array,
  leaders: readonly Found<Key, SearchFields>[],
  reader: PointReader,
) {
  const centroid = new Float32Array(point.length);
  let mass = 0;
  for (const { segment, row, score } of leaders) {
    const weight = (score / leaders[0].score) ** FEEDBACK.steepness;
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
