import { z } from 'zod';
import { LatentError } from '../errors.js';
import { countCorpus } from '../model/counting.js';
import type { TopicModel } from '../model/topic-model.js';
import { parseOptions } from '../options.js';
import type { Counts } from '../text/counter.js';
import {
  compareKeys,
  foldInCounts,
  inKeyOrder,
  joinDocuments,
  readDocuments,
  type ReadDocuments,
} from './documents.js';
import { Hit } from './hit.js';
import { PointReader } from './points.js';
import { documentCount, rank, searchMethod, weighKeywords, type Query, type SearchMethod } from './ranker.js';
import { Segment, type SegmentContext } from './segment.js';

/** A query may be a whole document, up to this many characters. */
export const MAX_QUERY_LENGTH = 100_000;

export interface SearchDocument<Key> {
  readonly key: Key;
  readonly text: string;
}

export interface SearchOptions<Key> {
  readonly method?: SearchMethod;
  readonly first?: number;
  /** How many of the best documents to skip. */
  readonly offset?: number;
  /** Return only these documents. Their scores are what they would be without it. */
  readonly among?: readonly Key[];
}

const searchOptions = z.strictObject({
  method: searchMethod.default('BLEND'),
  first: z.int().min(0).default(10),
  offset: z.int().min(0).default(0),
  among: z.custom<unknown[]>(Array.isArray, 'expected an array of keys').optional(),
});
const documentKey = z.union([z.string(), z.number()]);
const documentList = z.array(z.object({ key: documentKey, text: z.string() }));

/**
 * Ranks documents for a query, by keywords and by the topics of any model. Changes count at once: new documents
 * form a small segment, and segments of like size are joined, so there are few and each document is copied rarely.
 */
