import { dot, rowOf, sum } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { leadingTopics, type TopicModel, type ScoredTerm } from '../model/topic-model.js';
import { pacer } from '../pacer.js';
import type { PointReader } from '../vectors/points.js';
import type { Key } from '../vectors/rows.js';
import type { Found } from '../vectors/vector-index.js';
import { earnedShare } from './bm25.js';
import type { SearchFields } from './documents.js';
import { countKeywords, KeywordReader } from './keywords.js';
import type { WeightedQuery } from './ranker.js';
import { seekSnippet, type Snippet } from './snippet.js';

/** A term less like the query than this is no reason for a match. */
const RELATED = 0.5;

/** What the hits of one search share. */
export interface Search {
  readonly model: TopicModel;
  readonly reader: PointReader;
  /** The term of each column of the keywords. */
  readonly terms: readonly string[];
  readonly point: Float32Array;
  readonly keywords: WeightedQuery;
}

/** A document that a search found. The reasons are worked out only when they are asked for. */
export class Hit<K extends Key> {
  readonly key: K;
  /** Comparable within one search only. */
  readonly score: number;
  readonly #search: Search;
  readonly #fields: SearchFields;
  readonly #row: number;

  constructor(search: Search, { key, score, segment, row }: Found<K, SearchFields>) {
    this.key = key;
    this.score = score;
    this.#search = search;
    this.#fields = segment.fields;
    this.#row = row;
  }

  get model(): TopicModel {
    return this.#search.model;
  }

  /** The document's BM25 score. */
  get keywordScore(): number {
    return sum(this.#matches().map(({ weight }) => weight));
  }

  /** The cosine between the topics of the query and the document, or null if either has none. */
  get topicScore(): number | null {
    const { reader, point } = this.#search;
    const { size } = reader.read(this.#fields.mixtures, this.#row);
    return size > 0 && point.some(Boolean) ? Math.max(-1, Math.min(1, reader.dot(point))) : null;
  }

  /** The query's words that the document has, each with its part of `keywordScore`, largest first. */
  terms(): ScoredTerm[] {
    return this.#matches().map(({ word, weight }) => ({ term: word, score: weight }));
  }

  /** The document's other terms that the model takes to mean what the query does, with their cosines to it. */
  relatedTerms(first = 5): ScoredTerm[] {
    const { words } = this.#search.model.data.vocabulary;
    return this.#related(first).map(({ column, weight }) => ({ term: words[column], score: weight }));
  }

  /** The topics that the query and the document share, each with its part of `topicScore`. */
  topics(first = 3): { index: number; weight: number }[] {
    const { reader, point } = this.#search;
    const own = reader.read(this.#fields.mixtures, this.#row).vector();
    return leadingTopics(
      own.map((value, topic) => Math.max(0, value * point[topic])),
      first,
    );
  }

  /** The passage of the document's `text` that best shows the match. */
  snippet(text: string, length?: number): Snippet {
    return [...this.#seekSnippet(text, length)].at(-1)!;
  }

  /** The same, but the event loop goes on while a long text is read. */
  async pacedSnippet(text: string, length?: number, signal?: AbortSignal): Promise<Snippet> {
    const pace = pacer(signal);
    let best!: Snippet;
    for (best of this.#seekSnippet(text, length)) await pace();
    return best;
  }

  #seekSnippet(text: string, length = 200): Iterable<Snippet> {
    const { model, keywords } = this.#search;
    const { terms } = model.data.vocabulary;
    // A related term counts for less than any word of the query.
    const least = Math.min(1, ...keywords.terms.map(({ weight }) => weight));
    const weights = new Map(
      this.#related(3).map(({ column, weight }) => [terms[column], (least * weight) / 4]),
    );
    const related = new Set(weights.keys());
    for (const { term, weight } of keywords.terms) weights.set(term, weight);
    return seekSnippet(text, {
      reader: new KeywordReader(model.data.pipeline.analysis),
      weights,
      related,
      length,
    });
  }

  #counts(): Map<string, number> {
    const { indices, values } = countKeywords(this.#fields.keywords, this.#row, this.#row + 1);
    return new Map(Array.from(indices, (column, i) => [this.#search.terms[column], values[i]]));
  }

  #matches(): { word: string; weight: number }[] {
    const { terms, saturation } = this.#search.keywords;
    const counts = this.#counts();
    const length = sum([...counts.values()]);
    return terms
      .filter(({ term }) => counts.has(term))
      .map(({ term, word, weight }) => ({
        word,
        weight: weight * earnedShare(counts.get(term)!, length, saturation),
      }))
      .sort((a, b) => b.weight - a.weight);
  }

  #related(first: number): { column: number; weight: number }[] {
    const { model, point, keywords } = this.#search;
    const { terms, strengths } = model.factors;
    const counts = this.#counts();
    for (const { term } of keywords.terms) counts.delete(term);
    const columns = [...counts.keys()]
      .map((term) => model.vectorizer.columnOf(term))
      .filter((column) => column >= 0);
    // A term's row times the strengths is its p(z|w) up to a factor, or its signed coordinates.
    const cosines = columns.map((column) => {
      const scaled = rowOf(terms, column).map((value, topic) => value * strengths[topic]);
      const own = model.probabilistic ? scaled.map(Math.sqrt) : scaled;
      return dot(own, point) / Math.sqrt(dot(own, own));
    });
    return topIndices(cosines, first, (i) => cosines[i] >= RELATED).map((i) => ({
      column: columns[i],
      weight: Math.min(1, cosines[i]),
    }));
  }
}
