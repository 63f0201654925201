import {
  bisect,
  columnSums,
  padded,
  rowSums,
  sum,
  transpose,
  type Guidance,
  type Random,
  type SparseMatrix,
} from '../../plugin.js';
import { CountTable } from './count-table.js';
import type { Space } from './kernel.js';
import { blockCount, blocksInRuns, blocksInTurns, placeTokens } from './tiling.js';

/** From this many topics on, walking short lists beats weighing every topic. */
const SPARSE_FROM = 140;
const BATCH = 16;

export interface Priors {
  readonly alpha: Float64Array;
  readonly beta: number;
}

export interface SamplerSettings extends Guidance {
  readonly topics: number;
  readonly random: Random;
  /** Both are chosen from the data unless given. */
  readonly sparse?: boolean;
  readonly blocks?: number;
}

/** The state of a collapsed Gibbs chain: a topic for every token, and the counts that follow from them. */
export class Sampler {
  readonly documents: CountTable;
  readonly terms: CountTable;
  /** n_k */
  readonly totals: Int32Array;
  readonly topics: number;
  private readonly blocks: number;
  private readonly random: Random;
  private readonly alpha: Float32Array;
  private readonly changes: Int32Array;

  constructor(
    private readonly space: Space,
    matrix: SparseMatrix,
    settings: SamplerSettings,
  ) {
    const {
      topics,
      random,
      anchors,
      sparse = topics >= SPARSE_FROM,
      blocks = blockCount(sum(matrix.values)),
    } = settings;
    this.topics = topics;
    this.random = random;
    this.blocks = blocks;
    const lengths = rowSums(matrix);
    const frequencies = columnSums(matrix);
    const documentBlocks = blocksInRuns(lengths, blocks);
    const termBlocks = blocksInTurns(frequencies, blocks);
    const documents = (this.documents = new CountTable(space, lengths, documentBlocks, topics, sparse));
    const terms = (this.terms = new CountTable(space, frequencies, termBlocks, topics, sparse));

    const width = padded(topics);
    const changesStride = width + 32;
    const scratchStride = (BATCH + 1) * width + 32;
    const batch = blocks > 1 ? BATCH : 1;
    this.totals = space.ints(width);
    this.alpha = space.floats(width);
    this.changes = space.ints(blocks * changesStride);
    space.bind({ topics, width, blocks, batch, sparse: Number(sparse) });
    space.bind({ documents: documents.record, terms: terms.record, totals: this.totals, alpha: this.alpha });
    space.bind({ changes: this.changes, changesStride, topicAtPlace: space.copy(topicsByLane(topics)) });
    space.bind({ scratch: space.floats(space.threads * scratchStride), scratchStride });

    const firstTopic = topicChooser(settings);
    const tiles = blocks * blocks;
    const tileOf = (document: number, term: number) => documentBlocks[document] * blocks + termBlocks[term];
    /** Counts the tokens of `part`, and makes them the ones that sweeps resample. */
    const enter = (part: SparseMatrix) => {
      const tokens = space.ints(3 * sum(part.values));
      const place = (index: number, document: number, term: number) => {
        tokens[3 * index] = documents.starts[document];
        tokens[3 * index + 1] = terms.starts[term];
        tokens[3 * index + 2] = firstTopic(document, term);
      };
      const tileStarts = sparse
        ? placeTokens(transpose(part), { tiles, streams: 1, tileOf: (w, d) => tileOf(d, w) }, (i, w, d) =>
            place(i, d, w),
          )
        : placeTokens(part, { tiles, streams: batch, tileOf }, place);
      space.bind({ tokens, tileStarts: space.copy(tileStarts) });
      this.visitTiles('countTile');
    };
    // Seed words come first, so they count for their topics and are never moved.
    for (const part of anchors ? anchoredAndFree(matrix, anchors) : [matrix]) enter(part);
  }

  /**
   * Resamples every token once, smoothing the counts by `widened` priors if there are any. Topic totals keep their
   * true prior: a wider one would let the large topics swallow the small, and leave those incoherent.
   */
  sweep(priors: Priors, widened = priors): void {
    this.alpha.set(widened.alpha);
    this.space.bind({ beta: widened.beta, betaSum: priors.beta * this.terms.starts.length });
    this.visitTiles('sampleTile', this.random() * 2 ** 32);
  }

  private visitTiles(step: 'countTile' | 'sampleTile', ...args: number[]): void {
    const { blocks, changes, totals } = this;
    for (let round = 0; round < blocks; round++) {
      this.space.run(step, blocks, round, ...args);
      for (let row = 0; row < changes.length; row += changes.length / blocks) {
        for (let k = 0; k < this.topics; k++) totals[k] += changes[row + k];
      }
      changes.fill(0);
    }
  }
}

/** The dense sampler's `topicAtPlace`. Rounding can land a draw on padding or past the end: the last topic. */
function topicsByLane(topics: number): Int32Array {
  const perLane = padded(topics) / 4;
  return Int32Array.from({ length: 4 * perLane + 1 }, (_, place) =>
    Math.min(topics - 1, 4 * (place % perLane) + Math.floor(place / perLane)),
  );
}

function anchoredAndFree(matrix: SparseMatrix, anchors: Int32Array): SparseMatrix[] {
  return [true, false].map((anchored) => ({
    ...matrix,
    values: matrix.values.map((count, i) => (anchors[matrix.indices[i]] >= 0 === anchored ? count : 0)),
  }));
}

/** A token's first topic: its anchor's, or its document's, or else one drawn in proportion to its term's `start`. */
function topicChooser({ topics, random, start, documentTopics, anchors }: SamplerSettings) {
  const running = documentTopics ? undefined : start?.values.slice();
  running?.forEach((_, i) => i % topics > 0 && (running[i] += running[i - 1]));
  return (document: number, term: number): number => {
    if (anchors && anchors[term] >= 0) return anchors[term];
    if (documentTopics && documentTopics[document] >= 0) return documentTopics[document];
    const first = term * topics;
    const last = first + topics - 1;
    if (!running?.[last]) return (random() * topics) | 0;
    const point = random() * running[last];
    return bisect(first, last, (place) => running[place] <= point) - first;
  };
}
