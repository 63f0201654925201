import { z } from 'zod';
import type { Collection, RowFilter } from '../../analytics/collection.js';
import { DocumentAnalytics } from '../../analytics/document-analytics.js';
import type { RankingOptions, ScoredRow } from '../../analytics/document-ranking.js';
import type { EffectOptions } from '../../analytics/effects/effects.js';
import type { GroupTermOptions } from '../../analytics/group-terms.js';
import type { Group, TimeInterval } from '../../analytics/groups.js';
import type { Prevalence } from '../../analytics/prevalence.js';
import { range } from '../../math/row-blocks.js';
import { parseOptions } from '../../options.js';
import type { DocumentFilter } from '../../storage/document-filter.js';
import { decodeCursor, encodeCursor, type PageRequest } from '../../storage/paging.js';
import type { StoredSource } from './stored-source.js';

type TopicListing = Omit<RankingOptions, 'after'> & PageRequest & { readonly filter?: DocumentFilter };

/** One model's view of one revision of its corpus: its analytics, with filters, and with their answers kept. */
export class CorpusAnalytics {
  readonly documents: DocumentAnalytics;

  constructor(
    private readonly collection: Collection,
    private readonly source: StoredSource,
  ) {
    this.documents = new DocumentAnalytics(collection);
  }

  get revision(): number {
    return this.source.snapshot.revision;
  }

  get fitted() {
    return this.collection.model;
  }

  async overall(filter?: DocumentFilter): Promise<Group & Prevalence> {
    return this.kept(['overall', filter], async () => {
      const accept = await this.acceptor(filter);
      const rows = range(this.collection.mixtures.rows);
      const [prevalence] = await this.documents.prevalence([accept ? rows.filter(accept) : rows]);
      return { group: '', ...prevalence };
    });
  }

  overTime(interval: TimeInterval | undefined, filter?: DocumentFilter): Promise<(Group & Prevalence)[]> {
    return this.kept(['time', interval, filter], async () =>
      this.documents.prevalenceOverTime(await this.masked(await this.source.dates(), filter), interval),
    );
  }

  byTag(first: number, filter?: DocumentFilter): Promise<(Group & Prevalence)[]> {
    return this.kept(['tag', first, filter], async () =>
      this.documents.prevalenceBy(await this.masked(await this.source.tags(), filter), first),
    );
  }

  byMetadata(field: string, first: number, filter?: DocumentFilter): Promise<(Group & Prevalence)[]> {
    return this.kept(['metadata', field, first, filter], async () =>
      this.documents.prevalenceBy(await this.masked(await this.collection.field(field), filter), first),
    );
  }

  effects(options: EffectOptions, filter?: DocumentFilter) {
    return this.kept(['effects', options, filter], async () =>
      this.documents.effects(options, await this.acceptor(filter)),
    );
  }

  trends(filter?: DocumentFilter) {
    return this.kept(['trends', filter], async () => this.documents.trends(await this.acceptor(filter)));
  }

  termsByGroup(topic: number, options: GroupTermOptions, filter?: DocumentFilter) {
    return this.kept(['terms by group', topic, options, filter], async () => {
      const accept = await this.acceptor(filter);
      return this.collection.answers.inTurn(() => this.documents.termsByGroup(topic, options, accept));
    });
  }

  /** The subjects that no topic covers, in the documents added after `revision`. */
  emergingTopics(revision: number) {
    return this.kept(['emerging', revision], async () =>
      this.documents.emergingTopics(await this.source.firstAfter(revision)),
    );
  }

  async map(first: number, filter?: DocumentFilter) {
    return this.kept(['map', first, filter], async () =>
      this.documents.map(first, await this.acceptor(filter)),
    );
  }

  /** A page of the documents in order of their weight on a topic. */
  async page(topic: number, { first, after, filter, ...options }: TopicListing) {
    const order = `topic ${topic} ${options.ascending ? 'up' : 'down'}`;
    const last = after === undefined ? undefined : scoredRowAt(after, order);
    const accept = await this.acceptor(filter);
    const { documents, total } = await this.collection.answers.inTurn(() =>
      this.documents.ranked(topic, { ...options, first: first + 1, after: last, accept }),
    );
    const hits = documents.slice(0, first).map(({ row, score }) => ({
      row,
      score,
      cursor: encodeCursor(order, row, String(score)),
    }));
    return { hits, hasNextPage: documents.length > first, totalCount: total };
  }

  private async masked<Value>(
    values: readonly Value[],
    filter?: DocumentFilter,
  ): Promise<readonly (Value | null)[]> {
    const accept = await this.acceptor(filter);
    return accept ? values.map((value, row) => (accept(row) ? value : null)) : values;
  }

  private async acceptor(filter?: DocumentFilter): Promise<RowFilter | undefined> {
    if (!filter) return undefined;
    const accepted = await this.kept(['filter', filter], () => this.source.matches(filter));
    return (row) => accepted[row] === 1;
  }

  private kept<Value extends object>(key: unknown, work: () => Promise<Value>): Promise<Value> {
    return this.collection.answers.kept(JSON.stringify(key), work);
  }
}

function scoredRowAt(cursor: string, order: string): ScoredRow {
  const { key, value } = decodeCursor(cursor, order);
  return { row: key, score: parseOptions(z.number('not a cursor of this list'), Number(value), 'after') };
}
