import { range } from '../math/row-blocks.js';
import { pacer } from '../pacer.js';
import type { Collection } from './collection.js';
import { indexOfLargest, inverse } from './shares.js';
import { meanIntervals, Powers } from './uncertainty.js';

/** How much of each topic a group of documents holds. */
export interface Prevalence {
  /** The documents that have topics. The others are left out. */
  readonly documents: number;
  /** The mean share of each topic in those documents. They sum to 1, or to 0 if there are none. */
  readonly shares: Float64Array;
  /** The ends of each mean's 95% interval, which takes the documents as independent. */
  readonly lows: Float64Array;
  readonly highs: Float64Array;
  /** How many of the documents each topic has the largest share of. */
  readonly leading: Int32Array;
}

/** The prevalence of the topics in each group of rows. Groups may overlap. */
export async function prevalenceIn(
  collection: Collection,
  groups: readonly ArrayLike<number>[],
): Promise<Prevalence[]> {
  const { heavySquares } = await overall(collection);
  const results: Prevalence[] = [];
  const pace = pacer();
  for (const rows of groups) {
    const { squares, ...means } = await meansOf(collection, rows);
    results.push({ ...means, ...meanIntervals(means.documents, means.shares, squares, heavySquares) });
    await pace();
  }
  return results;
}

/** The means over all documents, and how heavy the tails around them are. */
export function overall(collection: Collection) {
  return collection.answers.kept('overall', async () => {
    const all = range(collection.mixtures.rows);
    const means = await meansOf(collection, all);
    const powers = Array.from(means.shares, () => new Powers());
    await collection.forEach(all, (_, shares) => {
      for (let k = 0; k < shares.length; k++) powers[k].add(shares[k] - means.shares[k]);
    });
    return { ...means, heavySquares: Float64Array.from(powers, ({ heavySquare }) => heavySquare) };
  });
}

async function meansOf(collection: Collection, rows: ArrayLike<number>) {
  const totals = new Float64Array(collection.model.topicCount);
  const squares = totals.slice();
  const leading = new Int32Array(totals.length);
  let documents = 0;
  await collection.forEach(rows, (_, shares) => {
    documents++;
    leading[indexOfLargest(shares)]++;
    for (let k = 0; k < shares.length; k++) {
      totals[k] += shares[k];
      squares[k] += shares[k] * shares[k];
    }
  });
  return { documents, shares: totals.map((total) => total * inverse(documents)), squares, leading };
}
