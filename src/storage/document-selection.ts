/** Turns a filter into the positions that meet it, in steps that leave the database and the event loop to others. */
import { hash } from 'node:crypto';
import { foldTag } from '../fold-tag.js';
import { requireFields, tagsOf } from './catalog.js';
import { fieldsNamedIn, tagConditions, valueConditions, type DocumentFilter } from './document-filter.js';
import { documentSteps, type StepOptions } from './document-steps.js';
import { labelBytes } from './metadata.js';
import { visibleIn, type DocumentSource, type Snapshot } from './snapshot.js';
import { allOf, query, sql, type Connection, type Sql } from './sql.js';
import { scanText } from './text-scan.js';

const KEYS_PER_STEP = 1000;
/** Testing a condition on a row costs about as much as reading so many bytes, so more conditions make shorter steps. */
const CONDITION_BYTES = 128;

/** The positions of the documents that meet a filter, in ascending order. Callers share the array, and must not change it. */
export function selectPositions(
  source: DocumentSource,
  snapshot: Snapshot,
  filter: DocumentFilter = {},
  signal?: AbortSignal,
): Promise<Int32Array> {
  const { connection, cache } = source;
  const key = `${snapshot.corpusId} selection ${hash('sha256', JSON.stringify(filter))}`;
  return cache.atRevision(key, snapshot.revision, async () => {
    await requireFields(source, snapshot, fieldsNamedIn(filter), signal);
    const conditions = [...valueConditions(filter), ...(await onTags(source, snapshot, filter, signal))];
    const keyed = filter.keys && (await positionsOf(connection, snapshot, filter.keys, signal));
    let only: Int32Array | undefined = keyed && Int32Array.from(keyed.values()).sort();
    if (conditions.length > 0) only = await meeting(connection, snapshot, conditions, { only, signal });
    if (filter.text) only = await scanText(source, snapshot, filter.text, { only, signal });
    return only ?? meeting(connection, snapshot, [], { signal });
  });
}

async function onTags(
  source: DocumentSource,
  snapshot: Snapshot,
  filter: DocumentFilter,
  signal?: AbortSignal,
) {
  if ((filter.tag ?? filter.anyTags ?? filter.allTags ?? filter.withoutTags) === undefined) return [];
  const tags = await tagsOf(source, snapshot, signal);
  const spellings = new Map(tags.map(({ tag, spellings }) => [foldTag(tag), spellings]));
  return tagConditions(filter, (tag) => spellings.get(foldTag(tag)) ?? []);
}

/** The position of each of `keys` that a snapshot has. */
export async function positionsOf(
  connection: Connection,
  snapshot: Snapshot,
  keys: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  const positions = new Map<string, number>();
  for (let from = 0; from < keys.length; from += KEYS_PER_STEP) {
    const some = keys.slice(from, from + KEYS_PER_STEP);
    const statement = sql`SELECT key, position FROM documents WHERE ${visibleIn(snapshot)} AND key = ANY(${some})`;
    for (const { key, position } of await query<{ key: string; position: number }>(
      connection,
      statement,
      signal,
    ))
      positions.set(key, position);
  }
  return positions;
}

async function meeting(
  connection: Connection,
  snapshot: Snapshot,
  conditions: readonly Sql[],
  options: StepOptions,
): Promise<Int32Array> {
  const found: number[] = [];
  const bytes = sql`(${labelBytes} + ${CONDITION_BYTES}::bigint) * ${conditions.length}::integer`;
  for await (const { rows } of documentSteps(connection, snapshot, { ...options, bytes })) {
    const [{ positions }] = await query<{ positions: number[] | null }>(
      connection,
      sql`SELECT json_agg(position ORDER BY position) AS positions ${rows} AND ${allOf(...conditions)}`,
      options.signal,
    );
    found.push(...(positions ?? []));
  }
  return Int32Array.from(found);
}
