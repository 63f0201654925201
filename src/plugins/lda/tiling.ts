/**
 * Documents and terms are each cut into blocks with equally many tokens. A tile is the tokens of one document
 * block and one term block, so tiles in different blocks of both can be sampled at the same time.
 */
import { offsetsOf, sum, type SparseMatrix } from '../../plugin.js';

/**
 * Tiles do not see each other's changes to the topic totals until their round ends. That is harmless on a large
 * corpus and visible on a tiny one, which therefore runs as one tile. The count never depends on the threads.
 * Past 16 blocks, a tile has so few tokens of each document that a sweep takes up to half as long again. So only a
 * corpus whose tiles stay large gets more.
 */
export function blockCount(tokens: number): number {
  if (tokens < 50_000) return 1;
  const withTilesOf = (size: number) => 2 ** Math.floor(Math.log2(tokens / size) / 2);
  return Math.max(Math.min(16, withTilesOf(2000)), Math.min(64, withTilesOf(64_000)));
}

/** Consecutive rows share a block. */
export function blocksInRuns(tokenCounts: Float64Array, blocks: number): Uint8Array {
  const total = sum(tokenCounts);
  let before = 0;
  return Uint8Array.from(tokenCounts, (tokens) => {
    before += tokens;
    return Math.min(blocks - 1, Math.floor(((before - tokens / 2) / total) * blocks));
  });
}

/** Each row joins the lightest block, which gives every block its share of the frequent terms. */
export function blocksInTurns(tokenCounts: Float64Array, blocks: number): Uint8Array {
  const loads = new Float64Array(blocks);
  return Uint8Array.from(tokenCounts, (tokens) => {
    let lightest = 0;
    for (let block = 1; block < blocks; block++) if (loads[block] < loads[lightest]) lightest = block;
    loads[lightest] += tokens;
    return lightest;
  });
}

/**
 * Gives every token of `matrix` its place, and returns where each tile starts. A tile keeps the order of the
 * matrix, dealt into `streams` runs that are interleaved, so that neighbours seldom share a row.
 */
export function placeTokens(
  { rows, offsets, indices, values }: SparseMatrix,
  { tiles, streams, tileOf }: { tiles: number; streams: number; tileOf(row: number, column: number): number },
  place: (index: number, row: number, column: number) => void,
): Int32Array {
  const sizes = new Int32Array(tiles);
  for (let row = 0; row < rows; row++) {
    for (let i = offsets[row]; i < offsets[row + 1]; i++) sizes[tileOf(row, indices[i])] += values[i];
  }
  const starts = offsetsOf(sizes);
  const placed = new Int32Array(tiles);
  for (let row = 0; row < rows; row++) {
    for (let i = offsets[row]; i < offsets[row + 1]; i++) {
      const tile = tileOf(row, indices[i]);
      const run = (sizes[tile] / streams) | 0;
      for (let repeat = 0; repeat < values[i]; repeat++) {
        const rank = placed[tile]++;
        place(
          starts[tile] + (rank < run * streams ? (rank % run) * streams + ((rank / run) | 0) : rank),
          row,
          indices[i],
        );
      }
    }
  }
  return starts;
}
