import fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { multiply, rowOf, sparseMatrix, transpose } from 'latentql';
import { Multiplier, multiplyInBatches } from '#dist/math/products';
import { topIndices } from '#dist/math/ranking';
import { denseError, openWorkspace, Table } from '#dist/vectors/table';
import { toRows } from '../support/plugins.js';

const entry = fc.oneof(fc.constant(0), fc.integer({ min: -9, max: 9 }));
const rowsOf = (rows, columns) =>
  fc.array(fc.array(entry, { minLength: columns, maxLength: columns }), { minLength: rows, maxLength: rows });
const size = fc.integer({ min: 1, max: 11 });
const pairs = fc.tuple(size, size, size).chain(([a, b, c]) => fc.tuple(rowsOf(a, b), rowsOf(b, c)));
const dense = (rows) => ({
  rows: rows.length,
  columns: rows[0].length,
  values: Float32Array.from(rows.flat()),
});

test('products and transposes agree with ml-matrix', () => {
  const property = fc.asyncProperty(pairs, async ([left, right]) => {
    const product = new Matrix(left).mmul(new Matrix(right));
    expect(toRows(await multiply(sparseMatrix(left), dense(right)))).toEqual(product.to2DArray());
    const batches = [];
    const gather = (part, from) => batches.splice(from, 0, ...toRows(part));
    await multiplyInBatches(sparseMatrix(left), dense(right), { batch: 3, threads: 1 }, gather);
    expect(batches).toEqual(product.to2DArray());
    expect([...new Multiplier(dense(left)).times(right.map((row) => row[0]))]).toEqual(product.getColumn(0));
    expect([...rowOf(transpose(sparseMatrix(left)), 0)]).toEqual(left.map((row) => row[0]));
  });
  return fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a scan of dense vectors errs by no more than it says', () => {
  const unit = (row) => row.map((value) => value / (Math.hypot(...row) || 1));
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 70 }).chain((columns) => rowsOf(9, columns)),
    async ([query, ...rows]) => {
      fc.pre(query.some(Boolean));
      const vectors = dense(rows.map(unit));
      const table = await Table.open(openWorkspace(rows.length, 1), vectors, () => ({ vectors }));
      table.scoreProducts({ indices: [...query.keys()], values: query });
      const exact = new Matrix(rows.map(unit)).mmul(Matrix.columnVector(query)).to1DArray();
      exact.forEach((product, row) =>
        expect(Math.abs(table.scores[row] - product)).toBeLessThanOrEqual(denseError(query)),
      );
      expect(denseError(unit(query))).toBeLessThan(0.001);
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 50 });
});

test('the top indices are the start of a stable sort', () => {
  const scores = fc.array(fc.oneof(fc.integer({ min: -5, max: 5 }), fc.constant(NaN)), {
    maxLength: 200,
    size: 'max',
  });
  const property = fc.property(scores, fc.nat(30), (values, count) => {
    const sorted = [...values.keys()]
      .filter((i) => !Number.isNaN(values[i]))
      .sort((a, b) => values[b] - values[a]);
    expect(topIndices(values, count)).toEqual(sorted.slice(0, count));
  });
  fc.assert(property, { seed: 1 });
});
