import fc from 'fast-check';
import { dot, rowOf, sliceRows, transpose } from '#dist/math/matrix';
import { seededRandom } from '#dist/math/random';
import { SparseBuilder, sparseMatrix } from '#dist/math/sparse-builder';
import { InvertedIndex } from '#dist/vectors/inverted-index';

function scanned(matrix, query, count, accept = () => true) {
  return Array.from({ length: matrix.rows }, (_, row) => ({ row, score: dot(rowOf(matrix, row), query) }))
    .filter(({ row, score }) => score > 0 && accept(row))
    .sort((a, b) => b.score - a.score || a.row - b.row)
    .slice(0, count);
}

test('the top rows are those of a full scan, ties and refusals included', async () => {
  const vector = fc.array(fc.constantFrom(0, 0, 0, 1, 2, -1), { minLength: 5, maxLength: 5 });
  const rows = fc.array(vector, { maxLength: 300, size: 'max' });
  const property = fc.asyncProperty(rows, vector, fc.nat(40), fc.nat(9), async (rows, query, count, step) => {
    const matrix = sparseMatrix(rows, 5);
    const index = await InvertedIndex.open(transpose(matrix));
    const accept = (row) => row % (step + 1) === 0;
    expect(index.top(sparseMatrix([query]), count, accept)).toEqual(scanned(matrix, query, count, accept));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('shards merge to the same answer on any number of threads', async () => {
  const [random, builder] = [seededRandom(1), new SparseBuilder()];
  for (let row = 0; row < 140_000; row++) {
    for (let i = 0; i < 3; i++) builder.add(Math.floor(random() * 20), Math.ceil(random() * 64));
    builder.endRow();
  }
  const matrix = builder.build(20);
  const expected = scanned(matrix, rowOf(matrix, 7), 50);
  for (const threads of [1, 2]) {
    const index = await InvertedIndex.open(transpose(matrix), threads);
    expect(index.top(sliceRows(matrix, 7, 8), 50)).toEqual(expected);
    index.close();
  }
});

test('columns that the index does not have count for nothing', async () => {
  const index = await InvertedIndex.open(transpose(sparseMatrix([[1, 2]])));
  expect([...index.scores({ indices: [-1, 1, 2], values: [5, 3, 5] })]).toEqual([6]);
});
