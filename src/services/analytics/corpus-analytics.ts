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
import type { LoadedModel } from '../models/stored-model.js';
import type { StoredSource } from './stored-source.js';

type TopicListing = Omit<RankingOptions, 'after'> & PageRequest & { readonly filter?: DocumentFilter };

/** One model's view of one revision of its corpus: its analytics, with filters, and with their answers kept. */
export class CorpusAnalytics {
  readonly documents: DocumentAnalytics;

  constructor(
    readonly of: LoadedModel,
    private readonly collection: Collection,
    private readonly source: StoredSource,
  ) {
    this.documents = new DocumentAnalytics(collection);
  }

  get revision(): number {
    return this.source.snapshot.revision;
  }

  overall(filter?: DocumentFilter): Promise<Group & Prevalence> {
    return this.kept(['overall'], filter, async (accept) => {
      const rows = range(this.collection.mixtures.rows);
      const [prevalence] = await this.documents.prevalence([accept ? rows.filter(accept) : rows]);
      return { group: '', ...prevalence };
    });
  }

  overTime(interval: TimeInterval | undefined, filter?: DocumentFilter): Promise<(Group & Prevalence)[]> {
    return this.kept(['time', interval], filter, async (accept) =>
      this.documents.prevalenceOverTime(masked(await this.source.dates(), accept), interval),
    );
  }

  byTag(first: number, filter?: DocumentFilter): Promise<(Group & Prevalence)[]> {
    return this.kept(['tag', first], filter, async (accept) =>
      this.documents.prevalenceBy(masked(await this.source.tags(), accept), first),
    );
  }

  byMetadata(field: string, first: number, filter?: DocumentFilter): Promise<(Group & Prevalence)[]> {
    return this.kept(['metadata', field, first], filter, async (accept) =>
      this.documents.prevalenceBy(masked(await this.collection.field(field), accept), first),
    );
  }

  effects(options: EffectOptions, filter?: DocumentFilter) {
    return this.kept(['effects', options], filter, (accept) => this.documents.effects(options, accept));
  }

  trends(filter?: DocumentFilter) {
    return this.kept(['trends'], filter, (accept) => this.documents.trends(accept));
  }

  termsByGroup(topic: number, options: GroupTermOptions, filter?: DocumentFilter) {
    return this.kept(['terms by group', topic, options], filter, (accept) =>
      this.collection.answers.inTurn(() => this.documents.termsByGroup(topic, options, accept)),
    );
  }

  /** The subjects that no topic covers, in the documents added after `revision`. */
  emergingTopics(revision: number) {
    return this.kept(['emerging', revision], undefined, async () =>
      this.documents.emergingTopics(await this.source.firstAfter(revision)),
    );
  }

  map(first: number, filter?: DocumentFilter) {
    return this.kept(['map', first], filter, (accept) => this.documents.map(first, accept));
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

  private async acceptor(filter?: DocumentFilter): Promise<RowFilter | undefined> {
    if (!filter) return undefined;
    const accepted = await this.collection.answers.kept(JSON.stringify(['filter', filter]), () =>
      this.source.matches(filter),
    );
    return (row) => accepted[row] === 1;
  }

  private kept<Value extends object>(
    key: unknown[],
    filter: DocumentFilter | undefined,
    work: (accept?: RowFilter) => Promise<Value>,
  ): Promise<Value> {
    return this.collection.answers.kept(JSON.stringify([...key, filter]), async () =>
      work(await this.acceptor(filter)),
    );
  }
}

const masked = <Value>(values: readonly Value[], accept?: RowFilter) =>
  accept ? values.map((value, row) => (accept(row) ? value : null)) : values;

function scoredRowAt(cursor: string, order: string): ScoredRow {
  const { key, value } = decodeCursor(cursor, order);
  return { row: key, score: parseOptions(z.number('not a cursor of this list'), Number(value), 'after') };
}
