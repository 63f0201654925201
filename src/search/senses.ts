/**
 * A term's senses are the clusters of its contexts (Schütze's word sense discrimination). A context is a document
 * that has the term, folded in without it, less what all documents have in common.
 */
import { z } from 'zod';
import { LatentError, quote } from '../errors.js';
import { dot, sliceRows, type SparseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import type { ScoredTerm } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import { findClusters, MAX_CLUSTERS, toUnit } from './clusters.js';
import { foldInCounts, type ReadDocuments } from './documents.js';
import { PointReader } from './points.js';
import type { SearchIndex } from './search-index.js';

/** Senses are found in at most this many of the term's documents. */
const CONTEXTS = 400;
const KEPT_TERMS = 50;

export interface Sense<Key> {
  /** Its place among the term's senses, from 0 for the commonest. */
  readonly index: number;
  /** Its three leading terms. */
  readonly label: string;
  /** The share of the term's documents that use it. */
  readonly share: number;
  /** The terms that set its documents apart, from the corpus and from the other senses. */
  readonly terms: readonly ScoredTerm[];
  /** Documents that use it, the most typical first. */
  readonly examples: readonly Key[];
}

export interface Senses<Key> {
  readonly senses: readonly Sense<Key>[];
  /** The senses with their cosines to a text, best first. None, if the model knows no other word of the text. */
  match(text: string): Promise<{ sense: Sense<Key>; score: number }[]>;
}

export const senseCount = z
  .int()
  .min(1)
  .max(MAX_CLUSTERS)
  .optional()
  .describe('How many senses to find. By default, as many as can be told apart.');

/** The meanings of a word or phrase in the indexed documents. Without a `count`, as many as can be told apart. */
export async function findSenses<Key extends string | number>(
  index: SearchIndex<Key>,
  term: string,
  options: { count?: number } = {},
): Promise<Senses<Key>> {
  const { count } = parseOptions(z.strictObject({ count: senseCount }), options, 'options');
  const own = new Set(index.model.vectorizer.termsOf(parseOptions(z.string().max(200), term, 'term')));
  const sample = await index.sampleWith([...own], CONTEXTS);
  if (!sample) {
    const reason = own.size > 0 ? 'no document has it' : 'the pipeline drops it';
    throw new LatentError('UNKNOWN_TERM', `${quote(term)} has no senses: ${reason}. Ask for another term.`);
  }

  const reader = new PointReader(index.model);
  const contextsOf = async (terms: readonly string[], counts: SparseMatrix) => {
    const others = terms.map((term) => (own.has(term) ? null : term));
    const mixtures = await foldInCounts(index.model, others, counts, { threads: 1 });
    return Array.from({ length: counts.rows }, (_, row) => row).flatMap((row) => {
      if (reader.read(mixtures, row).size === 0) return [];
      return { row, point: toUnit(reader.addTo(index.centre.map((value) => -value))) };
    });
  };

  const contexts = await contextsOf(sample.terms, sample.counts);
  const clusters =
    contexts.length > 0
      ? await findClusters(
          contexts.map(({ point }) => point),
          count,
        )
      : [];
  const spreads = clusters.map(({ members }) =>
    spreadsIn(
      sample,
      members.map((i) => contexts[i].row),
    ),
  );
  const everywhere = spreadsIn(
    sample,
    contexts.map(({ row }) => row),
  );

  /** p·ln(p/q), where p is the share of the sense's documents that have a term and q its share elsewhere. */
  const distinctTerms = (sense: number) => {
    const { vectorizer, data } = index.model;
    const size = clusters[sense].members.length;
    const columns = sample.terms.map((term) => (own.has(term) ? -1 : vectorizer.columnOf(term)));
    const weights = columns.map((column, i) => {
      if (column < 0) return NaN;
      const inCorpus = data.vocabulary.documentFrequencies[column] / (data.report.documents + 1);
      const inOthers = (everywhere[i] - spreads[sense][i]) / (contexts.length - size + 1);
      const share = spreads[sense][i] / size;
      return share * Math.log(share / Math.max(inCorpus, inOthers));
    });
    return topIndices(weights, KEPT_TERMS, (i) => weights[i] > 0).map((i) => ({
      term: data.vocabulary.words[columns[i]],
      score: weights[i],
    }));
  };

  const senses = clusters.map(({ members, direction }, place): Sense<Key> => {
    const terms = distinctTerms(place);
    const cosines = members.map((i) => dot(contexts[i].point, direction));
    return {
      index: place,
      label: terms
        .slice(0, 3)
        .map(({ term }) => term)
        .join(', '),
      share: members.length / contexts.length,
      terms,
      examples: topIndices(cosines, members.length).map((i) => sample.keys[contexts[members[i]].row]),
    };
  });

  return {
    senses,
    async match(text) {
      const { terms, matrix } = await index.count(text, 'text');
      const [context] = await contextsOf(terms, matrix);
      if (!context) return [];
      const scores = clusters.map(({ direction }) => dot(direction, context.point));
      return topIndices(scores, scores.length).map((i) => ({ sense: senses[i], score: scores[i] }));
    },
  };
}

/** How many of `rows` have each term. */
function spreadsIn({ counts }: ReadDocuments<unknown>, rows: readonly number[]): Int32Array {
  const spreads = new Int32Array(counts.columns);
  for (const row of rows) for (const column of sliceRows(counts, row, row + 1).indices) spreads[column]++;
  return spreads;
}
