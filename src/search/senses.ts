/**
 * A term's senses are the clusters of its contexts (Schütze's word sense discrimination). A context is a document
 * that has the term, folded in without it, less what all documents have in common.
 */
import { z } from 'zod';
import { LatentError, quote } from '../errors.js';
import { toUnitRows } from '../math/k-means.js';
import { columnCounts, denseMatrix, dot, rowOf, selectRows } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { range } from '../math/row-blocks.js';
import { storedMixtures } from '../model/mixtures.js';
import type { ScoredTerm } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import type { Counts } from '../text/counter.js';
import type { Key } from '../vectors/rows.js';
import { findClusters, MAX_CLUSTERS } from './clusters.js';
import { checkedQuery } from './query.js';
import type { SearchIndex } from './search-index.js';

/** Senses are found in at most this many of the term's documents. */
const CONTEXTS = 400;
const KEPT_TERMS = 50;

export interface Sense<K> {
  /** Its place among the term's senses, from 0 for the commonest. */
  readonly index: number;
  /** Its three leading terms. */
  readonly label: string;
  /** The share of the term's documents that use it. */
  readonly share: number;
  /** The terms that set its documents apart, from the corpus and from the other senses. */
  readonly terms: readonly ScoredTerm[];
  /** Documents that use it, the most typical first. */
  readonly examples: readonly K[];
}

export interface Senses<K> {
  readonly senses: readonly Sense<K>[];
  /** The senses with their cosines to a text, best first. None, if the model knows no other word of the text. */
  match(text: string): Promise<{ sense: Sense<K>; score: number }[]>;
}

export const senseCount = z
  .int()
  .min(1)
  .max(MAX_CLUSTERS)
  .optional()
  .describe('How many senses to find. By default, as many as can be told apart.');

/** The meanings of a word or phrase in the indexed documents. Without a `count`, as many as can be told apart. */
export async function findSenses<K extends Key>(
  index: SearchIndex<K>,
  term: string,
  options: { count?: number } = {},
): Promise<Senses<K>> {
  const { count } = parseOptions(z.strictObject({ count: senseCount }), options, 'options');
  const { terms: keywords } = await index.read(parseOptions(z.string().max(200), term, 'term'), 'BM25');
  const words = keywords.filter(({ kind }) => kind === 'WORD').map(({ term }) => term);
  const own = new Set([...keywords.map(({ term }) => term), ...index.model.vectorizer.termsOf(term)]);
  const sample = words.length > 0 && (await index.sampleWith(words, CONTEXTS));
  if (!sample) {
    const reason = words.length > 0 ? 'no document has it' : 'the pipeline drops it';
    throw new LatentError('UNKNOWN_TERM', `${quote(term)} has no senses: ${reason}. Ask for another term.`);
  }

  const { model } = index;
  const { rows, points } = await contextsOf(index, sample, own);
  const clusters = await findClusters(points, count);
  const holders = (some: readonly number[]) => columnCounts(selectRows(sample.matrix, some));
  const spreads = clusters.map(({ members }) => holders(members.map((i) => rows[i])));
  const everywhere = holders(rows);
  const columns = sample.terms.map((term) => (own.has(term) ? -1 : model.vectorizer.columnOf(term)));
  const inCorpus = sample.terms.map((term) => index.countWith(term) / (index.size + 1));

  /** p·ln(p/q), where p is the share of the sense's documents that have a term and q its share elsewhere. */
  const distinctTerms = (sense: number) => {
    const size = clusters[sense].members.length;
    const weights = columns.map((column, i) => {
      if (column < 0) return NaN;
      const inOthers = (everywhere[i] - spreads[sense][i]) / (rows.length - size + 1);
      const share = spreads[sense][i] / size;
      return share * Math.log(share / Math.max(inCorpus[i], inOthers));
    });
    return topIndices(weights, KEPT_TERMS, (i) => weights[i] > 0).map((i) => ({
      term: model.data.vocabulary.words[columns[i]],
      score: weights[i],
    }));
  };

  const senses = clusters.map(({ members, direction }, place): Sense<K> => {
    const terms = distinctTerms(place);
    const cosines = members.map((i) => dot(rowOf(points, i), direction));
    return {
      index: place,
      label: terms
        .slice(0, 3)
        .map(({ term }) => term)
        .join(', '),
      share: members.length / rows.length,
      terms,
      examples: topIndices(cosines, members.length).map((i) => sample.keys[rows[members[i]]]),
    };
  });

  return {
    senses,
    async match(text) {
      const { counts } = await model.read([checkedQuery(text, 'text')], { threads: 1, wordsOnly: true });
      const context = await contextsOf(index, counts, own);
      if (context.rows.length === 0) return [];
      const scores = clusters.map(({ direction }) => dot(direction, context.points.values));
      return topIndices(scores, scores.length).map((i) => ({ sense: senses[i], score: scores[i] }));
    },
  };
}

/** The `rows` of counts that have topics without the `own` terms, and their centred `points`. */
async function contextsOf<K extends Key>(
  { model, reader, centre }: SearchIndex<K>,
  { terms, matrix }: Pick<Counts, 'terms' | 'matrix'>,
  own: ReadonlySet<string>,
) {
  // No model knows the empty term.
  const others = terms.map((term) => (own.has(term) ? '' : term));
  const batches = model.projectCounts({ terms: others, matrix }, { threads: 1 });
  const mixtures = await storedMixtures(batches, matrix.rows, model);
  const rows = [...range(matrix.rows)].filter((row) => reader.read(mixtures, row).size > 0);
  const points = denseMatrix(rows.length, model.topicCount);
  rows.forEach((row, i) =>
    rowOf(points, i).set(reader.read(mixtures, row).addTo(centre.map((value) => -value))),
  );
  return { rows, points: toUnitRows(points) };
}
