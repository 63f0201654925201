/** Groups directions by spherical k-means, and finds how many groups there are by merging those that are alike. */
import { dot } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { pacer } from '../pacer.js';

export const MAX_CLUSTERS = 12;
/** Groups whose directions have a higher cosine are one. Unrelated ones have about 0, the points being centred. */
const ALIKE = 0.1;
/** A smaller share of the points is noise, and joins the other groups. */
const LEAST_SHARE = 0.08;
const ROUNDS = 8;

export interface Cluster {
  /** Indices of points. */
  readonly members: number[];
  readonly direction: Float32Array;
}

export function toUnit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return vector.map((value) => value / length);
}

/** Clusters of unit `points`, largest first: `count` of them if the points allow, or else as many as differ. */
export async function findClusters(points: readonly Float32Array[], count?: number): Promise<Cluster[]> {
  const pace = pacer();
  const clusterOf = (members: number[]): Cluster => {
    const total = new Float32Array(points[0].length);
    for (const member of members) for (let k = 0; k < total.length; k++) total[k] += points[member][k];
    return { members, direction: toUnit(total) };
  };
  const settle = async (clusters: Cluster[]) => {
    for (let round = 0; round < ROUNDS; round++) {
      const groups = clusters.map((): number[] => []);
      for (const [i, point] of points.entries()) groups[nearestCluster(clusters, point)].push(i);
      if (groups.every((group, i) => group.join() === clusters[i].members.join())) break;
      clusters = groups.filter(({ length }) => length > 0).map(clusterOf);
      await pace();
    }
    return clusters.sort((a, b) => b.members.length - a.members.length);
  };

  const seeds = Math.min(MAX_CLUSTERS, points.length);
  const seed = (i: number) => clusterOf([Math.floor((i * points.length) / seeds)]);
  // One point is no pattern, unless there are hardly more.
  const leastSize = Math.max(LEAST_SHARE * points.length, points.length > 5 ? 2 : 1);
  let clusters = await settle(Array.from({ length: seeds }, (_, i) => seed(i)));
  while (clusters.length > (count ?? 1)) {
    const { pair, cosine } = closestPair(clusters);
    const hasNoise = clusters.at(-1)!.members.length < leastSize;
    if (cosine <= ALIKE && hasNoise) clusters.pop();
    else if (cosine <= ALIKE && count === undefined) break;
    else {
      const joined = clusterOf(pair.flatMap(({ members }) => members));
      clusters = [joined, ...clusters.filter((cluster) => !pair.includes(cluster))];
    }
    clusters = await settle(clusters);
  }
  return clusters;
}

const nearestCluster = (clusters: readonly Cluster[], point: Float32Array): number =>
  topIndices(
    clusters.map(({ direction }) => dot(direction, point)),
    1,
  )[0];

function closestPair(clusters: readonly Cluster[]): { pair: Cluster[]; cosine: number } {
  return clusters
    .flatMap((a, i) =>
      clusters.slice(0, i).map((b) => ({ pair: [b, a], cosine: dot(a.direction, b.direction) })),
    )
    .reduce((best, next) => (next.cosine > best.cosine ? next : best));
}
