import {
  dot,
  isSparse,
  offsetsOf,
  placeByColumn,
  sliceRows,
  type Matrix,
  type SparseMatrix,
} from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { inRowBlocks } from '../math/row-blocks.js';
import { Kernel, type Workspace } from '../math/workspace.js';
import { pacer } from '../pacer.js';
import { entriesPerRow, type Field, type SparseVector } from './rows.js';
import { Signs, type SignRows } from './signs.js';

type Step =
  'scoreSparse' | 'scoreSaturated' | 'scoreDense' | 'scoreSigns' | 'findMaxima' | 'sumScores' | 'blend';
const kernel = new Kernel<Step>(new URL('./table.wasm', import.meta.url));

/** The kernel notes the highest score of every run of this many rows. */
const BLOCK = 32;
/** The scores of one shard stay in a core's second-level cache. Shards do not depend on the threads, so no score does. */
const SHARD = 2048 * BLOCK;
/** The coordinates of a dense unit vector are 16-bit integers, which halves a scan and errs by about 10⁻⁵. */
const ONE = 32_767;

/** The most by which a scan of dense vectors errs: half a step in each coordinate of both, and single precision's rounding. */
export const denseError = (query: ArrayLike<number>): number =>
  Math.sqrt(dot(query, query)) * (Math.sqrt(query.length) / ONE + 1e-5);

/** The fields of `ScoreSums`, in the order that the kernel writes them. */
const SUMS = ['b', 'bb', 'known', 'knownB', 't', 'tt', 'bt'] as const;

/** Sums over the rows of a table's scores t and another's scores b. `known` counts the rows that have a t. */
export type ScoreSums = Record<(typeof SUMS)[number], number>;

/** score = linear·b + cubic·b³ + own·(t − mean) */
export type Blend = Readonly<Record<'linear' | 'cubic' | 'own' | 'mean', number>>;

/**
 * Turns the stored rows from `from` up to `to` into the vectors that are scanned. Dense ones must have unit length.
 * Each has a constant that scans can allow for, such as its length: 0 by default, and ∞ if the row has no vector.
 */
export type Layout<Stored> = (
  stored: Stored,
  from: number,
  to: number,
) => { vectors: Matrix | SignRows; constants?: ArrayLike<number> };

export const asStored: Layout<SparseMatrix> = (matrix, from, to) => ({
  vectors: sliceRows(matrix, from, to),
});

/** The memory and the threads for tables of so many rows. */
export const openWorkspace = (rows: number, threads: number): Workspace<Step> =>
  kernel.open(Math.max(1, Math.min(threads, Math.floor(rows / SHARD))));

/**
 * One vector for each row, laid out for exact scans: sparse ones as posting lists, so that a query costs only its own
 * columns, and dense ones side by side. Each scan overwrites the `scores`.
 */
export class Table {
  readonly scores: Float32Array;
  /** The sum of the constants of the rows that count. */
  constantSum = 0;
  private readonly constants: Float32Array;
  private readonly maxima: Float32Array;
  private readonly sums: Float64Array;
  private readonly shards: number;
  private readonly record: Int32Array;
  private deletions = false;
  private sparse?: { postings: SparseMatrix; query: SparseMatrix; records: Int32Array[] };
  private dense?: { vectors: Uint16Array; query: Uint16Array };
  private signs?: Signs;

  private constructor(
    private readonly space: Workspace<Step>,
    rows: number,
  ) {
    const blocks = Math.ceil(rows / BLOCK);
    this.shards = Math.ceil(rows / SHARD);
    this.constants = space.floats(blocks * BLOCK).fill(Infinity, rows);
    this.scores = space.floats(blocks * BLOCK);
    this.maxima = space.floats(blocks);
    this.sums = space.doubles(SUMS.length * this.shards);
    const bounds = space.ints(this.shards + 1);
    bounds.forEach((_, shard) => (bounds[shard] = Math.min(shard * SHARD, blocks * BLOCK)));
    this.record = space.record(bounds, this.constants, this.scores, this.maxima);
  }

  /** The event loop goes on while it is built. */
  static async open<Stored extends Field>(space: Workspace<Step>, stored: Stored, layout: Layout<Stored>) {
    const table = new Table(space, stored.rows);
    const slices: SparseMatrix[] = [];
    await inRowBlocks({ rows: stored.rows, columns: entriesPerRow(stored) }, (from, to) => {
      const { vectors, constants = [] } = layout(stored, from, to);
      table.constants.set(constants, from);
      for (let row = from; row < to; row++) if (table.has(row)) table.constantSum += table.constants[row];
      if ('signs' in vectors)
        (table.signs ??= new Signs(space, table.scores.length, vectors.centre)).store(vectors, from);
      else if (isSparse(vectors)) slices.push(vectors);
      else table.storeDense(vectors, from);
    });
    if (slices.length > 0) await table.storeSparse(slices, stored.rows);
    return table;
  }

  private storeDense({ rows, columns, values }: Matrix, firstRow: number): void {
    const width = 8 * Math.ceil(columns / 8);
    const { vectors } = (this.dense ??= {
      vectors: this.space.allocate(Uint16Array, this.scores.length * width),
      query: this.space.allocate(Uint16Array, width),
    });
    // An unsigned array stores a negative number as its two's complement, which is how the kernel reads it.
    for (let row = 0; row < rows; row++) {
      const start = (firstRow + row) * width;
      for (let k = 0; k < columns; k++)
        vectors[start + k] = Math.floor(ONE * values[row * columns + k] + 0.5);
    }
  }

