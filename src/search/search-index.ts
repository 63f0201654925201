import pLimit from 'p-limit';
import { z } from 'zod';
import { LatentError } from '../errors.js';
import { compactColumns, rowSums, sliceRows } from '../math/matrix.js';
import type { TopicModel } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import { PointReader } from '../vectors/points.js';
import { compareKeys, joinRows, type Key } from '../vectors/rows.js';
import { VectorIndex } from '../vectors/vector-index.js';
import { readDocuments, TermNumbers, type ReadDocuments, type SearchFields } from './documents.js';
import { Hit } from './hit.js';
import { rank, searchMethod, weighKeywords, type Query, type SearchMethod } from './ranker.js';

/** A query may be a whole document, up to this many characters. */
export const MAX_QUERY_LENGTH = 100_000;

export interface SearchDocument<K> {
  readonly key: K;
  readonly text: string;
}

export interface SearchOptions<K> {
  readonly method?: SearchMethod;
  readonly first?: number;
  /** How many of the best documents to skip. */
  readonly offset?: number;
  /** Return only these documents. Their scores are what they would be without it. */
  readonly among?: readonly K[];
}

const searchOptions = z.strictObject({
  method: searchMethod.default('BLEND'),
  first: z.int().min(0).default(10),
  offset: z.int().min(0).default(0),
  among: z.custom<unknown[]>(Array.isArray, 'expected an array of keys').optional(),
});
const documentKey = z.union([z.string(), z.number()]);
const documentList = z.array(z.object({ key: documentKey, text: z.string() }));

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
    this.vectors = new VectorIndex<K, SearchFields>(
      {
        mixtures: this.reader.layout(centre),
        keywords(counts, from, to) {
          const vectors = sliceRows(counts, from, to);
          return { vectors, constants: rowSums(vectors) };
        },
      },
      threads,
    );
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
    documents: ReadDocuments<K>,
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
  async apply(deleted: readonly K[], { keys, terms, fields }: ReadDocuments<K>): Promise<void> {
    const keywords = await this.terms.adopt(terms, fields.keywords);
    await this.vectors.apply(deleted, { keys, fields: { ...fields, keywords } });
  }

  /** The best documents for a query, best first. A query with no word that the corpus or model has finds none. */
  async search(query: string | Query, options: SearchOptions<K> = {}): Promise<Hit<K>[]> {
    const { method, first, offset } = parseOptions(searchOptions, options, 'options');
    const read = typeof query === 'object' && query ? query : await this.read(query);
    const { model, reader, terms, vectors } = this;
    const keywords = weighKeywords(vectors, terms, read);
    const among = options.among && new Set(options.among);
    const accept = among && ((key: K) => among.has(key));
    return rank(vectors, reader, { method, query: read, keywords, count: offset + first, accept })
      .slice(offset)
      .map((found) => new Hit({ model, reader, terms: terms.list, query: read, keywords }, found));
  }

  /** Reads a query once, for several searches. */
  async read(query: string): Promise<Query> {
    const { counts, mixtures } = await this.model.foldIn([checkedQuery(query, 'query')], { threads: 1 });
    const { matrix, terms, words } = counts;
    return {
      terms: Array.from(matrix.indices, (at, i) => ({
        term: terms[at],
        word: words[at],
        count: matrix.values[i],
      })),
      point: this.reader.read(mixtures, 0).vector(),
    };
  }

  /** How many documents have a term. */
  countWith(term: string): number {
    return this.vectors.countWith('keywords', this.terms.numberOf(term));
  }

  /** The counts of at most `limit` of the documents that have all of `terms`, evenly spaced, if there are any. */
  async sampleWith(terms: readonly string[], limit: number) {
    const columns = terms.map((term) => this.terms.numberOf(term));
    const found = this.vectors.segments.map((source) => ({
      source,
      rows: source.tables.keywords.rowsWithAll(columns),
    }));
    // Segments list their rows in key order, so the sort has only to merge them.
    const keys = found.flatMap(({ source, rows }) => rows.map((row) => source.keys[row]));
    if (keys.length === 0) return undefined;
    const kept = new Set(keys.sort(compareKeys).filter((_, i) => (i * limit) % keys.length < limit));
    const choices = found.map(({ source, rows }) => ({
      source,
      chosen: rows.filter((row) => kept.has(source.keys[row])),
    }));
    const sample = await joinRows(choices);
    const { matrix, kept: used } = compactColumns(sample.fields.keywords);
    return { keys: sample.keys, matrix, terms: used.map((column) => this.terms.list[column]) };
  }

  /** Ends the helper threads. The index goes on working, on the calling thread. */
  close(): void {
    this.vectors.close();
  }
}

/** A query, or a text like one. `name` is what an error calls it. */
export function checkedQuery(text: string, name: string): string {
  if (parseOptions(z.string(), text, name).length <= MAX_QUERY_LENGTH) return text;
  const message = `The ${name} has ${text.length} characters. Shorten it to ${MAX_QUERY_LENGTH} or fewer.`;
  throw new LatentError('LIMIT_EXCEEDED', message);
}
