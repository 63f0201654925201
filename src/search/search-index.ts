import pLimit from 'p-limit';
import { z } from 'zod';
import { compactColumns, rowSums } from '../math/matrix.js';
import type { ModelDocument } from '../model/documents.js';
import type { TopicModel } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import type { Metadata } from '../plugins/contract.js';
import { meaningLayout } from '../vectors/meanings.js';
import { PointReader } from '../vectors/points.js';
import { compareKeys, joinRows, type Key, type Sequences } from '../vectors/rows.js';
import { VectorIndex } from '../vectors/vector-index.js';
import { readDocuments, type SearchFields, type SearchRows } from './documents.js';
import { Hit } from './hit.js';
import { ignoredParts, type IgnoredPart } from './ignored.js';
import { countKeywords } from './keywords.js';
import { similarByMeaning } from './meaning.js';
import { keysOf, rowsWithPhrases } from './phrases.js';
import { placeOf, readQuery, type Query } from './query.js';
import { scoreDocuments, searchMethod, weighQuery, type SearchMethod } from './ranker.js';
import { TermNumbers } from './term-numbers.js';

export interface SearchDocument<K> {
  readonly key: K;
  readonly text: string;
  /** For a model whose plugin or encoder reads it. */
  readonly metadata?: Metadata | null;
}

export interface SearchOptions<K> {
  readonly method?: SearchMethod;
  readonly first?: number;
  /** How many of the best documents to skip. */
  readonly offset?: number;
  /** Return only these documents, or those that pass this test. Their scores are what they would be without it. */
  readonly among?: readonly K[] | ((key: K) => boolean);
  readonly signal?: AbortSignal;
}

/** What a search has to say beside its hits. */
export interface SearchSummary {
  /** How many documents have the query's phrases or, if it quotes none, at least one of its words. */
  readonly matchCount: number;
  /** How many it ranks. With topics, that includes those that have no word of the query. */
  readonly rankedCount: number;
  readonly ignored: IgnoredPart[];
}

const searchOptions = z.strictObject({
  method: searchMethod.default('BLEND'),
  first: z.int().min(0).default(10),
  offset: z.int().min(0).default(0),
  among: z
    .custom(
      (among) => Array.isArray(among) || typeof among === 'function',
      'expected an array of keys, or a function',
    )
    .optional(),
  signal: z.instanceof(AbortSignal).optional(),
});
const documentKey = z.union([z.string(), z.number()]);
const documentList = z.array(z.object({ key: documentKey, text: z.string() }));

function countsAndLengths(keywords: Sequences, from: number, to: number) {
  const vectors = countKeywords(keywords, from, to);
  return { vectors, constants: rowSums(vectors) };
}

/** Ranks documents for a query, by keywords and by the topics of any model. Changes count at once. */
export class SearchIndex<K extends Key = string> {
  readonly reader: PointReader;
  private readonly terms = new TermNumbers();
  private readonly vectors: VectorIndex<K, SearchFields>;
  /** Changes count in the order that they were asked for, however long each takes to read. */
  private readonly inTurn = pLimit(1);

  private constructor(
    readonly model: TopicModel,
    /** The mean point of the documents that the index began with. */
    readonly centre: Float32Array,
    threads: number,
  ) {
    this.reader = new PointReader(model);
    const { encoding } = model.data;
    const layouts = {
      mixtures: this.reader.layout(centre),
      keywords: countsAndLengths,
      ...(encoding && { meanings: meaningLayout(encoding.centre) }),
    };
    this.vectors = new VectorIndex<K, SearchFields>(layouts, threads);
  }

  /** Indexes documents, which need not be those that the model was fitted to. With threads, `close` it after use. */
  static async build<K extends Key>(
    model: TopicModel,
    documents: readonly SearchDocument<K>[],
    { threads = 1 } = {},
  ): Promise<SearchIndex<K>> {
    parseOptions(z.int().min(1), threads, 'threads');
    parseOptions(documentList, documents, 'documents');
    return SearchIndex.open(model, await readDocuments(model, documents, { threads }), { threads });
  }

  /** Indexes documents that the model has read already. The `centre` is by default their own. */
  static async open<K extends Key>(
    model: TopicModel,
    documents: SearchRows<K>,
    { threads = 1, centre }: { threads?: number; centre?: Float32Array } = {},
  ): Promise<SearchIndex<K>> {
    centre ??= new PointReader(model).centreOf(documents.fields.mixtures);
    const index = new SearchIndex<K>(model, centre, threads);
    await index.apply([], documents);
    return index;
  }

  get size(): number {
    return this.vectors.size;
  }

  /** The index keeps its model alive, so that counts too. */
  get bytes(): number {
    return this.vectors.bytes + this.terms.bytes + this.model.factors.terms.values.byteLength;
  }

  /** Adds documents, in place of any with the same keys. */
  put(documents: readonly SearchDocument<K>[]): Promise<void> {
    return this.inTurn(async () => {
      parseOptions(documentList, documents, 'documents');
      await this.apply([], await readDocuments(this.model, documents, { threads: 1 }));
    });
  }

