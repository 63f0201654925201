/**
 * How much the model counts beside BM25, decided for each query. Both scores are standardised over the corpus, and
 * the model's share is their correlation: high where the model has captured what the query's words are about, and
 * near zero where it has not, as with rare words or too few topics.
 */
import type { Blend, ScoreSums } from '../vectors/table.js';

// In the sums and the blend, b is the keyword score and t the topic score. The constants were chosen by mean average
// precision on the collections of `bench/search.js`, and are the same for every collection and kind of model.

/** The model always orders what BM25 leaves tied, and never drowns it. */
const LEAST_SHARE = 0.02;
const MOST_SHARE = 0.9;
/**
 * With x = b / best, keywords count best·(LINEAR·x + CUBIC·x³). The curve is flat among weak matches, where the model
 * then decides, and steep near the best, so that a near-complete match is hard to displace.
 */
const LINEAR = 0.5;
const CUBIC = 1.5;

export const noSums = (): ScoreSums => ({ b: 0, bb: 0, known: 0, knownB: 0, t: 0, tt: 0, bt: 0 });

/** A smaller deviation is rounding error: the documents score alike. */
const FLAT = 1e-4;

const deviationOf = (squares: number, documents: number) =>
  Math.max(FLAT, Math.sqrt(Math.max(0, squares) / documents));

/** The mean and the deviation of the scores t. */
export function spreadOf({ known, t, tt }: ScoreSums, documents: number) {
  const mean = known > 0 ? t / known : 0;
  return { mean, deviation: deviationOf(tt - mean * t, documents) };
}

/** `best` is the highest keyword score. A document with no topics counts as having the mean topic score. */
export function chooseBlend(sums: ScoreSums, documents: number, best: number): Blend {
  const { mean, deviation: topicDeviation } = spreadOf(sums, documents);
  if (best === 0) return { linear: 0, cubic: 0, own: 1 / topicDeviation, mean };

  const keywordDeviation = deviationOf(sums.bb - sums.b ** 2 / documents, documents);
  const correlation = (sums.bt - mean * sums.knownB) / documents / keywordDeviation / topicDeviation;
  const share = Math.min(MOST_SHARE, Math.max(LEAST_SHARE, correlation));
  const scale = (1 - share) / keywordDeviation;
  return { linear: LINEAR * scale, cubic: (CUBIC * scale) / best ** 2, own: share / topicDeviation, mean };
}
