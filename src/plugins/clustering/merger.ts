import { denseMatrix, dot, rowOf, type DenseMatrix } from '../../math/matrix.js';

/**
 * A merge costs the cohesion that it loses, over this power of the pair's size. At 0, as in Ward's method, clusters
 * come out equal: a large subject stays split while small ones are joined. At 1, a few strays outlast real subjects.
 */
const SIZE_DISCOUNT = 0.35;

/** Joins clusters of unit vectors, the most alike first. A cluster is known by the sum of its members. */
export class Merger {
  /** For each of the pieces, the cluster that it is now part of. A pair goes on under its lower number. */
  private readonly parents: Int32Array;
  private readonly alive: number[];
  /** The dot products of the sums, and the costs of merging, each for all pairs. */
  private readonly products: Float64Array[];
  private readonly costs: Float64Array[];

  /** The first `kept` pieces are never joined with each other. */
  constructor(
    private readonly pieces: DenseMatrix,
    private readonly kept: number,
  ) {
    this.alive = Array.from({ length: pieces.rows }, (_, piece) => piece);
    this.parents = Int32Array.from(this.alive);
    this.products = this.alive.map(() => new Float64Array(pieces.rows));
    this.costs = this.alive.map(() => new Float64Array(pieces.rows));
    for (const a of this.alive) {
      for (let b = a; b >= 0; b--) {
        this.products[a][b] = this.products[b][a] = dot(rowOf(pieces, a), rowOf(pieces, b));
        this.price(a, b);
      }
    }
  }

  /** The sum, over all members, of the cosine with their cluster's direction. */
  get cohesion(): number {
    return this.alive.reduce((total, cluster) => total + Math.sqrt(this.products[cluster][cluster]), 0);
  }

  /** The sums of the clusters that are left. */
  sums(): DenseMatrix {
    const sums = denseMatrix(this.alive.length, this.pieces.columns);
    this.parents.forEach((parent, piece) => {
      const total = rowOf(sums, this.alive.indexOf(parent));
      rowOf(this.pieces, piece).forEach((value, k) => (total[k] += value));
    });
    return sums;
  }

  async mergeDownTo(count: number, pace: () => Promise<void>): Promise<this> {
    while (this.alive.length > count) {
      this.mergeCheapest();
      await pace();
    }
    return this;
  }

  private mergeCheapest(): void {
    const { alive, products, parents } = this;
    const { a, b } = this.cheapest();
    products[a][a] = Math.max(0, products[a][a] + 2 * products[a][b] + products[b][b]);
    alive.splice(alive.indexOf(b), 1);
    for (const other of alive) {
      if (other !== a) products[other][a] = products[a][other] += products[b][other];
      this.price(a, other);
    }
    parents.forEach((parent, cluster) => parent === b && (parents[cluster] = a));
  }

  private cheapest(): { a: number; b: number } {
    const { alive, costs, kept } = this;
    let best = { a: alive[0], b: alive.at(-1)!, cost: Infinity };
    for (let i = 0; i < alive.length; i++) {
      const row = costs[alive[i]];
      for (let j = Math.max(i + 1, kept); j < alive.length; j++)
        if (row[alive[j]] < best.cost) best = { a: alive[i], b: alive[j], cost: row[alive[j]] };
    }
    return best;
  }

  private price(a: number, b: number): void {
    const { products, costs } = this;
    const lengthA = Math.sqrt(products[a][a]);
    const lengthB = Math.sqrt(products[b][b]);
    const joined = Math.sqrt(Math.max(0, products[a][a] + 2 * products[a][b] + products[b][b]));
    const size = (lengthA * lengthB) / (lengthA + lengthB);
    costs[a][b] = costs[b][a] = size > 0 ? (lengthA + lengthB - joined) / size ** SIZE_DISCOUNT : 0;
  }
}
