import fc from 'fast-check';
import { seededRandom, sparseMatrix } from 'latentql';
import { Em, kernel } from '#dist/plugins/plsa/em';
import { expectClose, fitRows, grid, toRows } from '../support/plugins.js';

const total = (values) => values.flat().reduce((a, b) => a + b);

/** One iteration of the symmetric model, straight from eqs. 6 to 9 of Chen, Chen, Yeh and Wu (2015). */
function referenceStep(td, { pz, pdz, pwz }, beta) {
  const [D, V, K] = [td.length, td[0].length, pz.length];
  const expected = grid(D, V, (d, w) => {
    const joint = pz.map((p, k) => (p * pdz[d][k] * pwz[w][k]) ** beta);
    return joint.map((value) => (td[d][w] * value) / total(joint));
  });
  const all = total(td);
  const mass = pz.map((_, k) => total(expected.map((row) => row.map((cell) => cell[k]))));
  return {
    pz: mass.map((value) => value / all),
    pdz: grid(D, K, (d, k) => total(expected[d].map((cell) => cell[k])) / mass[k]),
    pwz: grid(V, K, (w, k) => total(expected.map((row) => row[w][k])) / mass[k]),
  };
}

function referenceLikelihood(td, { pz, pdz, pwz }) {
  return total(
    td.map((row, d) =>
      row.map((weight, w) => weight && weight * Math.log(total(pz.map((p, k) => p * pdz[d][k] * pwz[w][k])))),
    ),
  );
}

/** The symmetric parameters that the plugin starts from with this seed. */
function startOf(td, topics, seed) {
  return kernel.borrow(1, (space) => {
    const em = new Em(space, sparseMatrix(td), topics);
    em.initialize(seededRandom(seed));
    const all = total(td);
    const joint = toRows(em.mixtures()).map((row, d) => row.map((p) => (p * total(td[d])) / all));
    const pz = joint[0].map((_, k) => total(joint.map((row) => row[k])));
    return { pz, pdz: joint.map((row) => row.map((p, k) => p / pz[k])), pwz: toRows(em.terms()) };
  });
}

const weights = (rows, columns, seed) => {
  const random = seededRandom(seed);
  return grid(rows, columns, (r, c) =>
    random() < 0.3 || (r - c) % Math.min(rows, columns) === 0 ? 0.05 + 3 * random() : 0,
  );
};

test.each([
  [3, 1, 30, 41, 25],
  [9, 1, 30, 41, 25],
  [5, 0.9, 30, 41, 25],
  // Large enough to be cut into blocks and bands.
  [2, 0.95, 240, 250, 3],
])(
  'follows a plain EM with %i topics and tempering %d',
  async (topics, tempering, rows, columns, maxIterations) => {
    const td = weights(rows, columns, topics);
    const { state, trace } = await fitRows(
      td,
      { plsa: { topics, tempering } },
      { stopping: { rule: 'FIXED', maxIterations } },
    );
    let reference = await startOf(td, topics, 1);
    const likelihoods = trace.steps.map(() =>
      referenceLikelihood(td, (reference = referenceStep(td, reference, tempering))),
    );

    expectClose(
      trace.steps.map(({ logLikelihood }) => logLikelihood),
      likelihoods,
      1e-5 * rows * columns,
    );
    expectClose(state.strengths, reference.pz, 1e-4);
    expectClose(toRows(state.terms), reference.pwz, 1e-4);
    expectClose(toRows(state.documents), reference.pdz, 1e-4);
  },
);

test('the likelihood never falls, beyond rounding', () => {
  const size = fc.integer({ min: 4, max: 30 });
  const property = fc.asyncProperty(
    size,
    size,
    fc.integer({ min: 1, max: 4 }),
    fc.nat(),
    async (rows, columns, topics, seed) => {
      const { trace } = await fitRows(
        weights(rows, columns, seed),
        { plsa: { topics } },
        { stopping: { rule: 'FIXED', maxIterations: 60 } },
      );
      for (const { improvement, logLikelihood } of trace.steps)
        expect(improvement ?? 0).toBeGreaterThan(1e-6 * logLikelihood);
    },
  );
  return fc.assert(property, { seed: 1, numRuns: 30 });
});

test('refuses negative weights', async () => {
  await expect(
    fitRows(
      [
        [1, -2],
        [3, 1],
      ],
      { plsa: { topics: 2 } },
    ),
  ).rejects.toMatchObject({ code: 'UNSUITABLE_WEIGHTS', message: expect.stringContaining('-2') });
});
