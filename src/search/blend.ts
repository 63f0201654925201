/**
 * How much the model counts beside BM25, decided for each query. Both scores are standardised over the corpus, and
 * the model's share is their correlation: high where the model has captured what the query's words are about, and
 * near zero where it has not, as with rare words or too few topics.
 */

/** The model always orders what BM25 leaves tied, and never drowns it. */
const [LEAST_SHARE, MOST_SHARE] = [0.02, 0.9];

/** Sums over the documents of the keyword score b and the topic score t. `known` counts those with topics. */
export type ScoreSums = Record<'b' | 'bb' | 'known' | 'knownB' | 't' | 'tt' | 'bt', number>;

export const noSums = (): ScoreSums => ({ b: 0, bb: 0, known: 0, knownB: 0, t: 0, tt: 0, bt: 0 });

/** score = linear·b + cubic·b³ + topical·(t − mean) */
export interface Blend {
  readonly linear: number;
  readonly cubic: number;
  readonly topical: number;
  readonly mean: number;
}

export const topicsAlone: Blend = { linear: 0, cubic: 0, topical: 1, mean: 0 };

/** A smaller deviation is rounding error: the documents score alike. */
const FLAT = 1e-4;

/** `best` is the highest keyword score. A document with no topics counts as having the mean topic score. */
export function chooseBlend(sums: ScoreSums, documents: number, best: number): Blend {
  const deviation = (squares: number) => Math.max(FLAT, Math.sqrt(Math.max(0, squares) / documents));
  const mean = sums.known > 0 ? sums.t / sums.known : 0;
  const topicDeviation = deviation(sums.tt - mean * sums.t);
  if (best === 0) return { linear: 0, cubic: 0, topical: 1 / topicDeviation, mean };

  const keywordDeviation = deviation(sums.bb - sums.b ** 2 / documents);
  const correlation = (sums.bt - mean * sums.knownB) / documents / keywordDeviation / topicDeviation;
  const share = Math.min(MOST_SHARE, Math.max(LEAST_SHARE, correlation));
  // With x = b / best, keywords count best·(x/2 + 3x³/2): a near-complete match is hard to displace, while among
  // weak matches the model decides.
  const scale = (1 - share) / keywordDeviation;
  return { linear: scale / 2, cubic: (1.5 * scale) / best ** 2, topical: share / topicDeviation, mean };
}
