/** How rows are split among threads, and how the shards' answers are merged. */
import { offsetsOf, type SparseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import type { Workspace } from '../math/workspace.js';
import { pacer } from '../pacer.js';

/** Kernels note the highest score of every run of this many rows. */
export const BLOCK = 32;
/** The scores of one shard stay in a core's second-level cache. */
const SHARD = 2048 * BLOCK;
const COPIED_AT_ONCE = 2 ** 19;
const VISITED_AT_ONCE = 256;

export const wholeBlocks = (rows: number): number => Math.ceil(rows / BLOCK) * BLOCK;

/** The bounds of the shards. They depend on the rows alone, so results do not depend on the threads. */
export function shardBounds(rows: number): Int32Array {
  const length = Math.ceil(rows / SHARD) + 1;
  return Int32Array.from({ length }, (_, shard) => Math.min(shard * SHARD, wholeBlocks(rows)));
}

/** How many of the `available` threads can be kept busy. */
export const threadsForRows = (rows: number, available: number): number =>
  Math.max(1, Math.min(available, Math.floor(rows / SHARD)));

/**
 * The `count` rows that score highest above `floor`, best first, with ties to the lower row. They all lie in the
 * `count` blocks with the highest maxima, so no other block is read.
 */
export function bestRows(scores: Float32Array, maxima: Float32Array, count: number, floor: number): number[] {
  const blocks = topIndices(maxima, count, (block) => maxima[block] > floor);
  const bar = blocks.length === count ? maxima[blocks[count - 1]] : floor;
  const rows: number[] = [];
  for (const block of blocks) {
    for (let row = block * BLOCK; row < (block + 1) * BLOCK; row++)
      if (scores[row] >= bar && scores[row] > floor) rows.push(row);
  }
  return rows.sort((a, b) => scores[b] - scores[a] || a - b).slice(0, count);
}

/** Copies an array into a workspace while the event loop goes on. */
async function copyInto<T extends Int32Array | Float32Array>(target: T, source: T): Promise<T> {
  const pace = pacer();
  for (let start = 0; start < source.length; start += COPIED_AT_ONCE) {
    target.set(source.subarray(start, start + COPIED_AT_ONCE), start);
    await pace();
  }
  return target;
}

export async function copySparse(space: Workspace<string>, matrix: SparseMatrix): Promise<SparseMatrix> {
  return {
    ...matrix,
    offsets: await copyInto(space.ints(matrix.offsets.length), matrix.offsets),
    indices: await copyInto(space.ints(matrix.indices.length), matrix.indices),
    values: await copyInto(space.floats(matrix.values.length), matrix.values),
  };
}

/** Calls `visit` for each number below `count`, while the event loop goes on. */
export async function eachPaced(count: number, visit: (index: number) => void): Promise<void> {
  const pace = pacer();
  for (let from = 0; from < count; from += VISITED_AT_ONCE) {
    for (let index = from; index < Math.min(count, from + VISITED_AT_ONCE); index++) visit(index);
    await pace();
  }
}

/** Builds the transpose of `matrix` in a workspace, while the event loop goes on. */
export async function invertInto(space: Workspace<string>, matrix: SparseMatrix): Promise<SparseMatrix> {
  const { offsets, indices, values } = matrix;
  const sizes = new Int32Array(matrix.columns);
  await eachPaced(matrix.rows, (row) => {
    for (let i = offsets[row]; i < offsets[row + 1]; i++) sizes[indices[i]]++;
  });
  const next = offsetsOf(sizes);
  const [starts, rows, weights] = [
    space.copy(next),
    space.ints(indices.length),
    space.floats(indices.length),
  ];
  await eachPaced(matrix.rows, (row) => {
    for (let i = offsets[row]; i < offsets[row + 1]; i++) {
      const place = next[indices[i]]++;
      rows[place] = row;
      weights[place] = values[i];
    }
  });
  return { rows: matrix.columns, columns: matrix.rows, offsets: starts, indices: rows, values: weights };
}
