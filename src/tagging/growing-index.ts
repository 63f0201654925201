import type { SparseMatrix } from '../math/matrix.js';
import { InvertedIndex, type Neighbour, type SparseVector } from '../vectors/inverted-index.js';
import { rowVector, Tally } from './tally.js';

/** Roughly what an appended entry takes, in its row and in the postings. */
const BYTES_PER_ENTRY = 64;

/** An inverted index over a matrix, to which rows can be appended. They may use columns that it lacks. */
export class GrowingIndex {
  private readonly appended: SparseVector[] = [];
  private readonly postings = new Map<number, { places: number[]; values: number[] }>();
  private readonly products = new Tally();
  private entries = 0;

  private constructor(
    private readonly matrix: SparseMatrix,
    private readonly index: InvertedIndex,
  ) {}

  /** `postings` is the transpose of `matrix`. */
  static async open(matrix: SparseMatrix, postings: SparseMatrix, threads: number): Promise<GrowingIndex> {
    return new GrowingIndex(matrix, await InvertedIndex.open(postings, threads));
  }

  get bytes(): number {
    return this.index.bytes + BYTES_PER_ENTRY * this.entries;
  }

  append(vector: SparseVector): void {
    const place = this.appended.push(vector) - 1;
    this.entries += vector.indices.length;
    for (let i = 0; i < vector.indices.length; i++) {
      let list = this.postings.get(vector.indices[i]);
      if (!list) this.postings.set(vector.indices[i], (list = { places: [], values: [] }));
      list.places.push(place);
      list.values.push(vector.values[i]);
    }
  }

  row(row: number): SparseVector {
    return row < this.matrix.rows ? rowVector(this.matrix, row) : this.appended[row - this.matrix.rows];
  }

  /** The `count` accepted rows with the highest positive dot products, best first. */
  top(query: SparseVector, count: number, accept: (row: number) => boolean): Neighbour[] {
    const products = this.products.reset(this.appended.length);
    for (let i = 0; i < query.indices.length; i++) {
      const { places, values } = this.postings.get(query.indices[i]) ?? { places: [], values: [] };
      for (let j = 0; j < places.length; j++) products.add(places[j], query.values[i] * values[j]);
    }
    const { rows } = this.matrix;
    const recent = products
      .top(count, (place) => products.get(place) > 0 && accept(rows + place))
      .map((place) => ({ row: rows + place, score: products.get(place) }));
    return [...recent, ...this.index.top(query, count, accept)]
      .sort((a, b) => b.score - a.score)
      .slice(0, count);
  }

  close(): void {
    this.index.close();
  }
}