  private async storeSparse(slices: readonly SparseMatrix[], rows: number): Promise<void> {
    const { space } = this;
    const { columns } = slices[0];
    const pace = pacer();
    const sizes = new Int32Array(columns);
    for (const { indices } of slices) {
      for (let i = 0; i < indices.length; i++) sizes[indices[i]]++;
      await pace();
    }
    const next = offsetsOf(sizes);
    const room = (length: number) => ({ indices: space.ints(length), values: space.floats(length) });
    const postings = { rows: columns, columns: rows, offsets: space.copy(next), ...room(next[columns]) };
    let firstRow = 0;
    for (const slice of slices) {
      placeByColumn(slice, firstRow, next, postings.indices, postings.values);
      firstRow += slice.rows;
      await pace();
    }
    const query = { rows: 1, columns, offsets: space.ints(2), ...room(columns) };
    this.sparse = { postings, query, records: [space.sparse(postings), space.sparse(query)] };
  }

  /** Whether a row has a vector and is not deleted. */
  has(row: number): boolean {
    return this.constants[row] < Infinity;
  }

  delete(row: number): void {
    if (this.has(row)) this.constantSum -= this.constants[row];
    this.constants[row] = Infinity;
    this.deletions = true;
  }

  /** The rows that have an entry in a column of a sparse table, in order, deleted ones too. */
  rowsWith(column: number): Int32Array {
    const { rows, offsets, indices } = this.sparse!.postings;
    return column >= 0 && column < rows ? indices.subarray(offsets[column], offsets[column + 1]) : NO_ROWS;
  }

  /** How many rows that are not deleted have an entry in a column. */
  countWith(column: number): number {
    const rows = this.rowsWith(column);
    if (!this.deletions) return rows.length;
    let count = 0;
    for (let i = 0; i < rows.length; i++) if (this.has(rows[i])) count++;
    return count;
  }

  /** score = query · vector − discount · constant. A row that does not count scores NaN or −∞. */
  scoreProducts(query: SparseVector, discount = 0): void {
    if (!this.dense) return this.run('scoreSparse', ...this.load(query), discount);
    const { vectors, query: direction } = this.dense;
    const length = Math.sqrt(dot(query.values, query.values));
    direction.fill(0);
    for (let i = 0; i < query.indices.length; i++)
      direction[query.indices[i]] = Math.round((ONE * query.values[i]) / length);
    this.run('scoreDense', vectors, direction, direction.length, length / ONE ** 2, discount);
  }

  /** An estimate of query · vector, for a table of signs. A row that does not count scores NaN. */
  scoreSigns(query: Float32Array): void {
    this.run('scoreSigns', ...this.signs!.load(query));
  }

  /** To be called after writing to `scores`. */
  scoresChanged(): void {
    this.run('findMaxima');
  }

  /** score = Σ weight · value / (value + base + slope · constant), as in BM25. A row that does not count scores 0. */
  scoreSaturated(query: SparseVector, { base, slope }: { base: number; slope: number }): void {
    this.run('scoreSaturated', ...this.load(query), base, slope);
  }

  /** Adds the sums of its scores and those of `other`, a table of the same rows, to `total`. */
  addSums(other: Table, total: ScoreSums): void {
    this.run('sumScores', other.scores, this.sums);
    this.sums.forEach((value, i) => (total[SUMS[i % SUMS.length]] += value));
  }

  /** Blends the scores of `other` into its own. */
  blend(other: Table, { linear, cubic, own, mean }: Blend): void {
    this.run('blend', other.scores, linear, cubic, own, mean);
  }

  /** The `count` accepted rows that score highest above `floor`, best first, with ties to the lower row. */
  best(count: number, floor: number, accept?: (row: number) => boolean): number[] {
    const { scores, maxima } = this;
    if (accept) return topIndices(scores, count, (row) => scores[row] > floor && accept(row));
    // The best rows all lie in the `count` blocks with the highest maxima, so no other block is read.
    const blocks = topIndices(maxima, count, (block) => maxima[block] > floor);
    const bar = blocks.length === count ? maxima[blocks[count - 1]] : floor;
    const rows: number[] = [];
    for (const block of blocks) {
      for (let row = block * BLOCK; row < (block + 1) * BLOCK; row++)
        if (scores[row] >= bar && scores[row] > floor) rows.push(row);
    }
    return rows.sort((a, b) => scores[b] - scores[a] || a - b).slice(0, count);
  }

  /** Hands a query to the kernel, without the columns that the table lacks, and returns the arguments for it. */
  private load({ indices, values }: SparseVector): (Int32Array | number)[] {
    const { query, records } = this.sparse!;
    let size = 0;
    for (let i = 0; i < indices.length; i++) {
      if (indices[i] < 0 || indices[i] >= query.columns) continue;
      query.indices[size] = indices[i];
      query.values[size++] = values[i];
    }
    return [...records, size];
  }

  private run(
    step: Step,
    ...args: (number | Int32Array | Uint8Array | Uint16Array | Float32Array | Float64Array)[]
  ): void {
    this.space.run(step, this.shards, this.record, ...args);
  }
}

const NO_ROWS = new Int32Array();
