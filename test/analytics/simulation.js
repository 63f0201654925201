import { findEffects } from '#dist/analytics/effects/effects';
import { meanIntervals, Powers } from '#dist/analytics/uncertainty';
import { seededRandom } from '#dist/math/random';

/** Ways to draw a share whose mean is `mean`. A rare topic fills a few documents and is absent from the rest. */
export const draws = {
  even: (mean, random) => 2 * mean * random(),
  skewed: (mean, random) => 5 * mean * random() ** 4,
  rare: (mean, random) => (random() < mean / 0.9 ? 0.9 : 0),
};

/**
 * Draws many independent topics for clusters of these `sizes`, of which those in `treated` have `effect` more of each.
 * A cluster's own mean is `clusterDraw` around its group's. Returns the share of tests under 0.05, and of
 * intervals that cover the effect.
 */
export async function simulate({
  sizes,
  treated,
  draw,
  clusterDraw,
  effect = 0,
  clustered = true,
  trend = false,
  topics = 1000,
}) {
  const random = seededRandom(sizes.length + topics);
  const cluster = sizes.flatMap((size, index) => Array(size).fill(index));
  const means = sizes.map(() =>
    Float64Array.from({ length: topics }, () => {
      return clusterDraw ? draws[clusterDraw](0.05, random) : 0.05;
    }),
  );
  const shares = cluster.map((index) =>
    means[index].map((mean) => draws[draw](mean + effect * treated.includes(index), random)),
  );
  const fields = { cluster, time: cluster, group: cluster.map((index) => treated.includes(index)) };
  const effects = await findEffects(
    [...cluster.keys()],
    { topics, of: (row) => shares[row] },
    async (field) => fields[field],
    {
      of: 'group',
      reference: 'false',
      controls: trend ? ['time'] : [],
      clusterBy: clustered ? 'cluster' : undefined,
    },
  );
  const shareOf = (test) => effects.filter(test).length / topics;
  return {
    rejected: shareOf(({ pValue }) => pValue < 0.05),
    covered: shareOf(({ low, high }) => low <= effect && effect <= high),
  };
}

/** The share of groups of `count` documents whose interval covers the true mean share. */
export function simulatePrevalence(draw, count, groups = 2000) {
  const random = seededRandom(count);
  const corpus = new Powers();
  const means = new Float64Array(groups);
  const squares = new Float64Array(groups);
  for (let i = 0; i < groups * count; i++) {
    const share = draws[draw](0.05, random);
    corpus.add(share - 0.05);
    means[i % groups] += share / count;
    squares[i % groups] += share * share;
  }
  const { lows, highs } = meanIntervals(
    count,
    means,
    squares,
    means.map(() => corpus.heavySquare),
  );
  return lows.filter((low, group) => low <= 0.05 && 0.05 <= highs[group]).length / groups;
}
