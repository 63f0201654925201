import { bisect } from '../math/ranking.js';
import type { Workspace } from '../math/workspace.js';
import { compareKeys, type Fields, type Key, type Rows } from './rows.js';
import { openWorkspace, Table, type Layout } from './table.js';

/** How each field of an index is scanned. */
export type Layouts<F extends Fields> = { readonly [Name in keyof F]: Layout<NonNullable<F[Name]>> };

/** Documents in key order, with a table for each field. Rows can be deleted but not added. */
export class Segment<K extends Key, F extends Fields> implements Rows<K, F> {
  readonly keys: ArrayLike<K>;
  readonly fields: F;
  readonly tables = {} as Record<keyof F, Table>;
  /** How many rows are not deleted. */
  size: number;
  private readonly deleted: Uint8Array;

  private constructor(
    { keys, fields }: Rows<K, F>,
    private readonly space: Workspace<string>,
  ) {
    this.keys = keys;
    this.fields = fields;
    this.size = keys.length;
    this.deleted = new Uint8Array(keys.length);
  }

  static async open<K extends Key, F extends Fields>(rows: Rows<K, F>, layouts: Layouts<F>, threads: number) {
    const space = openWorkspace(rows.keys.length, threads);
    const segment = new Segment(rows, space);
    try {
      for (const name in layouts)
        segment.tables[name] = await Table.open(space, rows.fields[name], layouts[name]);
      return segment;
    } catch (error) {
      segment.close();
      throw error;
    }
  }

  get bytes(): number {
    const arrays = Object.values(this.fields).flatMap(Object.values).filter(ArrayBuffer.isView);
    return arrays.reduce((total, { byteLength }) => total + byteLength, this.space.bytes);
  }

  isLive(row: number): boolean {
    return this.deleted[row] === 0;
  }

  liveRows(): number[] {
    const rows: number[] = [];
    for (let row = 0; row < this.keys.length; row++) if (this.isLive(row)) rows.push(row);
    return rows;
  }

  delete(key: K): void {
    const { keys } = this;
    const row = bisect(0, keys.length, (at) => compareKeys(keys[at], key) < 0);
    if (keys[row] !== key || !this.isLive(row)) return;
    this.size--;
    this.deleted[row] = 1;
    for (const name in this.tables) this.tables[name].delete(row);
  }

  close(): void {
    this.space.close();
  }
}
