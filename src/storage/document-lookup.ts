/** Finds documents by position or key, and reads only the columns asked for, about a megabyte at a time. */
import { Document } from '../entities/document.js';
import { LatentError } from '../errors.js';
import { sum } from '../math/matrix.js';
import { batchesOf } from './batches.js';
import type { Database } from './database.js';
import { STEP_BYTES } from './document-steps.js';
import { joinSql, sql, Sql, query } from './sql.js';

/** The columns that may be large, each with its size. The others are always read. */
const sizes = {
  title: sql`coalesce(octet_length(title), 0)`,
  text: sql`octet_length(text)`,
  tags: sql`pg_column_size(tags)`,
  url: sql`coalesce(octet_length(url), 0)`,
  metadata: sql`pg_column_size(metadata)`,
};

export type LargeColumn = keyof typeof sizes;
export const LARGE_COLUMNS = Object.keys(sizes) as LargeColumn[];

/** Whom documents are read for. A request's context will do. */
export interface Requester {
  readonly signal?: AbortSignal;
}

/** One request may read this much. It is twice the default limit on an answer, as some is read only to be analysed. */
const MAX_MEGABYTES = 128;
const bytesRead = new WeakMap<Requester, number>();

function charge(requester: Requester, bytes: number): void {
  const total = (bytesRead.get(requester) ?? 0) + bytes;
  if (total > MAX_MEGABYTES * 2 ** 20) {
    const message = `A request may read ${MAX_MEGABYTES} MB of documents. Lower \`first\`, or ask for fewer fields of each.`;
    throw new LatentError('LIMIT_EXCEEDED', message);
  }
  bytesRead.set(requester, total);
}

export interface Wanted {
  readonly corpusIds: readonly string[];
  /** The column that tells documents apart, and its value for each, as an array in SQL. */
  readonly by: Sql;
  readonly values: Sql;
  readonly columns?: readonly LargeColumn[];
}

/** A document's row, with nulls for its large columns unless they have been read. */
type Found = {
  readonly corpus_id: string;
  readonly position: number;
  readonly added_in: number;
  readonly bytes: number;
  /** Where it stands among the wanted, counting from 1. */
  readonly number: number;
};

/** The version of a document that its corpus's latest revision sees. */
const published = sql`added_in <= corpora.revision AND (removed_in IS NULL OR removed_in > corpora.revision) AND name IS NOT NULL`;

/**
 * The latest version of each wanted document. Small ones come with the statement that finds them. A large one is read
 * afterwards, and once however often it is wanted.
 */
export async function lookUpDocuments(
  database: Database,
  { corpusIds, by, values, columns = LARGE_COLUMNS }: Wanted,
  requester: Requester = {},
): Promise<(Document | undefined)[]> {
  const small = Math.floor(STEP_BYTES / Math.max(1, corpusIds.length));
  const names = columns.map((column) => new Sql([column]));
  const bytes = joinSql([sql`octet_length(key)`, ...columns.map((column) => sizes[column])], '+');
  const ifSmall = names.map(
    (name) => sql`CASE WHEN ${bytes} <= ${small} THEN documents.${name} END AS ${name}`,
  );
  const found = await query<Found>(
    database.pool,
    sql`
    SELECT number::integer, found.*
    FROM unnest(${corpusIds}::uuid[], ${values}) WITH ORDINALITY AS wanted (id, value, number)
    JOIN corpora USING (id),
    LATERAL (SELECT ${joinSql([sql`corpus_id, position, added_in, removed_in, key, date, ${bytes} AS bytes`, ...ifSmall], ',')}
             FROM documents WHERE corpus_id = wanted.id AND ${by} = wanted.value AND ${published} LIMIT 1) AS found`,
    requester.signal,
  );
  const placeOf = (row: Found) => `${row.corpus_id} ${row.position}`;
  const distinct = new Map(found.map((row) => [placeOf(row), row]));
  const rows = [...distinct.values()];
  charge(requester, sum(rows.map((row) => row.bytes)));

  const large = rows.filter((row) => row.bytes > small && columns.length > 0);
  for (const batch of batchesOf(large, (row) => row.bytes, { items: 1000, size: STEP_BYTES })) {
    const read = await query<{ place: number }>(database.pool, statementFor(batch, names), requester.signal);
    // A version that housekeeping has removed meanwhile counts as not found.
    for (const row of batch) distinct.delete(placeOf(row));
    for (const { place, ...content } of read)
      distinct.set(placeOf(batch[place - 1]), Object.assign(batch[place - 1], content));
  }

  const documents = new Array<Document | undefined>(corpusIds.length).fill(undefined);
  for (const wanted of found) {
    const row = distinct.get(placeOf(wanted));
    if (row) documents[wanted.number - 1] = database.hydrate(Document, row);
  }
  return documents;
}

function statementFor(versions: readonly Found[], columns: readonly Sql[]): Sql {
  const each = (name: keyof Found) => versions.map((version) => version[name]);
  return sql`SELECT place::integer, version.*
        FROM unnest(${each('corpus_id')}::uuid[], ${each('position')}::integer[], ${each('added_in')}::integer[])
          WITH ORDINALITY AS wanted (corpus_id, position, added_in, place),
        LATERAL (SELECT ${joinSql(columns, ',')} FROM documents
                 WHERE (corpus_id, position, added_in) = (wanted.corpus_id, wanted.position, wanted.added_in) LIMIT 1) AS version`;
}
