import fc from 'fast-check';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { fit, seededRandom } from 'latentql';
import { nineTitles, pretokenized } from '../support/corpora.js';
import { expectClose, fitRows, grid, toRows } from '../support/plugins.js';

const lsa = (texts, topics) => fit(texts, { algorithm: { lsa: { topics } }, pipeline: pretokenized });

describe('the nine titles', () => {
  test('have the published singular values', async () => {
    const { factors } = await lsa(nineTitles, 9);
    expectClose(
      factors.strengths,
      [3.3409, 2.5417, 2.3539, 1.6445, 1.5048, 1.3064, 0.8459, 0.5601, 0.3637],
      1e-4,
    );
  });

  test.each([
    [9, -0.378, -0.2857],
    [2, 0.9385, -0.8309],
  ])('correlate human with user and minors as published, at rank %i', async (rank, user, minors) => {
    const similar = await (await lsa(nineTitles, rank)).similarTerms('human', 11, 'CORRELATION');
    const scores = Object.fromEntries(similar.map(({ term, score }) => [term, score]));
    expectClose([scores.user, scores.minors], [user, minors], 1e-4);
  });

  test('have the published reconstruction at rank 2', async () => {
    const model = await lsa(nineTitles, 2);
    const row = (term) => reconstruct(model.factors).getColumn(model.columnsOf(term)[0]);
    expectClose(
      row('human'),
      [0.1621, 0.4005, 0.379, 0.4676, 0.176, -0.0527, -0.1151, -0.1591, -0.0918],
      1e-4,
    );
    expectClose([row('trees')[8], row('survey')[8]], [0.6637, 0.425], 1e-4);
  });
});

test('folds "application theory" in among the seventeen book titles as published', async () => {
  const books = {
    algorithms: [3, 5, 7], application: [3, 17], delay: [11, 12], differential: [4, 8, 10, 11, 12, 13, 14, 15],
    equations: [1, 2, 4, 8, 10, 11, 12, 13, 14, 15], implementation: [3, 7], integral: [1, 16, 17],
    introduction: [5, 6], methods: [8, 14], nonlinear: [9, 13], ordinary: [8, 10], oscillation: [11, 12],
    partial: [4, 13], problem: [6, 7, 16], systems: [6, 8, 9], theory: [3, 11, 12, 17],
  }; // prettier-ignore
  const titles = Array.from({ length: 17 }, (_, i) =>
    Object.keys(books)
      .filter((term) => books[term].includes(i + 1))
      .join(' '),
  );
  const model = await lsa(titles, 2);
  const [query, ...mixtures] = (await model.transform(['application theory', ...titles])).map(
    ({ vector }) => vector,
  );

  expectClose(model.factors.strengths, [4.5314, 2.7582], 1e-4);
  expectClose(query.map(Math.abs), [0.0511, 0.3337], 1e-4);
  const cosine = (v) => (v[0] * query[0] + v[1] * query[1]) / Math.hypot(...v) / Math.hypot(...query);
  const above = (least) => mixtures.flatMap((vector, i) => (cosine(vector) > least ? i + 1 : []));
  expect(above(0.97)).toEqual([3, 5, 6, 7, 16, 17]);
  expect(above(0.63)).toEqual(above(0.97));
});

function reconstruct({ documents, strengths, terms }) {
  return new Matrix(toRows(documents))
    .mulRowVector([...strengths])
    .mmul(new Matrix(toRows(terms)).transpose());
}

/** Right values, orthonormal vectors, and an error that no matrix of that rank can beat. */
async function expectSvd(rows, topics) {
  const { state } = await fitRows(rows, { lsa: { topics } });
  const matrix = new Matrix(rows);
  const exact = new SingularValueDecomposition(matrix, { autoTranspose: true }).diagonal.slice(
    0,
    Math.min(matrix.rows, matrix.columns),
  );
  const scales = exact.slice(0, topics).map((value) => value + 0.02 * exact[0] * (value < 1e-9));
  expectClose(
    state.strengths.map((value, k) => (value - exact[k]) / scales[k]),
    scales.map(() => 0),
    1e-4,
  );
  for (const side of [state.terms, state.documents]) {
    const vectors = new Matrix(toRows(side));
    const identity = Matrix.diag([...state.strengths].map((value) => Number(value > 0)));
    expectClose(vectors.transpose().mmul(vectors).to1DArray(), identity.to1DArray(), 3e-3);
  }
  const error = Matrix.sub(matrix, reconstruct(state)).norm();
  expect(error).toBeLessThanOrEqual(Math.hypot(...exact.slice(topics)) * 1.0001 + 1e-4 * exact[0]);
}

