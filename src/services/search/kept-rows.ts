/** Keeps rows that were worked out from a corpus's documents with the corpus, and brings them up to date by revision. */
import type { Pool } from 'pg';
import { range } from '../../math/row-blocks.js';
import { readDerived, writeDerived, type Derived, type DerivedPlace } from '../../storage/derived.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { joinRows, type Fields, type Rows } from '../../vectors/rows.js';
import { changesBetween } from '../corpora/follower.js';

/** Up to this many documents are read sooner than another thread is asked, or than their results are stored. */
export const FEW = 100;
/** A change to a smaller share of a corpus is read again sooner than all the rows are written and loaded. */
const LARGE_SHARE = 0.02;

export const isLarge = (changes: number, size: number): boolean =>
  changes > Math.max(FEW, LARGE_SHARE * size);

/** The rows in a `place`, or else those that `start` gives, with what `read` finds in the revisions after theirs. */
export async function upToDate<Part extends Rows<number, Fields>>(
  connection: Pool,
  place: DerivedPlace,
  snapshot: Snapshot,
  read: (after: number, older?: Part) => Promise<Part>,
  start?: () => Promise<Derived<Part> | undefined>,
): Promise<Part> {
  const stored = await readDerived<Part>(connection, place);
  const older = stored && stored.revision <= snapshot.revision ? stored : await start?.();
  if (older?.revision === snapshot.revision) return older.data;
  let part = await read(older?.revision ?? 0, older?.data);
  let changes = part.keys.length;
  if (older) {
    const { keys } = older.data;
    const removed = new Set((await changesBetween(connection, older.revision, snapshot)).removed);
    const kept = { source: older.data, chosen: range(keys.length).filter((row) => !removed.has(keys[row])) };
    part = { ...part, ...(await joinRows([kept, { source: part, chosen: range(part.keys.length) }])) };
    changes += removed.size;
  }
  part = { ...part, keys: Int32Array.from(part.keys) };
  // The answer does not depend on the store, so a full disk, say, must not fail it.
  if (isLarge(changes, part.keys.length))
    await writeDerived(connection, place, { revision: snapshot.revision, data: part }).catch(() => {});
  return part;
}
