/**
 * Lays a matrix out for the E-step. Documents are cut into blocks, whose rows stay in a core's cache however large
 * the corpus is, and terms into bands. A tile is the entries of one block and one band, term by term, in quads:
 *
 *   four documents, counted from the block's first | their four weights | the term
 *
 * A term's last quad in a block is filled up with weights of zero.
 */
import {
  columnCounts,
  offsetsOf,
  shardRows,
  sliceRows,
  type SparseMatrix,
  type Workspace,
} from '../../plugin.js';

const QUAD = 9;
/** No two threads work on one band, or on one block. */
const BANDS = 32;

export interface Tiles {
  /** The first document of each block and the first term of each band, and then their ends. */
  readonly blockBounds: Int32Array;
  readonly bandBounds: Int32Array;
  /** For each block, the address of each of its tiles and then that of their end. */
  readonly tiles: Int32Array;
}

/** Small blocks cost more reads of the terms' rows, so there are just enough for 16 threads, however many really run. */
export function blockCount(entries: number): number {
  if (entries < 2 ** 14) return 1;
  return Math.max(Math.min(16, 4 * Math.ceil(entries / 2 ** 17)), Math.ceil(entries / 2 ** 17));
}

export function layOut(space: Workspace<string>, matrix: SparseMatrix): Tiles {
  const blocks = blockCount(matrix.values.length);
  const blockBounds = space.copy(shardRows(matrix.offsets, blocks));
  // A rare term costs more than its entries, since it fills few of its quads.
  const costs = columnCounts(matrix).map((count) => count + 2 * Math.min(count, blocks));
  const bandBounds = space.copy(shardRows(offsetsOf(costs), blocks > 1 ? BANDS : 1));
  const tiles = space.ints(blocks * bandBounds.length);
  const slots = new Int32Array(matrix.columns + 1);
  for (let block = 0; block < blocks; block++) {
    const rows = sliceRows(matrix, blockBounds[block], blockBounds[block + 1]);
    const quads = space.ints((QUAD * findSlots(rows, slots)) / 4);
    const addresses = bandBounds.map((term) => quads.byteOffset + QUAD * slots[term]);
    tiles.set(addresses, block * bandBounds.length);
    fillQuads(rows, slots, quads);
  }
  return { blockBounds, bandBounds, tiles };
}

/** Gives each term its first slot, at the start of a quad, and returns how many slots there are. */
function findSlots({ indices }: SparseMatrix, slots: Int32Array): number {
  slots.fill(0);
  for (let i = 0; i < indices.length; i++) slots[indices[i]]++;
  let total = 0;
  for (let term = 0; term < slots.length; term++) {
    const count = slots[term];
    slots[term] = total;
    total += (count + 3) & ~3;
  }
  return total;
}

function fillQuads({ rows, offsets, indices, values }: SparseMatrix, slots: Int32Array, quads: Int32Array) {
  const weights = new Float32Array(quads.buffer, quads.byteOffset, quads.length);
  for (let row = 0; row < rows; row++) {
    for (let i = offsets[row]; i < offsets[row + 1]; i++) {
      const slot = slots[indices[i]]++;
      const quad = QUAD * (slot >> 2);
      quads[quad + (slot & 3)] = row;
      weights[quad + 4 + (slot & 3)] = values[i];
      quads[quad + 8] = indices[i];
    }
  }
}
