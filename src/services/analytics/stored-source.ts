import type { RowSource, SourceDocument } from '../../analytics/collection.js';
import type { TopicModel } from '../../model/topic-model.js';
import { fieldsOf, tagsOf } from '../../storage/catalog.js';
import type { DocumentFilter } from '../../storage/document-filter.js';
import { selectPositions } from '../../storage/document-selection.js';
import { documentSteps } from '../../storage/document-steps.js';
import { labelBytes, valueIn } from '../../storage/metadata.js';
import type { DocumentSource, Snapshot } from '../../storage/snapshot.js';
import { query, sql, type Sql } from '../../storage/sql.js';
import { modelPages } from '../encoders/stored-vectors.js';

/** The documents of a snapshot, as analytics read them. The row of a document is its position. */
export class StoredSource implements RowSource {
  constructor(
    private readonly store: DocumentSource,
    readonly snapshot: Snapshot,
    private readonly model: TopicModel,
    private readonly rows: number,
  ) {}

  async documents(rows: readonly number[]): Promise<SourceDocument[]> {
    const found = new Map<number, SourceDocument>();
    const positions = Int32Array.from(rows).sort();
    for await (const page of modelPages<SourceDocument>(this.store, this.snapshot, this.model, positions, [
      sql`key`,
    ]))
      for (const document of page) found.set(document.position, document);
    // A document is missing only if its corpus has just been deleted.
    return rows.map((row) => found.get(row) ?? { text: '' });
  }

  lengths(): Promise<number[]> {
    return this.column(sql`octet_length(text) + coalesce(octet_length(title), 0)`);
  }

  /** Each tag is in its commonest spelling. */
  async tags(): Promise<string[][]> {
    const known = await tagsOf(this.store, this.snapshot);
    const usual = new Map(
      known.flatMap(({ tag, spellings }) => spellings.map((spelling) => [spelling, tag])),
    );
    return (await this.column<string[]>(sql`tags`)).map((tags) => [
      ...new Set(tags.map((tag) => usual.get(tag)!)),
    ]);
  }

  dates(): Promise<number[]> {
    return this.column(sql`(date_part('epoch', date) * 1000)::bigint`);
  }

  metadata(field: string): Promise<unknown[]> {
    return this.column(valueIn(field));
  }

  async fieldNames(): Promise<string[]> {
    return (await fieldsOf(this.store, this.snapshot)).map(({ name }) => name);
  }

  /** A 1 for each document that `filter` allows. */
  async matches(filter: DocumentFilter): Promise<Uint8Array> {
    const accepted = new Uint8Array(this.rows);
    for (const position of await selectPositions(this.store, this.snapshot, filter)) accepted[position] = 1;
    return accepted;
  }

  /** The position of the first document that came after `revision`. A changed document keeps its position. */
  async firstAfter(revision: number): Promise<number> {
    const [{ last }] = await query<{ last: number | null }>(
      this.store.connection,
      sql`SELECT max(position) AS last FROM documents WHERE corpus_id = ${this.snapshot.corpusId} AND added_in <= ${revision}`,
    );
    return (last ?? -1) + 1;
  }

  /** The value of an expression for each document, by position, with holes where there is no document. */
  private async column<Value>(value: Sql): Promise<Value[]> {
    const { connection } = this.store;
    const column = new Array<Value>(this.rows);
    for await (const { rows } of documentSteps(connection, this.snapshot, { bytes: labelBytes })) {
      const statement = sql`SELECT json_agg(position) AS positions, json_agg(${value}) AS found ${rows}`;
      const [{ positions, found }] = await query<{ positions: number[] | null; found: Value[] }>(
        connection,
        statement,
      );
      positions?.forEach((position, i) => (column[position] = found[i]));
    }
    return column;
  }
}
