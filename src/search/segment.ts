import { sum, type SparseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { Kernel, type Workspace } from '../math/workspace.js';
import {
  bestRows,
  BLOCK,
  eachPaced,
  invertInto,
  shardBounds,
  threadsForRows,
  wholeBlocks,
} from '../vectors/shards.js';
import type { Blend, ScoreSums } from './blend.js';
import type { Saturation } from './bm25.js';
import { compareKeys, type ReadDocuments } from './documents.js';
import { openPointTable, type PointTable } from './point-table.js';
import type { PointReader } from './points.js';

type Step = 'countLive' | 'scoreKeywords' | 'scoreSparse' | 'scoreDense' | 'blend';
const kernel = new Kernel<Step>(new URL('./segment.wasm', import.meta.url));

/** The fields of `ScoreSums`, in the order that the kernel writes them. */
const SUMS = ['b', 'bb', 'known', 'knownB', 't', 'tt', 'bt'] as const;

/** What all the segments of an index share. */
export interface SegmentContext {
  readonly reader: PointReader;
  readonly centre: Float32Array;
  readonly threads: number;
}

/** Documents in key order, laid out for scoring. Rows can be deleted but not added. Each query overwrites the scores. */
export class Segment<Key> {
  /** The rows that are not deleted, and their tokens. */
  size = 0;
  tokens = 0;
  readonly keywords: Float32Array;
  readonly ranks: Float32Array;
  private readonly lengths: Float32Array;
  private readonly columnOf = new Map<string, number>();
  private readonly space: Workspace<Step>;
  private readonly shards: number;
  /** Each point's dot product with the centre. */
  private readonly typicality: Float32Array;
  private readonly maxima: Float32Array;
  private readonly sums: Float64Array;
  private readonly columns: Int32Array;
  private readonly weights: Float32Array;
  private postings!: SparseMatrix;
  private postingsArgument!: Int32Array;
  /** Scores every row by its topics. */
  scoreTopics!: PointTable;

  private constructor(
    readonly documents: ReadDocuments<Key>,
    threads: number,
  ) {
    const { rows } = documents.counts;
    const space = (this.space = kernel.open(threadsForRows(rows, threads)));
    const perRow = () => space.floats(wholeBlocks(rows));
    const bounds = space.copy(shardBounds(rows));
    const longestQuery = Math.max(documents.terms.length, documents.mixtures.columns);
    this.shards = bounds.length - 1;
    space.bind({
      bounds,
      lengths: (this.lengths = perRow().fill(Infinity)),
      typicality: (this.typicality = perRow().fill(NaN)),
      columns: (this.columns = space.ints(longestQuery)),
      weights: (this.weights = space.floats(longestQuery)),
      keywords: (this.keywords = perRow()),
      ranks: (this.ranks = perRow()),
      shardSums: (this.sums = space.doubles(SUMS.length * this.shards)),
      maxima: (this.maxima = space.floats(wholeBlocks(rows) / BLOCK)),
    });
  }

  /** The event loop goes on while it is built. */
  static async open<Key>(documents: ReadDocuments<Key>, context: SegmentContext): Promise<Segment<Key>> {
    const segment = new Segment(documents, context.threads);
    try {
      await segment.fill(context);
      return segment;
    } catch (error) {
      segment.close();
      throw error;
    }
  }

  private async fill({ reader, centre }: SegmentContext): Promise<void> {
    const { space, shards, columns, weights } = this;
    const { keys, terms, counts, mixtures } = this.documents;
    await eachPaced(terms.length, (column) => this.columnOf.set(terms[column], column));
    this.postings = await invertInto(space, counts);
    this.postingsArgument = space.sparse(this.postings);
    this.scoreTopics = await openPointTable({ space, shards, columns, weights, reader }, mixtures, (row) => {
      // Of rows with one key, the last counts.
      if (keys[row] === keys[row + 1]) return;
      this.size++;
      this.tokens += this.lengths[row] = sum(counts.values, counts.offsets[row], counts.offsets[row + 1]);
      if (reader.size > 0) this.typicality[row] = reader.dot(centre);
    });
  }

  get bytes(): number {
    const { counts, mixtures } = this.documents;
    return (
      this.space.bytes + 2 * (counts.values.byteLength + mixtures.values.byteLength) + 80 * this.columnOf.size
    );
  }

  get deleted(): number {
    return this.documents.counts.rows - this.size;
  }

  /** The rows that are not deleted. */
  liveRows(): number[] {
    const rows: number[] = [];
    for (let row = 0; row < this.lengths.length; row++) if (this.isLive(row)) rows.push(row);
    return rows;
  }

  private isLive(row: number): boolean {
    return this.lengths[row] < Infinity;
  }

  private rowOf(key: Key): number | undefined {
    const { keys } = this.documents;
    let [low, high] = [0, keys.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compareKeys(keys[middle], key) <= 0) low = middle + 1;
      else high = middle;
    }
    return keys[low - 1] === key && this.isLive(low - 1) ? low - 1 : undefined;
  }

  delete(key: Key): void {
    const row = this.rowOf(key);
    if (row === undefined) return;
    this.size--;
    this.tokens -= this.lengths[row];
    this.lengths[row] = Infinity;
    this.typicality[row] = NaN;
  }

  /** The rows that have all of `terms`, which are distinct, and are not deleted. */
  async liveRowsWith(terms: readonly string[]): Promise<number[]> {
    const found = new Int32Array(this.lengths.length);
    const live: number[] = [];
    for (const rows of terms.map((term) => this.rowsWith(term))) {
      await eachPaced(rows.length, (i) => {
        if (++found[rows[i]] === terms.length && this.isLive(rows[i])) live.push(rows[i]);
      });
    }
    return live;
  }

  /** The rows that have a term, in order, deleted ones too. */
  private rowsWith(term: string): Int32Array {
    const { offsets, indices } = this.postings;
    const column = this.columnOf.get(term);
    return column === undefined ? new Int32Array() : indices.subarray(offsets[column], offsets[column + 1]);
  }

  /** How many of the documents have a term. */
  spread(term: string): number {
    const { length } = this.rowsWith(term);
    if (length === 0 || this.deleted === 0) return length;
    this.columns[0] = this.columnOf.get(term)!;
    this.space.run('countLive', 1, this.postingsArgument, this.weights);
    return this.weights[0];
  }

  /** Scores every row by BM25. */
  scoreKeywords(terms: readonly { term: string; weight: number }[], { base, slope }: Saturation): void {
    let size = 0;
    for (const { term, weight } of terms) {
      if (!this.columnOf.has(term)) continue;
      this.columns[size] = this.columnOf.get(term)!;
      this.weights[size++] = weight;
    }
    this.space.run('scoreKeywords', this.shards, this.postingsArgument, size, base, slope);
  }

  /** Adds the sums of the two scores, as `scoreTopics` left them, to `total`. */
  addSums(total: ScoreSums): void {
    this.sums.forEach((value, i) => (total[SUMS[i % SUMS.length]] += value));
  }

  blend({ linear, cubic, topical, mean }: Blend): void {
    this.space.run('blend', this.shards, linear, cubic, topical, mean);
  }

  /** The best rows by whichever of `keywords` and `ranks` was scored last; if `among` is given, of those keys. */
  best(by: 'keywords' | 'ranks', count: number, among?: readonly Key[]): number[] {
    const [scores, floor] = [this[by], by === 'keywords' ? 0 : -Infinity];
    if (!among) return bestRows(scores, this.maxima, count, floor);
    const allowed = new Float32Array(scores.length).fill(NaN);
    for (const key of among) {
      const row = this.rowOf(key);
      if (row !== undefined && scores[row] > floor) allowed[row] = scores[row];
    }
    return topIndices(allowed, count);
  }

  close(): void {
    this.space.close();
  }
}
