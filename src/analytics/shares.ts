/**
 * Analytics speak of shares that sum to 1: of a topic in the model, a term in a topic, a topic in a document. In a
 * probabilistic model they are its probabilities, and other amounts are scaled to be like them. In a signed one they are shares of squared length, which is what
 * a decomposition divides among its topics.
 */
import { sum, type DenseMatrix, type Matrix } from '../math/matrix.js';
import { columnSquares, inRowBlocks } from '../math/row-blocks.js';
import type { TopicModel } from '../model/topic-model.js';

export class Shares {
  private constructor(
    readonly signed: boolean,
    /** The share of each topic in the model. */
    readonly topics: Float64Array,
    /** What turns a term's weight in each topic, squared if signed, into its share. */
    readonly termScales: Float64Array,
    /** The same for a document's weights, up to a factor for each document. */
    private readonly mixtureScales: Float64Array,
  ) {}

  static async of({ factors, probabilistic, signed }: TopicModel): Promise<Shares> {
    const { documents, strengths, terms } = factors;
    const ones = new Float64Array(strengths.length).fill(1);
    if (probabilistic) return new Shares(false, normalized(Float64Array.from(strengths)), ones, ones);
    const termTotals = await columnTotals(terms, signed);
    const documentTotals = await columnTotals(documents, signed);
    const scales = termTotals.map((total, k) => total * strengths[k] ** (signed ? 2 : 1));
    const topics = normalized(scales.map((scale, k) => scale * documentTotals[k]));
    return new Shares(signed, topics, termTotals.map(inverse), scales);
  }

  /** A term's share of a topic in which it has `weight`. */
  ofTerm(weight: number, topic: number): number {
    return (this.signed ? weight * weight : weight) * this.termScales[topic];
  }

  /** For each term, the sum of its shares of the topics, each multiplied by that topic's entry of `weights`. */
  async termTotals(terms: DenseMatrix, weights: Float64Array): Promise<Float64Array> {
    const totals = new Float64Array(terms.rows);
    const scales = weights.map((weight, k) => weight * this.termScales[k]);
    await inRowBlocks(terms, (from, to) => {
      for (let term = from; term < to; term++)
        totals[term] = weightedSum(terms.values, term * terms.columns, scales, this.signed);
    });
    return totals;
  }

  /** Writes a document's share of each topic to `out`. Returns false if it has no topics. */
  ofDocument(mixture: Float32Array, out: Float32Array): boolean {
    const { signed, mixtureScales } = this;
    const total = weightedSum(mixture, 0, mixtureScales, signed);
    const scale = inverse(total);
    for (let k = 0; k < out.length; k++)
      out[k] = (signed ? mixture[k] * mixture[k] : mixture[k]) * mixtureScales[k] * scale;
    return total > 0;
  }
}

async function columnTotals(matrix: Matrix, squared: boolean): Promise<Float64Array> {
  // Amounts are not negative, so their sum is that of the squares of their roots.
  return columnSquares(squared ? matrix : { ...matrix, values: matrix.values.map(Math.sqrt) });
}

function weightedSum(values: Float32Array, start: number, weights: Float64Array, squared: boolean): number {
  let total = 0;
  for (let k = 0; k < weights.length; k++) {
    const value = values[start + k];
    total += (squared ? value * value : value) * weights[k];
  }
  return total;
}

export function indexOfLargest(values: Float32Array): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

export const inverse = (value: number): number => (value > 0 ? 1 / value : 0);

function normalized(values: Float64Array): Float64Array {
  const scale = inverse(sum(values));
  return values.map((value) => value * scale);
}
