import type { DenseMatrix } from '../math/matrix.js';
import { pacer } from '../pacer.js';

/** Two clusters becoming one. Points are clusters 0 to n − 1, and merge i makes cluster n + i. */
export interface Merge {
  readonly children: readonly [number, number];
  readonly distance: number;
}

/**
 * Ward's clustering of unit vectors, given their cosines, with the nearest merge first. Two points are
 * √(1 − cosine) apart. Following chains of nearest neighbours takes quadratic time, where a search would take cubic.
 */
export async function wardMerges({ rows: count, values }: DenseMatrix): Promise<Merge[]> {
  const squares = Float64Array.from(values).map((cosine) => Math.max(0, 1 - cosine));
  const sizes = new Int32Array(count).fill(1);
  const joins: { kept: number; gone: number; square: number }[] = [];
  const chain: number[] = [];
  const pace = pacer();
  while (joins.length < count - 1) {
    if (chain.length === 0) chain.push(sizes.findIndex((size) => size > 0));
    const last = chain.at(-1)!;
    const before = chain.at(-2) ?? -1;
    const row = squares.subarray(last * count, (last + 1) * count);
    let nearest = before;
    for (let other = 0; other < count; other++)
      if (other !== last && sizes[other] > 0 && (nearest < 0 || row[other] < row[nearest])) nearest = other;
    if (nearest !== before) {
      chain.push(nearest);
      continue;
    }

    chain.length -= 2;
    const square = row[before];
    joins.push({ kept: last, gone: before, square });
    // Lance and Williams' update.
    for (let other = 0; other < count; other++) {
      if (sizes[other] === 0 || other === last || other === before) continue;
      const weighted =
        (sizes[last] + sizes[other]) * row[other] +
        (sizes[before] + sizes[other]) * squares[before * count + other] -
        sizes[other] * square;
      // No merge is nearer than one that it contains, whatever the rounding.
      const merged = Math.max(square, weighted / (sizes[last] + sizes[before] + sizes[other]));
      row[other] = squares[other * count + last] = merged;
    }
    sizes[last] += sizes[before];
    sizes[before] = 0;
    await pace();
  }

  const clusters = Array.from({ length: count }, (_, point) => point);
  return joins
    .sort((a, b) => a.square - b.square)
    .map(({ kept, gone, square }, i) => {
      const a = clusters[kept];
      const b = clusters[gone];
      clusters[kept] = count + i;
      return { children: [Math.min(a, b), Math.max(a, b)], distance: Math.sqrt(square) };
    });
}
