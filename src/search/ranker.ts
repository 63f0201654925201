/** Ranks the segments of an index for one query. All of it is synchronous, since segments hold one query's scores. */
import { topIndices } from '../math/ranking.js';
import { choice } from '../options.js';
import { chooseBlend, noSums, topicsAlone } from './blend.js';
import { saturation, termWeight, type Saturation } from './bm25.js';
import { compareKeys } from './documents.js';
import type { Segment, SegmentContext } from './segment.js';

export const searchMethod = choice('SearchMethod', 'How documents are ranked for a query.', {
  BLEND: 'Keywords and topics together, weighed for each query by how far the two agree.',
  MODEL: 'The cosine between the topics of the query and of the document.',
  BM25: 'Keywords alone. Only documents with a word of the query are found.',
});

export type SearchMethod = (typeof searchMethod.options)[number];

/** The best keyword matches show what the query is about more surely than its few words do (Rocchio's method). */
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
  readonly terms: readonly (QueryTerm & { weight: number })[];
  readonly saturation: Saturation;
}

export interface Placed<Key> {
  readonly segment: Segment<Key>;
  readonly row: number;
  readonly score: number;
}

export const keyOf = <Key>({ segment, row }: Placed<Key>): Key => segment.documents.keys[row];

const total = <T>(items: readonly T[], value: (item: T) => number) =>
  items.reduce((sum, item) => sum + value(item), 0);

export const documentCount = <Key>(segments: readonly Segment<Key>[]): number =>
  total(segments, ({ size }) => size);

export function weighKeywords<Key>(segments: readonly Segment<Key>[], query: Query): Keywords {
  const documents = documentCount(segments);
  const terms = query.terms.map((entry) => {
    const spread = total(segments, (segment) => segment.spread(entry.term));
    return { ...entry, weight: entry.count * termWeight(documents, spread) };
  });
  return {
    terms,
    saturation: saturation(
      documents,
      total(segments, ({ tokens }) => tokens),
    ),
  };
}

export interface Ranking<Key> {
  readonly method: SearchMethod;
  readonly query: Query;
  readonly keywords: Keywords;
  readonly count: number;
  readonly among?: readonly Key[];
}

/** The `count` best documents. Ties go to the lower key. */
export function rank<Key>(
  segments: readonly Segment<Key>[],
  context: SegmentContext,
  { method, query, keywords, count, among }: Ranking<Key>,
): Placed<Key>[] {
  const terms = method === 'MODEL' ? [] : keywords.terms;
  for (const segment of segments) segment.scoreKeywords(terms, keywords.saturation);
  if (method === 'BM25') return merged(segments, 'keywords', count, among);

  const leaders = merged(segments, 'keywords', FEEDBACK.documents);
  const { probe, centring } =
    method === 'MODEL' ? { probe: query.point, centring: 0 } : withFeedback(query.point, leaders, context);
  if (!probe.some(Boolean)) return merged(segments, 'keywords', count, among);

  for (const segment of segments) segment.scoreTopics(probe, centring);
  let blend = topicsAlone;
  if (method === 'BLEND') {
    const sums = noSums();
    for (const segment of segments) segment.addSums(sums);
    blend = chooseBlend(sums, documentCount(segments), leaders[0]?.score ?? 0);
  }
  for (const segment of segments) segment.blend(blend);
  return merged(segments, 'ranks', count, among);
}

/** The query's point, moved towards the leading keyword matches. `centring` is the weight of the points in it. */
function withFeedback<Key>(point: Float32Array, leaders: readonly Placed<Key>[], { reader }: SegmentContext) {
  const centroid = new Float32Array(point.length);
  let mass = 0;
  for (const { segment, row, score } of leaders) {
    const weight = (score / leaders[0].score) ** FEEDBACK.steepness;
    reader.read(segment.documents.mixtures, row).addTo(centroid, weight);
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

function merged<Key>(
  segments: readonly Segment<Key>[],
  by: 'keywords' | 'ranks',
  count: number,
  among?: readonly Key[],
): Placed<Key>[] {
  return segments
    .flatMap((segment) =>
      segment.best(by, count, among).map((row) => ({ segment, row, score: segment[by][row] })),
    )
    .sort((a, b) => b.score - a.score || compareKeys(keyOf(a), keyOf(b)))
    .slice(0, count);
}
