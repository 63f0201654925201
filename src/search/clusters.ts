/** Finds how many groups some directions form, by merging those of spherical k-means that are alike. */
import { kMeans, toUnitRows } from '../math/k-means.js';
import { denseMatrix, dot, rowOf, type DenseMatrix } from '../math/matrix.js';

export const MAX_CLUSTERS = 12;
/** Groups whose directions have a higher cosine are one. Unrelated ones have about 0, the points being centred. */
const ALIKE = 0.1;
/** A smaller share of the points is noise, and joins the other groups. */
const LEAST_SHARE = 0.08;

export interface Cluster {
  /** Rows of the points. */
  readonly members: number[];
  readonly direction: Float32Array;
}

/** Clusters of unit `points`, largest first: `count` of them if the points allow, or else as many as differ. */
export async function findClusters(points: DenseMatrix, count?: number): Promise<Cluster[]> {
  /** Runs k-means from the means of some groups of points. */
  async function settle(groups: readonly number[][]): Promise<Cluster[]> {
    const start = denseMatrix(groups.length, points.columns);
    groups.forEach((members, group) => {
      const total = rowOf(start, group);
      for (const member of members) rowOf(points, member).forEach((value, k) => (total[k] += value));
    });
    const { labels, sums } = await kMeans(points, start);
    toUnitRows(sums);
    const clusters = groups.map((_, group) => ({
      members: [...labels.keys()].filter((row) => labels[row] === group),
      direction: rowOf(sums, group),
    }));
    return clusters
      .filter(({ members }) => members.length > 0)
      .sort((a, b) => b.members.length - a.members.length);
  }

  if (points.rows === 0) return [];
  const seeds = Math.min(MAX_CLUSTERS, points.rows);
  // One point is no pattern, unless there are hardly more.
  const leastSize = Math.max(LEAST_SHARE * points.rows, points.rows > 5 ? 2 : 1);
  let clusters = await settle(
    Array.from({ length: seeds }, (_, i) => [Math.floor((i * points.rows) / seeds)]),
  );
  while (clusters.length > (count ?? 1)) {
    const { pair, cosine } = closestPair(clusters);
    const groups = clusters.map(({ members }) => members);
    if (cosine <= ALIKE && groups.at(-1)!.length < leastSize) clusters = await settle(groups.slice(0, -1));
    else if (cosine <= ALIKE && count === undefined) break;
    else clusters = await settle([pair.flat(), ...groups.filter((members) => !pair.includes(members))]);
  }
  return clusters;
}

function closestPair(clusters: readonly Cluster[]): { pair: number[][]; cosine: number } {
  return clusters
    .flatMap((a, i) =>
      clusters
        .slice(0, i)
        .map((b) => ({ pair: [b.members, a.members], cosine: dot(a.direction, b.direction) })),
    )
    .reduce((best, next) => (next.cosine > best.cosine ? next : best));
}
