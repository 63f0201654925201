/** Search by meaning among more vectors than there is time to encode. They are made from real ones. */
import { toUnitRows } from '#dist/math/k-means';
import { denseMatrix, dot, rowOf } from '#dist/math/matrix';
import { permutation, seededRandom } from '#dist/math/random';
import { topIndices } from '#dist/math/ranking';
import { range } from '#dist/math/row-blocks';
import { centreOf } from '#dist/plugins/clustering/meanings';
import { meaningLayout, refineMeanings, toBytes } from '#dist/vectors/meanings';
import { VectorIndex } from '#dist/vectors/vector-index';
import { quantile, residentMegabytes } from './measure.js';

const QUERIES = 300;
/** Recall is taken for this many of them, against exact cosines in single precision. */
const JUDGED = 40;
const BLOCK = 10_000;

/** Each is one of the `real` vectors, moved by two others to a cosine of about 0.8 with it. */
function mixtures(real, count, random) {
  const { columns, values } = real;
  const block = denseMatrix(count, columns);
  const pick = () => columns * (QUERIES + Math.floor(random() * (real.rows - QUERIES)));
  for (let start = 0; start < block.values.length; start += columns) {
    const own = pick();
    const plus = pick();
    const minus = pick();
    for (let k = 0; k < columns; k++)
      block.values[start + k] = values[own + k] + 0.5 * (values[plus + k] - values[minus + k]);
  }
  return toUnitRows(block);
}

/** The queries are real vectors that no stored one is made from. */
export async function measureMillion(vectors, rows, threads) {
  const random = seededRandom(1);
  const { columns } = vectors;
  const real = denseMatrix(vectors.rows, columns);
  permutation(vectors.rows, random).forEach((row, place) => rowOf(real, place).set(rowOf(vectors, row)));
  const exact = Array.from({ length: JUDGED }, () => new Float32Array(rows));
  const meanings = { rows, columns, values: new Int8Array(rows * columns) };
  for (let from = 0; from < rows; from += BLOCK) {
    const block = mixtures(real, Math.min(BLOCK, rows - from), random);
    meanings.values.set(toBytes(block).values, from * columns);
    for (let row = 0; row < block.rows; row++) {
      const vector = rowOf(block, row);
      exact.forEach((cosines, query) => (cosines[from + row] = dot(vector, rowOf(real, query))));
    }
  }
  const index = new VectorIndex({ meanings: meaningLayout(centreOf(real)) }, threads);
  await index.apply([], { keys: range(rows), fields: { meanings } });

  const times = [];
  let hits = 0;
  for (let query = 0; query < QUERIES; query++) {
    const started = performance.now();
    for (const { tables } of index.segments) tables.meanings.scoreSigns(rowOf(real, query));
    refineMeanings(index, rowOf(real, query));
    const found = index.best('meanings', 10).map(({ key }) => key);
    times.push(performance.now() - started);
    if (query < JUDGED) hits += topIndices(exact[query], 10).filter((row) => found.includes(row)).length;
  }
  index.close();
  return {
    vectors: rows,
    'median ms': quantile(times, 0.5),
    'p99 ms': quantile(times, 0.99),
    'recall at 10': hits / (10 * JUDGED),
    'index MB': index.bytes / 2 ** 20,
    'process MB, with the exact cosines': residentMegabytes(process.pid),
  };
}