export class SearchIndex<Key extends string | number = string> {
  private segments: Segment<Key>[] = [];
  /** Changes take turns. A search sees each one whole or not at all. */
  private changes: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly model: TopicModel,
    private context: SegmentContext,
  ) {}

  /** Indexes documents, which need not be those that the model was fitted to. With threads, `close` it after use. */
  static async build<Key extends string | number>(
    model: TopicModel,
    documents: readonly SearchDocument<Key>[],
    { threads = 1 } = {},
  ): Promise<SearchIndex<Key>> {
    parseOptions(z.int().min(1), threads, 'threads');
    parseOptions(documentList, documents, 'documents');
    return SearchIndex.open(model, await readDocuments(model, documents, { threads }), { threads });
  }

  /** Indexes documents that the model has read already. The `centre` is by default their own. */
  static async open<Key extends string | number>(
    model: TopicModel,
    documents: ReadDocuments<Key>,
    { threads = 1, centre }: { threads?: number; centre?: Float32Array } = {},
  ): Promise<SearchIndex<Key>> {
    const reader = new PointReader(model);
    centre ??= reader.centreOf(documents.mixtures);
    const index = new SearchIndex<Key>(model, { reader, centre, threads });
    await index.apply([], documents);
    return index;
  }

  get size(): number {
    return documentCount(this.segments);
  }

  get bytes(): number {
    return this.segments.reduce((total, { bytes }) => total + bytes, 0);
  }

  /** The mean point of the documents that the index began with. */
  get centre(): Float32Array {
    return this.context.centre;
  }

  /** Adds documents, in place of any with the same keys. */
  put(documents: readonly SearchDocument<Key>[]): Promise<void> {
    return this.inTurn(async () => {
      parseOptions(documentList, documents, 'documents');
      await this.change([], await readDocuments(this.model, documents, { threads: 1 }));
    });
  }

  delete(keys: readonly Key[]): Promise<void> {
    return this.inTurn(() => this.change(parseOptions(z.array(documentKey), keys, 'keys') as Key[]));
  }

  /** Deletes and adds documents in one step. */
  apply(deleted: readonly Key[], added?: ReadDocuments<Key>): Promise<void> {
    return this.inTurn(() => this.change(deleted, added));
  }

  /** The best documents for a query, best first. A query with no word that the corpus or model has finds none. */
  async search(query: string | Query, options: SearchOptions<Key> = {}): Promise<Hit<Key>[]> {
    const { method, first, offset } = parseOptions(searchOptions, options, 'options');
    const read = typeof query === 'object' && query ? query : await this.read(query);
    const { model, segments, context } = this;
    const keywords = weighKeywords(segments, read);
    const ranking = { method, query: read, keywords, count: offset + first, among: options.among };
    const search = { model, reader: context.reader, query: read, keywords };
    return rank(segments, context, ranking)
      .slice(offset)
      .map((placed) => new Hit(search, placed));
  }

  /** Reads a query once, for several searches. */
  async read(query: string): Promise<Query> {
    const { matrix, terms, words } = await this.count(query, 'query');
    const mixtures = await foldInCounts(this.model, terms, matrix, { threads: 1 });
    return {
      terms: Array.from(matrix.indices, (at, i) => ({
        term: terms[at],
        word: words[at],
        count: matrix.values[i],
      })),
      point: this.context.reader.read(mixtures, 0).vector(),
    };
  }

  /** Counts the terms of a query, or of a text like one. `name` is what an error calls it. */
  async count(text: string, name: string): Promise<Counts> {
    if (parseOptions(z.string(), text, name).length > MAX_QUERY_LENGTH) {
      const message = `The ${name} has ${text.length} characters. Shorten it to ${MAX_QUERY_LENGTH} or fewer.`;
      throw new LatentError('LIMIT_EXCEEDED', message);
    }
    return countCorpus([text], this.model.data.pipeline.analysis, { threads: 1 });
  }

  /** At most `limit` of the documents that have all of `terms`, evenly spaced, if there are any. */
  async sampleWith(terms: readonly string[], limit: number): Promise<ReadDocuments<Key> | undefined> {
    const found: { documents: ReadDocuments<Key>; rows: number[] }[] = [];
    for (const segment of this.segments)
      found.push({ documents: segment.documents, rows: await segment.liveRowsWith(terms) });
    // Segments list their rows in key order, so the sort has only to merge them.
    const keys = ([] as Key[]).concat(
      ...found.map(({ documents, rows }) => rows.map((row) => documents.keys[row])),
    );
    if (keys.length === 0) return undefined;
    const chosen = new Set(keys.sort(compareKeys).filter((_, i) => (i * limit) % keys.length < limit));
    const groups = found.map(({ documents, rows }) => ({
      documents,
      rows: rows.filter((row) => chosen.has(documents.keys[row])),
    }));
    return inKeyOrder(await joinDocuments(groups));
  }

  /** Ends the helper threads. The index goes on working, on the calling thread. */
  close(): void {
    this.context = { ...this.context, threads: 1 };
    for (const segment of this.segments) segment.close();
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.changes.then(change);
    this.changes = done.catch(() => {});
    return done;
  }

  private async change(deleted: readonly Key[], added?: ReadDocuments<Key>): Promise<void> {
    const fresh = added?.keys.length ? [await this.openSegment(added)] : [];
    for (const segment of this.segments) {
      for (const key of deleted) segment.delete(key);
      for (let row = 0; added && row < added.keys.length; row++) segment.delete(added.keys[row]);
      if (segment.size === 0) segment.close();
    }
    this.segments = [...this.segments.filter(({ size }) => size > 0), ...fresh];
    await this.compact();
  }

  /** Joins the newest segments, back to the first that is mostly deleted or no larger than those after it. */
  private async compact(): Promise<void> {
    const from = this.segments.findIndex(
      (segment, i) => segment.size <= Math.max(segment.deleted, documentCount(this.segments.slice(i + 1))),
    );
    if (from < 0) return;
    const old = this.segments.slice(from);
    const groups = old.map((segment) => ({ documents: segment.documents, rows: segment.liveRows() }));
    this.segments = [...this.segments.slice(0, from), await this.openSegment(await joinDocuments(groups))];
    for (const segment of old) segment.close();
  }

  private async openSegment(documents: ReadDocuments<Key>): Promise<Segment<Key>> {
    const { context } = this;
    const segment = await Segment.open(await inKeyOrder(documents), context);
    // The index may have been closed meanwhile.
    if (context !== this.context) segment.close();
    return segment;
  }
}
