import { z } from 'zod';
import { dateInput, metadataInput } from '../ingest/document.js';
import { optionGroup } from '../options.js';
import { allOf, query, sql, type Connection, type Sql } from './sql.js';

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

export const documentFilter = optionGroup('DocumentFilter', 'Documents that meet all the conditions given.', {
  keys: z.array(z.string()).optional().describe('Has one of these keys.'),
  tag: z.string().optional().describe('Has this tag.'),
  anyTags: z.array(z.string()).optional().describe('Has at least one of these tags.'),
  allTags: z.array(z.string()).optional().describe('Has all of these tags.'),
  from: dateInput.optional().describe('Is dated at or after this ISO 8601 date or time.'),
  before: dateInput.optional().describe('Is dated before this ISO 8601 date or time.'),
  text: z.string().optional().describe('Has this string in its title or text, in any letter case.'),
  metadata: metadataInput.optional().describe('Has these values in its metadata.'),
});

export type DocumentFilter = z.output<typeof documentFilter>;

export function matching({
  keys,
  tag,
  anyTags,
  allTags,
  from,
  before,
  text,
  metadata,
}: DocumentFilter = {}): Sql {
  return allOf(
    keys && sql`key = ANY(${keys})`,
    tag !== undefined && sql`${tag} = ANY(tags)`,
    anyTags && sql`tags && ${anyTags}`,
    allTags && sql`tags @> ${allTags}`,
    from && sql`date >= ${from.toISOString()}`,
    before && sql`date < ${before.toISOString()}`,
    text && sql`concat_ws(E'\n', title, text) ~ ${inAnyCase(text)}`,
    metadata && sql`metadata @> ${JSON.stringify(metadata)}`,
  );
}

/** A pattern that spells out both cases of each letter, since the database's own idea of case depends on its locale. */
function inAnyCase(text: string): string {
  return Array.from(text, (character) => {
    const cases = new Set(
      [character, character.toLowerCase(), character.toUpperCase()].filter((form) => [...form].length === 1),
    );
    return cases.size > 1 ? `[${[...cases].join('')}]` : character.replace(/[\\^$.|?*+()[\]{}]/, '\\$&');
  }).join('');
}

/** A page of this many characters takes the embedded database a few milliseconds. */
const PAGE_CHARACTERS = 1_000_000;
const MAX_PAGE_ROWS = 8192;

/**
 * The given `columns` of a snapshot's documents, with their positions and in that order, a page at a time. The
 * next page is fetched while the caller works on this one.
 */
export async function* documentPages<Row extends object>(
  connection: Connection,
  snapshot: Snapshot,
  columns: Sql,
  condition: Sql = sql`TRUE`,
): AsyncGenerator<(Row & { position: number })[]> {
  const rows = sql`FROM documents WHERE ${visibleIn(snapshot)} AND ${condition}`;
  const [{ first, last }] = await query<{ first: number | null; last: number }>(
    connection,
    sql`SELECT min(position) AS first, max(position) AS last ${rows}`,
  );
  if (first === null) return;
  let [start, span] = [first, 32];
  const fetch = () => {
    const range = sql`position >= ${start} AND position < ${(start += span)}`;
    const page = query<Row & { position: number }>(
      connection,
      sql`SELECT position, ${columns} ${rows} AND ${range} ORDER BY position`,
    );
    // The caller may stop before it awaits the page that was fetched ahead.
    page.catch(() => {});
    return page;
  };
  for (let next: ReturnType<typeof fetch> | undefined = fetch(); next;) {
    const page: Awaited<ReturnType<typeof fetch>> = await next;
    const characters = page.reduce((total, row) => total + ('text' in row ? String(row.text).length : 0), 1);
    span = Math.ceil(Math.min(4 * span, MAX_PAGE_ROWS, (span * PAGE_CHARACTERS) / characters));
    next = start <= last ? fetch() : undefined;
    if (page.length > 0) yield page;
  }
}
