// Collapsed Gibbs sampling for LDA. The samplers and their data are in ./assembly.
import { Doubles, Floats, Ints } from '../../math/assembly/arrays';
import { zero } from '../../math/assembly/simd';
import { sampleDense } from './assembly/dense';
import { digamma, logGamma } from './assembly/gamma';
import { increment, lengthOf } from './assembly/lists';
import { sampleSparse } from './assembly/sparse';
import { CountTable, documents, seedTile, terms, tokenAt, topics } from './assembly/state';

export { batch, topicAtPlace } from './assembly/dense';
export {
  alpha,
  beta,
  betaSum,
  documents,
  scratch,
  scratchStride,
  terms,
  thread,
  tokens,
  topics,
  totals,
  width,
} from './assembly/state';

export let sparse: bool;
/** Documents and terms are each cut into this many blocks. */
export let blocks: i32;
/** Where the tokens of each tile start. Tile (i, j) is number i·blocks + j. */
export let tileStarts = changetype<Ints>(0);
/** For each task of a round, what each topic gained. */
export let changes = changetype<Ints>(0);
export let changesStride: i32;

/** The tiles of one round share no document and no term. */
function tileOf(task: i32, round: i32): i32 {
  return task * blocks + ((task + round) % blocks);
}

function count(table: CountTable, row: i32, topic: i32): void {
  if (sparse) increment(table.topics.from(row), table.counts.from(row), topic);
  else table.counts.add(row + topic, 1);
}

/** Enters a tile's first assignments in the counts. */
export function countTile(task: i32, round: i32): void {
  const tile = tileOf(task, round);
  for (let index = tileStarts[tile]; index < tileStarts[tile + 1]; index++) {
    const token = tokenAt(index);
    count(documents, token.document, token.topic);
    count(terms, token.term, token.topic);
    changes.add(task * changesStride + token.topic, 1);
  }
}

export function sampleTile(task: i32, round: i32, sweepSeed: u32): void {
  const tile = tileOf(task, round);
  const random = seedTile(sweepSeed, tile);
  const gains = changes.from(task * changesStride);
  if (sparse) sampleSparse(tileStarts[tile], tileStarts[tile + 1], random, gains);
  else sampleDense(tileStarts[tile], tileStarts[tile + 1], random, gains);
}

/** Counts below this are looked up in a table. */
const TABULATED = 64;

/** ln Γ(n + prior) − ln Γ(prior), or its derivative in the prior. */
function rise(n: f64, prior: f64, derivative: bool): f64 {
  return derivative ? digamma(n + prior) - digamma(prior) : logGamma(n + prior) - logGamma(prior);
}

/** Tabulates `rise` for each topic's prior. */
export function tabulate(_: i32, priors: Doubles, derivative: bool, table: Doubles): void {
  for (let k = 0; k < topics; k++) {
    const row = table.from(k * TABULATED);
    for (let n = 1; n < TABULATED; n++) {
      const x = priors[k] + <f64>(n - 1);
      row[n] = row[n - 1] + (derivative ? 1 / x : Math.log(x));
    }
  }
}

/** A bit for each of the first 32 of `length` counts that is not zero. */
function nonZero(counts: Floats, length: i32): i32 {
  let bits = 0;
  for (let i = 0; i < min(length, 32); i += 4) bits |= i32x4.bitmask(f32x4.ne(counts.vector(i), zero())) << i;
  return length < 32 ? bits & ((1 << length) - 1) : bits;
}

/** For each topic, the sum of `rise` over its counts in the rows of one shard. */
export function sumRises(
  shard: i32,
  bounds: Ints,
  rows: CountTable,
  priors: Doubles,
  derivative: bool,
  table: Doubles,
  shares: Doubles,
): void {
  const sums = shares.from(shard * topics);
  const listing = sparse;
  sums.clear(topics);
  for (let row = bounds[shard]; row < bounds[shard + 1]; row++) {
    const listed = rows.topics.from(rows.starts[row]);
    const counts = rows.counts.from(rows.starts[row]);
    const length = listing ? lengthOf(listed) : topics;
    // Most counts of a dense row are zero, and add nothing.
    for (let from = 0; from < length; from += 32) {
      for (let left = nonZero(counts.from(from), length - from); left != 0; left &= left - 1) {
        const i = from + ctz(left);
        const k = listing ? <i32>listed[i] : i;
        const n = <i32>counts[i];
        sums.add(k, n < TABULATED ? table[k * TABULATED + n] : rise(n, priors[k], derivative));
      }
    }
  }
}

/** Σ weights[i]·rise(totals[i]), for row or column totals that share one prior. */
export function sumTotalRises(
  _: i32,
  totals: Ints,
  weights: Ints,
  length: i32,
  prior: f64,
  derivative: bool,
  out: Doubles,
): void {
  let sum: f64 = 0;
  for (let i = 0; i < length; i++) sum += <f64>weights[i] * rise(totals[i], prior, derivative);
  out[0] = sum;
}
