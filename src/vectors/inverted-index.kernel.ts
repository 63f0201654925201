import { Floats, Ints, Sparse } from '../math/assembly/arrays';
import { addColumn, findMaxima } from './assembly/postings';

/** scores[r] = Σ weights[i] · postings[columns[i], r], for the rows of one shard, summed in the order of i. */
export function accumulate(
  shard: i32,
  bounds: Ints,
  postings: Sparse,
  columns: Ints,
  weights: Floats,
  length: i32,
  scores: Floats,
  maxima: Floats,
): void {
  const from = bounds[shard];
  const to = bounds[shard + 1];
  scores.from(from).clear(to - from);
  for (let i = 0; i < length; i++) addColumn(postings, columns[i], weights[i], from, to, scores);
  findMaxima(scores, from, to, maxima);
}
