import type { DocumentSource, SourceDocument } from '../../analytics/collection.js';
import { matching, visibleIn, type DocumentFilter, type Snapshot } from '../../storage/document-reader.js';
import { query, sql, type Connection, type Sql } from '../../storage/sql.js';

/** A statement reads this many positions, or this many texts, so that the embedded database is soon free for others. */
const SPAN = 8192;
const TEXTS = 256;

/** The documents of a snapshot, as analytics read them. The row of a document is its position. */
export class StoredSource implements DocumentSource {
  constructor(
    private readonly connection: Connection,
    private readonly snapshot: Snapshot,
    private readonly rows: number,
  ) {}

  async documents(rows: readonly number[]): Promise<SourceDocument[]> {
    const found = new Map<number, SourceDocument>();
    for (let from = 0; from < rows.length; from += TEXTS) {
      const page = await query<SourceDocument & { position: number }>(
        this.connection,
        sql`SELECT position, key, title, text, metadata FROM documents
          WHERE ${visibleIn(this.snapshot)} AND position = ANY(${rows.slice(from, from + TEXTS)}::integer[])`,
      );
      for (const document of page) found.set(document.position, document);
    }
    // A document is missing only if its corpus has just been deleted.
    return rows.map((row) => found.get(row) ?? { text: '' });
  }

  lengths(): Promise<number[]> {
    return this.column(sql`octet_length(text) + coalesce(octet_length(title), 0)`);
  }

  tags(filter?: DocumentFilter): Promise<unknown[]> {
    return this.column(sql`tags`, filter);
  }

  dates(filter?: DocumentFilter): Promise<number[]> {
    return this.column(sql`(date_part('epoch', date) * 1000)::bigint`, filter);
  }

  metadata(field: string, filter?: DocumentFilter): Promise<unknown[]> {
    return this.column(sql`metadata -> ${field}::text`, filter);
  }

  async fieldNames(): Promise<string[]> {
    const names = await this.column<string[]>(sql`ARRAY(SELECT jsonb_object_keys(metadata))`);
    return [...new Set(names.flat())].sort();
  }

  /** A 1 for each document that `filter` allows. */
  async matches(filter: DocumentFilter): Promise<Uint8Array> {
    return new Uint8Array(await this.column<number>(sql`1`, filter));
  }

  /** The position of the first document that came after `revision`. A changed document keeps its position. */
  async firstAfter(revision: number): Promise<number> {
    const [{ last }] = await query<{ last: number | null }>(
      this.connection,
      sql`SELECT max(position) AS last FROM documents WHERE corpus_id = ${this.snapshot.corpusId} AND added_in <= ${revision}`,
    );
    return (last ?? -1) + 1;
  }

  /** The value of an expression for each document that `filter` allows, by position, with holes for the others. */
  private async column<Value>(value: Sql, filter?: DocumentFilter): Promise<Value[]> {
    const column = new Array<Value>(this.rows);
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
}
