import pLimit from 'p-limit';
import {
  compareKeys,
  inKeyOrder,
  joinRows,
  type Fields,
  type Key,
  type Rows,
  type SparseVector,
} from './rows.js';
import { Segment, type Layouts } from './segment.js';

/** A document that a scan found, and where its fields are. */
export interface Found<K extends Key, F extends Fields> {
  readonly key: K;
  readonly score: number;
  readonly segment: Segment<K, F>;
  readonly row: number;
}

export interface Limits<K> {
  /** Only higher scores count. */
  readonly floor?: number;
  accept?(key: K): boolean;
}

const sizeOf = (segments: readonly { size: number }[]) =>
  segments.reduce((total, { size }) => total + size, 0);

/**
 * Documents by key, with any vectors that are known of them, which it scans exactly. It is the one index behind search,
 * similar documents, analytics and tags. Changes count at once: new documents form a small segment, and segments of
 * like size are joined, so there are few and each document is copied rarely.
 *
 * The tables hold the scores of one query, so a scan and the reading of its result must not have an `await` between them.
 */
export class VectorIndex<K extends Key, F extends Fields> {
  /** It is a new list after each change. */
  segments: readonly Segment<K, F>[] = [];
  private readonly inTurn = pLimit(1);

  /** With more than one thread, `close` it after use. */
  constructor(
    private readonly layouts: Layouts<F>,
    private threads = 1,
  ) {}

  get size(): number {
    return sizeOf(this.segments);
  }

  get bytes(): number {
    return this.segments.reduce((total, { bytes }) => total + bytes, 0);
  }

  /** Deletes documents, and adds others in place of any with the same keys. A scan sees all of that or none. */
  apply(deleted: readonly K[], added?: Rows<K, F>): Promise<void> {
    return this.inTurn(async () => {
      const fresh = added?.keys.length ? [await this.openSegment(await inKeyOrder(added))] : [];
      this.delete(deleted);
      this.delete(added?.keys ?? []);
      this.segments = [...this.segments, ...fresh];
      await this.compact();
    });
  }

  /** Deletes documents at once. Their memory comes back with a later `apply`. */
  delete(keys: ArrayLike<K>): void {
    for (const segment of this.segments) for (let i = 0; i < keys.length; i++) segment.delete(keys[i]);
    this.segments = [...this.segments];
  }

  /** How many documents have an entry in a column of a sparse field. */
  countWith(field: keyof F, column: number): number {
    return this.segments.reduce((total, { tables }) => total + tables[field].countWith(column), 0);
  }

  /** The `count` documents whose vectors in a field have the highest dot products with `query`. */
  nearest(field: keyof F, query: SparseVector, count: number, limits?: Limits<K>): Found<K, F>[] {
    for (const { tables } of this.segments) tables[field].scoreProducts(query);
    return this.best(field, count, limits);
  }

  /** The `count` best documents by the latest scan of a field, best first. Ties go to the lower key. */
  best(field: keyof F, count: number, { floor = -Infinity, accept }: Limits<K> = {}): Found<K, F>[] {
    const found = this.segments.flatMap((segment) => {
      const table = segment.tables[field];
      const rows = table.best(
        count,
        floor,
        accept && ((row) => segment.isLive(row) && accept(segment.keys[row])),
      );
      return rows.map((row) => ({ key: segment.keys[row], score: table.scores[row], segment, row }));
    });
    return found.sort((a, b) => b.score - a.score || compareKeys(a.key, b.key)).slice(0, count);
  }

  /** How many documents `best` has to choose from. */
  count(field: keyof F, { floor = -Infinity, accept }: Limits<K> = {}): number {
    let count = 0;
    for (const segment of this.segments) {
      const { keys } = segment;
      const { scores } = segment.tables[field];
      for (let row = 0; row < keys.length; row++)
        if (scores[row] > floor && segment.isLive(row) && (!accept || accept(keys[row]))) count++;
    }
    return count;
  }

  /** Ends the helper threads. The index goes on working, on the calling thread. */
  close(): void {
    this.threads = 1;
    for (const segment of this.segments) segment.close();
  }

  /** Joins the newest segments, back to the first that is mostly deleted or no larger than those after it. */
  private async compact(): Promise<void> {
    const { segments } = this;
    const from = segments.findIndex(
      ({ size, keys }, i) => size <= Math.max(keys.length - size, sizeOf(segments.slice(i + 1))),
    );
    if (from < 0) return;
    const choices = segments.slice(from).map((source) => ({ source, chosen: source.liveRows() }));
    const joined = await this.openSegment(await joinRows(choices));
    for (const { source, chosen } of choices) {
      // A row may have been deleted while the rows were copied.
      for (const row of chosen) if (!source.isLive(row)) joined.delete(source.keys[row]);
      source.close();
    }
    this.segments = [...segments.slice(0, from), ...(joined.keys.length > 0 ? [joined] : [])];
  }

  private async openSegment(rows: Rows<K, F>): Promise<Segment<K, F>> {
    const segment = await Segment.open(rows, this.layouts, this.threads);
    // The index may have been closed meanwhile.
    if (this.threads === 1) segment.close();
    return segment;
  }
}
