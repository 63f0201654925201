import fc from 'fast-check';
import { denseMatrix, dot, rowOf, sliceRows } from '#dist/math/matrix';
import { seededRandom } from '#dist/math/random';
import { SparseBuilder, sparseMatrix } from '#dist/math/sparse-builder';
import { sparseVector } from '#dist/vectors/rows';
import { VectorIndex } from '#dist/vectors/vector-index';

const asStored = (matrix, from, to) => ({ vectors: sliceRows(matrix, from, to) });
const scored = (found) => found.map(({ key, score }) => [key, score + 0]);

/** The best of some vectors, by key, by a plain scan. */
function scanned(vectors, query, count, accept = () => true) {
  return Array.from(vectors, ([key, vector]) => [key, dot(vector, query)])
    .filter(([key, score]) => score > 0 && accept(key))
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .slice(0, count);
}

test('after any changes, the nearest are those of a plain scan, ties and refusals included', async () => {
  const vector = fc.array(fc.constantFrom(0, 0, 0, 1, 2, -1), { minLength: 5, maxLength: 5 });
  const change = fc.record({
    deleted: fc.array(fc.nat(99), { maxLength: 30, size: 'max' }),
    added: fc.array(fc.tuple(fc.nat(99), vector), { maxLength: 70, size: 'max' }),
  });
  const changes = fc.array(change, { maxLength: 6 });
  const property = fc.asyncProperty(changes, vector, fc.nat(40), async (changes, query, count) => {
    const index = new VectorIndex({ terms: asStored });
    const vectors = new Map();
    for (const { deleted, added } of changes) {
      const terms = sparseMatrix(
        added.map(([, vector]) => vector),
        5,
      );
      await index.apply(deleted, { keys: added.map(([key]) => key), fields: { terms } });
      for (const key of deleted) vectors.delete(key);
      for (const [key, vector] of added) vectors.set(key, vector);
    }
    expect(index.size).toBe(vectors.size);
    for (const accept of [undefined, (key) => key % 3 === 0]) {
      const found = index.nearest('terms', sparseVector(Float32Array.from(query)), count, {
        floor: 0,
        accept,
      });
      expect(scored(found)).toEqual(scanned(vectors, query, count, accept));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a document that is deleted while segments are joined stays deleted', async () => {
  const rows = (key) => ({ keys: [key], fields: { terms: sparseMatrix([[1]]) } });
  const layout = (matrix, from, to) => {
    if (matrix.rows === 2) index.delete(['old']);
    return asStored(matrix, from, to);
  };
  const index = new VectorIndex({ terms: layout });
  await index.apply([], rows('old'));
  await index.apply([], rows('new'));
  expect(index.segments).toHaveLength(1);
  expect(scored(index.nearest('terms', { indices: [0], values: [1] }, 5))).toEqual([['new', 1]]);
});

test('dense unit vectors score their cosines', async () => {
  const random = seededRandom(1);
  const matrix = denseMatrix(50, 19);
  for (let row = 0; row < matrix.rows; row++) {
    const vector = Array.from({ length: matrix.columns }, () => random() - 0.5);
    rowOf(matrix, row).set(vector.map((value) => value / Math.hypot(...vector)));
  }
  const layout = ({ columns, values }, from, to) => ({
    vectors: { rows: to - from, columns, values: values.subarray(from * columns, to * columns) },
  });
  const index = new VectorIndex({ encoded: layout });
  await index.apply([], { keys: [...Array(50).keys()], fields: { encoded: matrix } });
  const found = index.nearest('encoded', sparseVector(rowOf(matrix, 7)), 99);
  expect([found.length, found[0].key]).toEqual([50, 7]);
  for (const { key, score } of found) expect(score).toBeCloseTo(dot(rowOf(matrix, key), rowOf(matrix, 7)), 3);
});

test('shards merge to the same answer on any number of threads', async () => {
  const random = seededRandom(1);
  const builder = new SparseBuilder();
  for (let row = 0; row < 140_000; row++) {
    for (let i = 0; i < 3; i++) builder.add(Math.floor(random() * 20), Math.ceil(random() * 64));
    builder.endRow();
  }
  const terms = builder.build(20);
  const keys = [...Array(terms.rows).keys()];
  const expected = scanned(
    keys.map((key) => [key, rowOf(terms, key)]),
    rowOf(terms, 7),
    50,
  );
  for (const threads of [1, 2]) {
    const index = new VectorIndex({ terms: asStored }, threads);
    await index.apply([], { keys, fields: { terms } });
    expect(scored(index.nearest('terms', sliceRows(terms, 7, 8), 50))).toEqual(expected);
    index.close();
  }
});

test('columns that the index does not have count for nothing', async () => {
  const index = new VectorIndex({ terms: asStored });
  await index.apply([], { keys: [0], fields: { terms: sparseMatrix([[1, 2]]) } });
  expect(scored(index.nearest('terms', { indices: [-1, 1, 2], values: [5, 3, 5] }, 1))).toEqual([[0, 6]]);
});
