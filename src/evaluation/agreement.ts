import { addTo, groupBy } from '../maps.js';
import { sum } from '../math/matrix.js';

export interface Agreement {
  /** Mutual information over the mean of the two entropies, as scikit-learn normalises it. */
  readonly nmi: number;
  /** The share of documents that have the commonest tag of their cluster. */
  readonly purity: number;
  readonly documents: number;
}

function entropy(counts: Iterable<number>, total: number): number {
  return -sum(Array.from(counts, (count) => (count / total) * Math.log(count / total)));
}

/**
 * How well a clustering agrees with tags. A document with no tag, or with the cluster −1, is left out; if all
 * are, there is no answer. For NMI a document with several tags counts for each in equal parts.
 */
export function agreement(
  clusters: ArrayLike<number>,
  tags: readonly (readonly string[])[],
): Agreement | null {
  const judged = [...tags.keys()].filter((document) => tags[document].length > 0 && clusters[document] >= 0);
  const members = groupBy(judged, (document) => clusters[document]);
  const sizes = Array.from(members.values(), ({ length }) => length);
  const documents = sum(sizes);
  if (documents === 0) return null;

  const tagShares = new Map<string, number>();
  let joint = 0;
  let matched = 0;
  for (const cluster of members.values()) {
    const shares = new Map<string, number>();
    const holders = new Map<string, number>();
    for (const own of cluster.map((document) => tags[document])) {
      for (const tag of own) {
        addTo(shares, tag, 1 / own.length);
        addTo(tagShares, tag, 1 / own.length);
        addTo(holders, tag, 1);
      }
    }
    joint += entropy(shares.values(), documents);
    matched += [...holders.values()].reduce((most, count) => Math.max(most, count));
  }
  const apart = entropy(sizes, documents) + entropy(tagShares.values(), documents);
  const nmi = apart > 0 ? Math.min(1, Math.max(0, (2 * (apart - joint)) / apart)) : 1;
  return { nmi, purity: matched / documents, documents };
}
