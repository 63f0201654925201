/**
 * Cuts a snapshot into ranges of positions that one short statement can read, whatever the size of its documents.
 * The ranges are powers of two and aligned, so a change to a few documents leaves the other ranges as they were.
 */
import { bisect } from '../math/ranking.js';
import { documentBytes, visibleIn, type Snapshot } from './snapshot.js';
import { query, sql, type Connection, type Sql } from './sql.js';

/** A step of either size takes the embedded database some milliseconds. */
const STEP_POSITIONS = 4096;
export const STEP_BYTES = 2 ** 20;

export interface Step {
  /** Its positions are those from `start` up to, but not including, `end`. */
  readonly start: number;
  readonly end: number;
  readonly bytes: number;
  /** The same for a range in two revisions only if both see the same versions in it. */
  readonly stamp: string;
  /** The FROM and WHERE clauses of its documents. */
  readonly rows: Sql;
}

export interface StepOptions {
  /** Visit only these positions, which are in ascending order. */
  readonly only?: Int32Array;
  /** Visit only the rows that meet this condition, which should be quick to test. */
  readonly where?: Sql;
  /** The size of what will be read of a row. By default, all of it. */
  readonly bytes?: Sql;
  readonly signal?: AbortSignal;
}

/** Those of some ascending positions that lie in a range. */
export function within(positions: Int32Array, { start, end }: { start: number; end: number }): Int32Array {
  const indexOf = (bound: number) => bisect(0, positions.length, (i) => positions[i] < bound);
  return positions.subarray(indexOf(start), indexOf(end));
}

/** The steps that hold documents, in order. A step has over `STEP_BYTES` only if it is one document. */
export async function* documentSteps(
  connection: Connection,
  snapshot: Snapshot,
  { only, where = sql`TRUE`, bytes = documentBytes, signal }: StepOptions = {},
): AsyncGenerator<Step> {
  async function* stepsIn(start: number, end: number): AsyncGenerator<Step> {
    const wanted = only && within(only, { start, end });
    if (wanted?.length === 0) return;
    const range = sql`position >= ${start} AND position < ${end}`;
    const place = wanted ? sql`${range} AND position = ANY(${`{${wanted.join()}}`}::integer[])` : range;
    const rows = sql`FROM documents WHERE ${visibleIn(snapshot)} AND ${place} AND ${where}`;
    const [{ count, size, latest }] = await query<{ count: number; size: number; latest: number }>(
      connection,
      sql`SELECT count(*)::integer, sum(${bytes})::float8 AS size, max(added_in) AS latest ${rows}`,
      signal,
    );
    if (count === 0) return;
    if (count === 1 || size <= STEP_BYTES)
      return yield { start, end, bytes: size, stamp: `${count} ${latest}`, rows };
    const width = Math.max(1, (end - start) / 2 ** Math.ceil(Math.log2(size / STEP_BYTES)));
    for (let part = start; part < end; part += width) yield* stepsIn(part, part + width);
  }

  const [corpus] = await query<{ end: number }>(
    connection,
    sql`SELECT next_position AS end FROM corpora WHERE id = ${snapshot.corpusId}`,
    signal,
  );
  for (let start = 0; start < (corpus?.end ?? 0); start += STEP_POSITIONS)
    yield* stepsIn(start, start + STEP_POSITIONS);
}
