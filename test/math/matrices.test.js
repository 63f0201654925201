import fc from 'fast-check';
import { Matrix } from 'ml-matrix';
import { multiply, rowOf, sparseMatrix, transpose } from 'latentql';
import { CoarseTable } from '#dist/math/coarse-table';
import { topIndices } from '#dist/math/ranking';
import { VectorTable } from '#dist/math/vector-table';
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

test('products, scans and transposes agree with ml-matrix', () => {
  const property = fc.asyncProperty(pairs, async ([left, right]) => {
    const product = new Matrix(left).mmul(new Matrix(right));
    expect(toRows(await multiply(sparseMatrix(left), dense(right)))).toEqual(product.to2DArray());
    for (const matrix of [dense(left), sparseMatrix(left)]) {
      expect([...new VectorTable(matrix).dot(right.map((row) => row[0]))]).toEqual(product.getColumn(0));
    }
    expect([...rowOf(transpose(sparseMatrix(left)), 0)]).toEqual(left.map((row) => row[0]));
  });
  return fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a coarse table bounds each product from above, and closely', () => {
  const unit = (row) => row.map((value) => value / Math.hypot(...row));
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: 70 }).chain((columns) => rowsOf(9, columns)),
    async ([query, ...rows]) => {
      fc.pre(query.some(Boolean));
      const lengths = Float32Array.from(rows, (row) => Math.hypot(...row));
      const table = await CoarseTable.of(dense(rows), new Float64Array(query.length).fill(1), lengths);
      const exact = new Matrix(rows.map(unit)).mmul(Matrix.columnVector(unit(query))).to1DArray();
      table.upperBounds(Float64Array.from(unit(query))).forEach((bound, row) => {
        if (lengths[row] === 0) return expect(bound).toBeNaN();
        expect(bound).toBeGreaterThanOrEqual(exact[row]);
        expect(bound).toBeLessThan(exact[row] + 0.03);
      });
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