describe('the decomposition agrees with ml-matrix', () => {
  const counts = (rows, columns, seed, density = 0.2) => {
    const random = seededRandom(seed);
    return grid(rows, columns, () => (random() < density ? Math.ceil(3 * random()) : 0));
  };
  const copies = (block, times) => {
    const [height, width] = [block.length, block[0].length];
    return grid(height * times, width * times, (r, c) =>
      Math.floor(r / height) === Math.floor(c / width) ? block[r % height][c % width] : 0,
    );
  };

  test.each([
    ['one entry', [[3]], 1],
    ['one row', [[1, 2, 3]], 1],
    ['a tall matrix', counts(400, 150, 1), 20],
    ['a wide matrix', counts(151, 420, 2), 33],
    ['a matrix large enough for partial reorthogonalisation', counts(300, 260, 3, 0.05), 200],
    ['all of its values', counts(37, 29, 4), 29],
    ['rank 1', grid(30, 20, (r, c) => (r + 1) * ((c % 3) + 1)), 5],
    ['repeated rows', grid(90, 60, (r, c) => counts(6, 60, 5)[r % 6][c]), 12],
    ['the identity', copies([[1]], 50), 23],
    ['values repeated eleven times', copies(counts(20, 14, 6, 0.5), 11), 30],
    [
      'one value repeated among distinct ones',
      grid(200, 200, (r, c) => (r === c ? (r < 9 ? 150.5 : r) : 0)),
      62,
    ],
    [
      'values five orders of magnitude apart',
      counts(80, 70, 7).map((row, r) => row.with(0, r === 0 ? 2e5 : row[0])),
      10,
    ],
    ['negative entries', counts(60, 50, 8).map((row) => row.map((value) => value - 1)), 8],
  ])('on %s', (_, rows, topics) => expectSvd(rows, topics));

  test('and is exact for a tiny matrix, whose singular values here are the golden ratio and its inverse', async () => {
    const { state } = await fitRows(
      [
        [1, 1],
        [0, 1],
      ],
      { lsa: { topics: 2 } },
    );
    expectClose(state.strengths, [(Math.sqrt(5) + 1) / 2, (Math.sqrt(5) - 1) / 2], 1e-12);
  });

  test('on any small matrix of counts', () => {
    const matrices = fc.record({
      rows: fc.integer({ min: 1, max: 24 }),
      columns: fc.integer({ min: 1, max: 24 }),
      times: fc.integer({ min: 1, max: 6 }),
      density: fc.constantFrom(0.05, 0.2, 0.9),
      share: fc.integer({ min: 1, max: 10 }),
      seed: fc.nat(),
    });
    const property = fc.asyncProperty(matrices, async ({ rows, columns, times, density, share, seed }) => {
      const block = counts(rows, columns, seed, density);
      block[0][0] ||= 1;
      await expectSvd(copies(block, times), Math.ceil((Math.min(rows, columns) * times * share) / 10));
    });
    return fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test.each([2 ** 16, 2 ** 16 + 1])('the last of %i rows or columns keeps its place', async (length) => {
  const wide = grid(2, length, (r, c) => (r === 0 ? Number(c === 0) : 3 * Number(c === length - 1)));
  const tall = grid(length, 2, (r, c) => wide[c][r]);
  for (const [rows, side] of [
    [wide, 'terms'],
    [tall, 'documents'],
  ]) {
    const { state } = await fitRows(rows, { lsa: { topics: 2 } });
    expectClose(state.strengths, [3, 1], 1e-5);
    expectClose(state[side].values.slice(-2), [1, 0], 1e-5);
  }
});

test('the trace shows residuals that end converged', async () => {
  const { trace } = await lsa(nineTitles, 2);
  expect(trace.stoppedBy).toBe('CONVERGED');
  expect(trace.steps.at(-1)).toMatchObject({ logLikelihood: null, cost: null });
  expect(trace.steps.at(-1).residual).toBeLessThan(1e-3);
});
