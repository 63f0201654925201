/** The tags and the metadata fields that a snapshot's documents have. */
import type { z } from 'zod';
import { LatentError, quote } from '../errors.js';
import { foldTag } from '../fold-tag.js';
import { addTo } from '../maps.js';
import { choice } from '../options.js';
import { documentSteps } from './document-steps.js';
import { asNumber, asText, ISO_DATE, labelBytes, valueIn } from './metadata.js';
import type { DocumentSource, Snapshot } from './snapshot.js';
import { query, sql } from './sql.js';

export interface TagCount {
  /** Its commonest spelling. */
  readonly tag: string;
  readonly spellings: string[];
  readonly documentCount: number;
}

export const fieldType = choice('FieldType', 'What the values of a field of the metadata are.', {
  NUMBER: 'Numbers, whether stored as 5 or as "5".',
  BOOLEAN: 'True or false.',
  DATE: 'ISO 8601 dates, or dates and times.',
  TEXT: 'Strings, or a mixture of the types above.',
  LIST: 'Lists, in some documents at least.',
  JSON: 'Objects, in some documents at least.',
});

export type FieldType = z.output<typeof fieldType>;

export interface FieldCount {
  readonly name: string;
  readonly type: FieldType;
  readonly documentCount: number;
  /** Of a field of numbers or dates. */
  readonly min?: number | string;
  readonly max?: number | string;
}

export interface ValueCount {
  readonly value: string;
  readonly documentCount: number;
}

const FIELDS_IN_MESSAGE = 50;
/** A longer value is prose, which nobody groups by. */
const LONGEST_VALUE = 200;
/** A field with more values holds ids. Those first met after so many are not counted. */
const MOST_VALUES = 100_000;

/** The keys from the highest count to the lowest, and equal ones in alphabetical order. */
const ranked = (counts: Map<string, number>) =>
  [...counts].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1));

/** The tags, commonest first. Spellings that differ only in case or width are one tag. */
export function tagsOf(
  { connection, cache }: DocumentSource,
  snapshot: Snapshot,
  signal?: AbortSignal,
): Promise<TagCount[]> {
  return cache.atRevision(`${snapshot.corpusId} tags`, snapshot.revision, async () => {
    const documents = new Map<string, number>();
    const spellings = new Map<string, Map<string, number>>();
    for await (const { rows } of documentSteps(connection, snapshot, { bytes: labelBytes, signal })) {
      const found = await query<{ tag: string; positions: number[] }>(
        connection,
        sql`SELECT tag, json_agg(position) AS positions FROM (SELECT position, unnest(tags) AS tag ${rows}) AS tagged GROUP BY tag`,
        signal,
      );
      // A document may have several spellings of one tag.
      const bearers = new Map<string, number[]>();
      for (const { tag, positions } of found) {
        const folded = foldTag(tag);
        bearers.set(folded, positions.concat(bearers.get(folded) ?? []));
        spellings.set(folded, addTo(spellings.get(folded) ?? new Map(), tag, positions.length));
      }
      for (const [folded, positions] of bearers) addTo(documents, folded, new Set(positions).size);
    }
    return ranked(documents).map(([folded, documentCount]) => {
      const written = ranked(spellings.get(folded)!).map(([spelling]) => spelling);
      return { tag: written[0], spellings: written, documentCount };
    });
  });
}

const value = sql`value`;
const typeOfValue = sql`CASE
  WHEN jsonb_typeof(value) = 'array' THEN 'LIST'
  WHEN jsonb_typeof(value) = 'object' THEN 'JSON'
  WHEN ${asNumber(value)} IS NOT NULL THEN 'NUMBER'
  WHEN ${asText(value)} IN ('true', 'false', 'True', 'False', 'TRUE', 'FALSE') THEN 'BOOLEAN'
  WHEN ${asText(value)} ~ ${ISO_DATE.source} THEN 'DATE'
  ELSE 'TEXT' END`;

