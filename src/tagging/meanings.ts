/** What an encoder tells a tagger: which tags the documents of like meaning have, and what each tag means. */
import { dot, rowOf, type DenseMatrix } from '../math/matrix.js';
import { topIndices } from '../math/ranking.js';
import { range } from '../math/row-blocks.js';
import type { EncoderRecord } from '../model/encoding.js';
import { meaningsOf } from '../plugins/clustering/meanings.js';
import { addMeaning, meaningLayout, refineMeanings } from '../vectors/meanings.js';
import type { ByteRows } from '../vectors/rows.js';
import { VectorIndex } from '../vectors/vector-index.js';
import { MeaningSignal } from './signals.js';
import { vote } from './vote-shares.js';

/** The vectors of a fit, as plain data. */
export interface EncodedTags {
  readonly encoding: EncoderRecord;
  /** A row for each example. */
  readonly examples: ByteRows;
  /** A row for each tag: the vector of its name. */
  readonly names: DenseMatrix;
}

/** An encoder's cosines lie closer together than those of terms, so it takes a higher power for the nearest to lead. It was not tuned. */
const VOTE_POWER = 6;
/** The nearest few examples are wanted, and a miss among them costs little. */
const CHECKED = 300;

/** It follows the examples, whose rows are its keys. */
export class TagMeanings {
  readonly index: VectorIndex<number, { meanings: ByteRows }>;
  private readonly centre: Float32Array;
  private readonly names: DenseMatrix;
  /** For each tag, the sum of its examples' vectors less the centre. */
  private readonly sums: Float32Array[] = [];

  constructor(
    { encoding, names }: EncodedTags,
    private readonly tagsOf: (row: number) => readonly number[],
    threads: number,
  ) {
    this.centre = encoding.centre;
    this.names = meaningsOf(names);
    this.index = new VectorIndex({ meanings: meaningLayout(this.centre) }, threads);
  }

  /** Counts a row of `vectors` towards what the tags of an example mean, or with a `weight` of −1 takes it back. */
  count(example: number, vectors: ByteRows, row: number, weight = 1): void {
    const { centre } = this;
    const offset = centre.map((value) => -weight * value);
    if (!addMeaning(vectors, row, weight, offset)) return;
    for (const tag of this.tagsOf(example)) {
      const total = (this.sums[tag] ??= new Float32Array(centre.length));
      for (let k = 0; k < total.length; k++) total[k] += offset[k];
    }
  }

  /** The tags that a text's unit `vector` speaks for, and a function that gives any tag's signals. */
  consult(vector: Float32Array, neighbours: number, nominees: number) {
    const { index, centre, names, sums } = this;
    for (const { tables } of index.segments) tables.meanings.scoreSigns(vector);
    refineMeanings(index, vector, { checked: Math.max(CHECKED, neighbours) });
    // A similarity is 0 for the average example, whatever cosine the encoder gives to unrelated texts.
    const average = Math.min(dot(vector, centre), 0.99);
    const voters = index
      .best('meanings', neighbours, { floor: average })
      .map(({ key, score }) => ({ tags: this.tagsOf(key), similarity: (score - average) / (1 - average) }));
    const votes = vote(voters, VOTE_POWER);
    const meaning = meaningsOf({ rows: 1, columns: vector.length, values: vector }, centre).values;
    const byName = Float32Array.from(range(names.rows), (tag) => dot(meaning, rowOf(names, tag)));

    const describe = (tag: number, signals: number[]) => {
      const total = sums[tag];
      const centroid = total ? dot(meaning, total) / (Math.sqrt(dot(total, total)) || 1) : 0;
      signals[MeaningSignal.voteRoot] = Math.sqrt(votes.get(tag) ?? 0);
      signals[MeaningSignal.nearestWithTag] = voters.find(({ tags }) => tags.includes(tag))?.similarity ?? 0;
      signals[MeaningSignal.centroid] = 2 * centroid;
      // The name of a tag that came after the fit has no vector, and the tag's documents stand in.
      signals[MeaningSignal.name] = 2 * (byName[tag] ?? centroid);
    };
    return { nominees: [...votes.keys(), ...topIndices(byName, nominees)], describe };
  }
}
