/** How good one ranked list is, judged on its first k places. */
export interface RankingScores {
  /** The share of the k places that hold a relevant item. An empty place counts as wrong. */
  readonly precision: number;
  /** The share of the relevant items that are there. */
  readonly recall: number;
  readonly f1: number;
  /** Σ gain / log₂(rank + 1), as a share of what the best possible list gets. */
  readonly ndcg: number;
}

const discounted = (gains: readonly number[]) =>
  gains.reduce((total, gain, place) => total + gain / Math.log2(place + 2), 0);

/** `gains` holds each relevant item, with a gain above zero. */
export function rankingScores<Item>(
  ranked: readonly Item[],
  gains: ReadonlyMap<Item, number>,
  k: number,
): RankingScores {
  const found = ranked.slice(0, k).map((item) => gains.get(item) ?? 0);
  const hits = found.filter((gain) => gain > 0).length;
  if (hits === 0) return { precision: 0, recall: 0, f1: 0, ndcg: 0 };
  const ideal = [...gains.values()].sort((a, b) => b - a).slice(0, k);
  return {
    precision: hits / k,
    recall: hits / gains.size,
    f1: (2 * hits) / (k + gains.size),
    ndcg: discounted(found) / discounted(ideal),
  };
}

/** Some scores at some cutoffs: their names, such as NDCG_AT_10, and a ranking's values in that order. */
export function scoresAt(cutoffs: readonly number[], metrics: readonly (keyof RankingScores)[]) {
  const distinct = [...new Set(cutoffs)];
  return {
    names: distinct.flatMap((k) => metrics.map((metric) => `${metric.toUpperCase()}_AT_${k}`)),
    of: <Item>(ranked: readonly Item[], gains: ReadonlyMap<Item, number>) =>
      distinct
        .map((k) => rankingScores(ranked, gains, k))
        .flatMap((scores) => metrics.map((metric) => scores[metric])),
  };
}
