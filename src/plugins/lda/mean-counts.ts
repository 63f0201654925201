import { columnSums, SparseBuilder, type SparseMatrix } from '../../plugin.js';

/** A topic that has kept less than this share of its terms' counts has become another. */
const SAME_TOPIC = 0.5;

/**
 * The mean of terms × topics counts over some states of a chain, which predicts unseen text better than any one
 * of them. Topics can trade places, above all on a small corpus, so an earlier state counts only for those of its
 * topics that are still themselves in the `last`.
 */
export function meanCounts(last: SparseMatrix, earlier: readonly SparseMatrix[]): SparseMatrix {
  const states = [last, ...earlier].map((counts) => ({ counts, same: sameTopics(counts, last) }));
  const samples = states[0].same.map((_, k) => states.filter(({ same }) => same[k]).length);
  const builder = new SparseBuilder();
  for (let term = 0; term < last.rows; term++) {
    for (const { counts, same } of states) {
      for (let i = counts.offsets[term]; i < counts.offsets[term + 1]; i++)
        if (same[counts.indices[i]]) builder.add(counts.indices[i], counts.values[i]);
    }
    builder.endRow();
  }
  const sums = builder.build(last.columns);
  for (let i = 0; i < sums.values.length; i++) sums.values[i] /= samples[sums.indices[i]];
  return sums;
}

function sameTopics(a: SparseMatrix, b: SparseMatrix): boolean[] {
  const shared = new Float64Array(a.columns);
  const row = new Float32Array(a.columns);
  for (let term = 0; term < a.rows; term++) {
    for (let i = a.offsets[term]; i < a.offsets[term + 1]; i++) row[a.indices[i]] = a.values[i];
    for (let i = b.offsets[term]; i < b.offsets[term + 1]; i++)
      shared[b.indices[i]] += Math.min(row[b.indices[i]], b.values[i]);
    for (let i = a.offsets[term]; i < a.offsets[term + 1]; i++) row[a.indices[i]] = 0;
  }
  const inA = columnSums(a);
  const inB = columnSums(b);
  return Array.from(shared, (count, k) => count > SAME_TOPIC * Math.max(inA[k], inB[k]));
}
