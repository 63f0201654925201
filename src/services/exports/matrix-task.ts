import { float32 } from '../../analytics/tables/table.js';
import type { SparseMatrix } from '../../math/matrix.js';
import { defineTask } from '../../runtime/task.js';
import type { ArtifactOwner } from '../../storage/artifacts.js';
import type { Snapshot } from '../../storage/snapshot.js';
import { modelPages } from '../encoders/stored-vectors.js';
import { loadModel } from '../models/stored-model.js';

/** The documents of a snapshot as a model reads and weighs them. */
export default defineTask(
  import.meta.url,
  async (order: { model: ArtifactOwner; snapshot: Snapshot }, context): Promise<SparseMatrix> => {
    const model = await loadModel(context, order.model);
    const pages = modelPages(context, order.snapshot, {});
    return (await model.read(pages, { threads: context.threads, wordsOnly: true })).input;
  },
);

const PIECE_CHARACTERS = 65_536;

/** A matrix in Matrix Market's coordinate format, which counts from 1. Each row's entries are in order. */
export function* matrixMarket({ rows, columns, offsets, indices, values }: SparseMatrix, comment: string) {
  let piece = `%%MatrixMarket matrix coordinate real general\n% ${comment}\n${rows} ${columns} ${offsets[rows]}\n`;
  for (let row = 0; row < rows; row++) {
    const entries = Array.from({ length: offsets[row + 1] - offsets[row] }, (_, i) => offsets[row] + i);
    for (const i of entries.sort((a, b) => indices[a] - indices[b]))
      piece += `${row + 1} ${indices[i] + 1} ${Number.isInteger(values[i]) ? values[i] : float32(values[i])}\n`;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}