/** The fields, commonest first. */
export function fieldsOf(
  { connection, cache }: DocumentSource,
  snapshot: Snapshot,
  signal?: AbortSignal,
): Promise<FieldCount[]> {
  return cache.atRevision(`${snapshot.corpusId} fields`, snapshot.revision, async () => {
    const fields = new Map<string, FieldCount>();
    for await (const { rows } of documentSteps(connection, snapshot, { bytes: labelBytes, signal })) {
      const extreme = (of: typeof value) => sql`coalesce(
        to_json(${of}(${asNumber(value)}) FILTER (WHERE type = 'NUMBER')), to_json(${of}(${asText(value)}) FILTER (WHERE type = 'DATE')))`;
      const found = await query<FieldCount>(
        connection,
        sql`SELECT name, type, count(*)::integer AS "documentCount", ${extreme(sql`min`)} AS min, ${extreme(sql`max`)} AS max
            FROM (SELECT key AS name, value, ${typeOfValue} AS type
                  FROM (SELECT metadata ${rows}) AS step, jsonb_each(metadata) WHERE value <> 'null' OFFSET 0) AS typed
            GROUP BY name, type`,
        signal,
      );
      for (const field of found) fields.set(field.name, merged(field, fields.get(field.name)));
    }
    const counts = new Map([...fields].map(([name, { documentCount }]) => [name, documentCount]));
    return ranked(counts).map(([name]) => fields.get(name)!);
  });
}

function merged(a: FieldCount, b?: FieldCount): FieldCount {
  if (!b) return a;
  const documentCount = a.documentCount + b.documentCount;
  if (a.type === b.type)
    return {
      ...a,
      documentCount,
      min: a.min! < b.min! ? a.min : b.min,
      max: a.max! > b.max! ? a.max : b.max,
    };
  const type = (['JSON', 'LIST'] as const).find((wide) => a.type === wide || b.type === wide) ?? 'TEXT';
  return { name: a.name, type, documentCount };
}

/** The values of a field as text, commonest first. Each item of a list counts as a value. */
export function valuesOf(
  { connection, cache }: DocumentSource,
  snapshot: Snapshot,
  field: string,
  signal?: AbortSignal,
): Promise<ValueCount[]> {
  return cache.atRevision(
    `${snapshot.corpusId} values ${JSON.stringify(field)}`,
    snapshot.revision,
    async () => {
      const counts = new Map<string, number>();
      for await (const { rows } of documentSteps(connection, snapshot, { bytes: labelBytes, signal })) {
        const found = await query<ValueCount>(
          connection,
          sql`SELECT ${asText(value)} AS value, count(DISTINCT position)::integer AS "documentCount"
            FROM (SELECT position, jsonb_path_query(${valueIn(field)}, 'lax $[*]') AS value ${rows}) AS items
            WHERE length(${asText(value)}) <= ${LONGEST_VALUE} GROUP BY 1 ORDER BY 1`,
          signal,
        );
        for (const { value, documentCount } of found)
          if (counts.size < MOST_VALUES || counts.has(value)) addTo(counts, value, documentCount);
      }
      return ranked(counts).map(([value, documentCount]) => ({ value, documentCount }));
    },
  );
}

/** Refuses a name that is in no document's metadata, since it is far likelier a slip than a question. */
export async function requireFields(
  source: DocumentSource,
  snapshot: Snapshot,
  names: readonly string[],
  signal?: AbortSignal,
): Promise<void> {
  let missing = names;
  if (missing.length === 0) return;
  for await (const { rows } of documentSteps(source.connection, snapshot, { bytes: labelBytes, signal })) {
    const absent = await query<{ name: string }>(
      source.connection,
      sql`SELECT name FROM unnest(${missing}::text[]) AS name WHERE NOT EXISTS (SELECT ${rows} AND metadata ? name)`,
      signal,
    );
    missing = absent.map(({ name }) => name);
    if (missing.length === 0) return;
  }
  const fields = (await fieldsOf(source, snapshot, signal)).map(({ name }) => quote(name));
  const more = fields.length > FIELDS_IN_MESSAGE ? ', and more in `Corpus.fields`' : '';
  const known =
    fields.length > 0
      ? `Its fields are ${fields.slice(0, FIELDS_IN_MESSAGE).join(', ')}${more}.`
      : 'It has no metadata.';
  throw new LatentError(
    'BAD_INPUT',
    `No document of the corpus has the field ${quote(missing[0])}. ${known}`,
  );
}
