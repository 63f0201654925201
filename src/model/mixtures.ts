import { rowOf, type DenseMatrix, type Matrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { SparseBuilder } from '../math/sparse-builder.js';
import { joinBatches } from '../plugins/host.js';

/** With more topics than this, only the heaviest of each probabilistic mixture are kept. */
const DENSE_TOPICS = 128;
const KEPT_TOPICS = 32;

/** Joins batches of mixtures into the matrix that an index stores, with a row for each document. */
export async function storedMixtures(
  batches: AsyncIterable<DenseMatrix>,
  rows: number,
  { topicCount, probabilistic }: { topicCount: number; probabilistic: boolean },
): Promise<Matrix> {
  if (topicCount <= DENSE_TOPICS || !probabilistic) return joinBatches(batches, rows, topicCount);
  const builder = new SparseBuilder();
  for await (const batch of batches) {
    for (let row = 0; row < batch.rows; row++) {
      const mixture = rowOf(batch, row);
      for (const topic of topIndices(mixture, KEPT_TOPICS))
        if (mixture[topic] > 1e-6) builder.add(topic, mixture[topic]);
      builder.endRow();
    }
  }
  return builder.build(topicCount);
}
