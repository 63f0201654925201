import { rowOf, type DenseMatrix, type Matrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import { joinBatches } from '../plugins/host.js';

/** With more topics than this, only the heaviest of each probabilistic mixture are kept. */
const DENSE_TOPICS = 128;
const KEPT_TOPICS = 32;

type Shape = { readonly topicCount: number; readonly probabilistic: boolean };

export const storesWholeMixtures = ({ topicCount, probabilistic }: Shape): boolean =>
  topicCount <= DENSE_TOPICS || !probabilistic;

/** Joins batches of mixtures into the matrix that an index stores, with a row for each document. */
export async function storedMixtures(
  batches: AsyncIterable<DenseMatrix>,
  rows: number,
  model: Shape,
): Promise<Matrix> {
  if (storesWholeMixtures(model)) return joinBatches(batches, rows, model.topicCount);
  const builder = new SparseBuilder();
  for await (const batch of batches) {
    for (let row = 0; row < batch.rows; row++) {
      const mixture = rowOf(batch, row);
      for (const topic of topIndices(mixture, KEPT_TOPICS))
        if (mixture[topic] > 1e-6) builder.add(topic, mixture[topic]);
      builder.endRow();
    }
  }
  return builder.build(model.topicCount);
}
