import { z } from 'zod';
import type { Answers } from '../../analytics/answers.js';
import { DocumentAnalytics, type Prevalence } from '../../analytics/document-analytics.js';
import type { RankingOptions, ScoredRow } from '../../analytics/document-ranking.js';
import type { Group, TimeInterval } from '../../analytics/groups.js';
import type { MixtureRows } from '../../analytics/mixture-rows.js';
import type { TopicAnalytics } from '../../analytics/topic-analytics.js';
import { parseOptions } from '../../options.js';
import { matching, visibleIn, type DocumentFilter, type Snapshot } from '../../storage/document-reader.js';
import { decodeCursor, encodeCursor, type PageRequest } from '../../storage/paging.js';
import { query, sql, type Connection, type Sql } from '../../storage/sql.js';

export interface TopicListing
  extends PageRequest, Pick<RankingOptions, 'minWeight' | 'maxWeight' | 'ascending'> {
  readonly filter?: DocumentFilter;
}

/** A statement reads this many positions, so that the embedded database is soon free for others. */
const SPAN = 8192;

/** One model's view of one revision of its corpus. The row of a document is its position. */
export class CorpusAnalytics {
  readonly documents: DocumentAnalytics;

  constructor(
    private readonly connection: Connection,
    private readonly snapshot: Snapshot,
    { model, shares }: TopicAnalytics,
    mixtures: MixtureRows,
    private readonly answers: Answers,
  ) {
    const length = sql`octet_length(text) + coalesce(octet_length(title), 0)`;
    const lengths = () => this.kept('lengths', async () => new Int32Array(await this.column<number>(length)));
    this.documents = new DocumentAnalytics(model, shares, mixtures, lengths, answers);
  }

  async overall(filter?: DocumentFilter): Promise<Group & Prevalence> {
    return this.kept(['overall', filter], async () => {
      const accept = await this.acceptor(filter);
      const rows = Array.from({ length: this.documents.mixtures.rows }, (_, row) => row);
      const [prevalence] = await this.documents.prevalence([accept ? rows.filter(accept) : rows]);
      return { group: '', ...prevalence };
    });
  }

  overTime(interval: TimeInterval | undefined, filter?: DocumentFilter): Promise<(Group & Prevalence)[]> {
    const milliseconds = sql`(date_part('epoch', date) * 1000)::bigint`;
    return this.kept(['time', interval, filter], async () =>
      this.documents.prevalenceOverTime(await this.column<number>(milliseconds, filter), interval),
    );
  }

  byTag(first: number, filter?: DocumentFilter): Promise<(Group & Prevalence)[]> {
    return this.kept(['tag', first, filter], async () =>
      this.documents.prevalenceBy(await this.column(sql`tags`, filter), first),
    );
  }

  byMetadata(field: string, first: number, filter?: DocumentFilter): Promise<(Group & Prevalence)[]> {
    return this.kept(['metadata', field, first, filter], async () =>
      this.documents.prevalenceBy(await this.column(sql`metadata -> ${field}::text`, filter), first),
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
    const { documents, total } = await this.answers.inTurn(() =>
      this.documents.ranked(topic, { ...options, first: first + 1, after: last, accept }),
    );
    const hits = documents.slice(0, first).map(({ row, score }) => ({
      position: row,
      score,
      cursor: encodeCursor(order, row, String(score)),
    }));
    return { hits, hasNextPage: documents.length > first, total };
  }

  private async acceptor(filter?: DocumentFilter): Promise<((row: number) => boolean) | undefined> {
    if (!filter) return undefined;
    const accepted = await this.kept(
      ['filter', filter],
      async () => new Uint8Array(await this.column<number>(sql`1`, filter)),
    );
    return (row) => accepted[row] === 1;
  }

  /** The value of an expression for each document that `filter` allows, by position, with holes for the others. */
  private async column<Value>(value: Sql, filter?: DocumentFilter): Promise<Value[]> {
    const column = new Array<Value>(this.documents.mixtures.rows);
    for (let start = 0; start < column.length; start += SPAN) {
      const statement = sql`
        SELECT json_agg(position) AS positions, json_agg(${value}) AS found FROM documents
        WHERE ${visibleIn(this.snapshot)} AND position >= ${start} AND position < ${start + SPAN} AND ${matching(filter)}`;
      type Row = { positions: number[] | null; found: Value[] };
      const [{ positions, found }] = await query<Row>(this.connection, statement);
      positions?.forEach((position, i) => (column[position] = found[i]));
    }
    return column;
  }

  private kept<Value extends object>(key: unknown, work: () => Promise<Value>): Promise<Value> {
    return this.answers.kept(JSON.stringify(key), work);
  }
}

function scoredRowAt(cursor: string, order: string): ScoredRow {
  const { key, value } = decodeCursor(cursor, order);
  return { row: key, score: parseOptions(z.number('not a cursor of this list'), Number(value), 'after') };
}
