/** A row without a key becomes a new document when any cell changes, but its text still tells which one it was. */
import { documentSteps, type StepOptions } from './document-steps.js';
import type { Snapshot } from './snapshot.js';
import { query, sql, type Connection } from './sql.js';

const IDENTITY = sql`file || ' ' || encode(sha256(convert_to(text, 'UTF8')), 'base64')`;

/**
 * For documents at the ascending positions `older`, the one from `firstAdded` on that has the same file and text.
 * A text that several of either kind have tells nothing.
 */
export async function findSuccessors(
  connection: Connection,
  draft: Snapshot,
  older: number[],
  firstAdded: number,
): Promise<Map<number, number>> {
  const groups = new Map<string, { from: number[]; to: number[] }>();
  async function* identities(options: StepOptions) {
    for await (const { rows } of documentSteps(connection, draft, options)) {
      yield* await query<{ position: number; identity: string }>(
        connection,
        sql`SELECT position, ${IDENTITY} AS identity ${rows}`,
      );
    }
  }
  for await (const { position, identity } of identities({ only: Int32Array.from(older) })) {
    if (!groups.has(identity)) groups.set(identity, { from: [], to: [] });
    groups.get(identity)!.from.push(position);
  }
  for await (const { position, identity } of identities({ where: sql`position >= ${firstAdded}` }))
    groups.get(identity)?.to.push(position);

  const pairs = [...groups.values()].filter(({ from, to }) => from.length === 1 && to.length === 1);
  return new Map(pairs.map(({ from, to }) => [from[0], to[0]]));
}
