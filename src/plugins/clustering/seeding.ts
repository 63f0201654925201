import { addTo } from '../../maps.js';
import type { SparseMatrix } from '../../math/matrix.js';

/** Seed words settle a document's subject once they have this much of its unit TF-IDF row: one word in about fifty. */
const DECISIVE_WEIGHT = 0.15;

/** How many topics the `anchors` speak of. They are the first ones. */
export const seededCount = (anchors: Int32Array = new Int32Array()): number =>
  1 + anchors.reduce((last, topic) => Math.max(last, topic), -1);

/**
 * For each row of TF-IDF `weights`, the topic whose seed words weigh most in it, or −1 if they weigh too little. In
 * long documents they always do, so a topic takes at least the better half of those in which it leads.
 */
export function pinnedDocuments(
  { rows, offsets, indices, values }: SparseMatrix,
  anchors?: Int32Array,
): Int32Array {
  const pinned = new Int32Array(rows).fill(-1);
  if (!anchors) return pinned;
  const claims = Array.from({ length: seededCount(anchors) }, (): { row: number; weight: number }[] => []);
  for (let row = 0; row < rows; row++) {
    const hits = new Map<number, number>();
    for (let i = offsets[row]; i < offsets[row + 1]; i++) {
      const topic = anchors[indices[i]];
      if (topic >= 0) addTo(hits, topic, values[i]);
    }
    const [leading] = [...hits].sort((a, b) => b[1] - a[1]);
    if (leading) claims[leading[0]].push({ row, weight: leading[1] });
  }
  claims.forEach((claimed, topic) => {
    claimed.sort((a, b) => b.weight - a.weight);
    claimed.forEach(({ row, weight }, place) => {
      if (weight >= DECISIVE_WEIGHT || place < claimed.length / 2) pinned[row] = topic;
    });
  });
  return pinned;
}
