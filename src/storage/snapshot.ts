import { sql, type Connection, type Sql } from './sql.js';

/** One revision of a corpus, which never changes. */
export interface Snapshot {
  readonly corpusId: string;
  readonly revision: number;
}

export const snapshotOf = ({ id, revision }: { id: string; revision: number }): Snapshot => ({
  corpusId: id,
  revision,
});

/** The condition on rows of `documents` that a snapshot sees. */
export function visibleIn({ corpusId, revision }: Snapshot): Sql {
  return sql`corpus_id = ${corpusId} AND added_in <= ${revision} AND (removed_in IS NULL OR removed_in > ${revision})`;
}

/** About how many bytes a row of `documents` has. It reads none of them. */
export const documentBytes = sql`(octet_length(text) + coalesce(octet_length(title), 0) + coalesce(octet_length(url), 0)
  + pg_column_size(tags) + pg_column_size(metadata))`;

/** What is left in the columns of a version once its content has been erased. */
export const erased: Readonly<Record<string, Sql>> = {
  key: sql`''`,
  hash: sql`''`,
  title: sql`NULL`,
  text: sql`''`,
  tags: sql`'{}'`,
  date: sql`NULL`,
  url: sql`NULL`,
  metadata: sql`'{}'`,
  file: sql`NULL`,
  row_hash: sql`NULL`,
};

/** Where documents are read from, and where what is worked out from them is kept. A task's context will do. */
export interface DocumentSource {
  readonly connection: Connection;
  readonly cache: {
    get<Value extends object>(key: string, load: () => Promise<Value>): Promise<Value>;
    atRevision<Value extends object>(
      key: string,
      revision: number,
      load: () => Promise<Value>,
    ): Promise<Value>;
  };
}
