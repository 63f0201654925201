import { dot, rowOf } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { inRowBlocks } from '../math/row-blocks.js';
import type { TopicModel, WeightedTerm } from '../model/topic-model.js';

/**
 * A text's terms as the model rebuilds them from its mixture, whether or not the text has them: entries of
 * terms × strengths × mixture for LSA, and p(w|d) in a probabilistic model. It gives those of `terms`, in their
 * order, or else the `first` heaviest.
 */
export async function reconstructedTerms(
  model: TopicModel,
  mixture: ArrayLike<number>,
  { terms, first = 10 }: { readonly terms?: readonly string[]; readonly first?: number } = {},
): Promise<WeightedTerm[]> {
  const scaled = model.similarityScales.map((scale, k) => scale * mixture[k]);
  const weightOf = (column: number) => dot(scaled, rowOf(model.factors.terms, column));
  const named = (column: number) => ({ term: model.data.vocabulary.words[column], weight: weightOf(column) });
  if (terms) return terms.flatMap((term) => model.columnsOf(term)).map(named);
  const weights = new Float64Array(model.factors.terms.rows);
  await inRowBlocks(model.factors.terms, (from, to) => {
    for (let column = from; column < to; column++) weights[column] = weightOf(column);
  });
  return topIndices(weights, first, (column) => weights[column] > 0).map(named);
}
