import { sum } from '../math/matrix.js';

export interface Agreement {
  /** Mutual information over the mean of the two entropies, as scikit-learn normalises it. */
  readonly nmi: number;
  /** The share of documents that have the commonest tag of their cluster. */
  readonly purity: number;
  readonly documents: number;
}

const add = <Key>(counts: Map<Key, number>, key: Key, amount: number) =>
  counts.set(key, (counts.get(key) ?? 0) + amount);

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
  const members = new Map<number, (readonly string[])[]>();
  tags.forEach((own, document) => {
    const cluster = clusters[document];
    if (own.length === 0 || cluster < 0) return;
    if (!members.has(cluster)) members.set(cluster, []);
    members.get(cluster)!.push(own);
  });
  const sizes = Array.from(members.values(), ({ length }) => length);
  const documents = sum(sizes);
  if (documents === 0) return null;

  const tagShares = new Map<string, number>();
  let [joint, matched] = [0, 0];
  for (const cluster of members.values()) {
    const [shares, holders] = [new Map<string, number>(), new Map<string, number>()];
    for (const own of cluster) {
      for (const tag of own) {
        add(shares, tag, 1 / own.length);
        add(tagShares, tag, 1 / own.length);
        add(holders, tag, 1);
      }
    }
    joint += entropy(shares.values(), documents);
    matched += [...holders.values()].reduce((most, count) => Math.max(most, count));
  }
  const apart = entropy(sizes, documents) + entropy(tagShares.values(), documents);
  const nmi = apart > 0 ? Math.min(1, Math.max(0, (2 * (apart - joint)) / apart)) : 1;
  return { nmi, purity: matched / documents, documents };
}