  delete(keys: readonly K[]): Promise<void> {
    return this.inTurn(() => this.vectors.apply(parseOptions(z.array(documentKey), keys, 'keys') as K[]));
  }

  /** Deletes and adds documents in one step. It renumbers the keywords of `added` in place. */
  async apply(deleted: readonly K[], { keys, terms, fields }: SearchRows<K>): Promise<void> {
    const keywords = await this.terms.adopt(terms, fields.keywords);
    await this.vectors.apply(deleted, { keys, fields: { ...fields, keywords } });
  }

  /** The best documents for a query, best first. A query with no word that the corpus or model has finds none. */
  async search(query: string | Query, options: SearchOptions<K> = {}): Promise<Hit<K>[]> {
    const { first, offset, ...request } = await this.prepare(query, options);
    const { model, reader, terms, vectors } = this;
    const { point } = request.query;
    const { field, keywords, ...limits } = this.score(request);
    return vectors
      .best(field, offset + first, limits)
      .slice(offset)
      .map((found) => new Hit({ model, reader, terms: terms.list, point, keywords }, found));
  }

  /** How many documents a search finds, and which parts of the query it ignores. */
  async summarize(query: string | Query, options: SearchOptions<K> = {}): Promise<SearchSummary> {
    const request = await this.prepare(query, options);
    const { field, floor, accept } = this.score(request);
    const rankedCount = this.vectors.count(field, { floor, accept });
    return {
      matchCount:
        request.query.phrases.length > 0 ? rankedCount : this.vectors.count('keywords', { floor: 0, accept }),
      rankedCount,
      ignored: ignoredParts(request.query, request.method, this.model, (term) => this.countWith(term) > 0),
    };
  }

  /** The documents most like a given one, by their topics and, if the model has an encoder, their meaning. */
  async similar(document: ModelDocument, count = 10): Promise<{ key: K; score: number }[]> {
    const place = await placeOf(document, this.model, this.reader);
    return similarByMeaning(this.vectors, place, count).map(({ key, score }) => ({
      key,
      score: Math.max(-1, Math.min(1, score)),
    }));
  }

  /** Reads a query once, for several searches. */
  read(query: string, method?: SearchMethod): Promise<Query> {
    return readQuery(query, this.model, this.reader, method === 'BM25');
  }

  /** How many documents have a term. */
  countWith(term: string): number {
    return this.vectors.countWith('keywords', this.terms.numberOf(term));
  }

  /** The counts of at most `limit` of the documents that have all of `terms`, evenly spaced, if there are any. */
  async sampleWith(terms: readonly string[], limit: number) {
    const phrases = terms.map((term) => [{ term, kind: 'WORD' as const }]);
    const found = await rowsWithPhrases(this.vectors, this.terms, phrases);
    const keys = keysOf(found);
    if (keys.length === 0) return undefined;
    // Segments list their rows in key order, so the sort has only to merge them.
    const kept = new Set(keys.sort(compareKeys).filter((_, i) => (i * limit) % keys.length < limit));
    const choices = found.map(({ source, chosen }) => ({
      source,
      chosen: chosen.filter((row) => kept.has(source.keys[row])),
    }));
    const sample = await joinRows(choices);
    const { matrix, kept: used } = compactColumns(
      countKeywords(sample.fields.keywords, 0, sample.keys.length),
    );
    return { keys: sample.keys, matrix, terms: used.map((column) => this.terms.list[column]) };
  }

  /** Ends the helper threads. The index goes on working, on the calling thread. */
  close(): void {
    this.vectors.close();
  }

  /** Does all that may wait, since a scan and the reading of its scores must not. */
  private async prepare(given: string | Query, options: SearchOptions<K>) {
    const { method, first, offset, signal } = parseOptions(searchOptions, options, 'options');
    const query = typeof given === 'object' && given ? given : await this.read(given, method);
    const tests = options.among ? [asTest(options.among)] : [];
    if (query.phrases.length > 0)
      tests.push(asTest(keysOf(await rowsWithPhrases(this.vectors, this.terms, query.phrases, signal))));
    const accept = tests.length > 0 ? (key: K) => tests.every((test) => test(key)) : undefined;
    return { method, first, offset, query, accept };
  }

  private score({ method, query, accept }: { method: SearchMethod; query: Query; accept?(key: K): boolean }) {
    const keywords = weighQuery(this.vectors, this.terms, query);
    const scores = scoreDocuments(this.vectors, this.reader, { ...query, ...keywords, method, accept });
    // A document with a phrase is found even if nothing scores it, as when the phrase is all stop words.
    const floor = query.phrases.length > 0 ? -Infinity : scores.floor;
    return { ...scores, floor, keywords, accept };
  }
}

function asTest<K>(among: readonly K[] | ((key: K) => boolean)): (key: K) => boolean {
  if (typeof among === 'function') return among;
  const keys = new Set(among);
  return (key) => keys.has(key);
}
