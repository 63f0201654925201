import { fit, seededRandom, sparseMatrix } from 'latentql';
import { kernel } from '#dist/plugins/lda/kernel';
import { meanCounts } from '#dist/plugins/lda/mean-counts';
import { Likelihood } from '#dist/plugins/lda/priors';
import { Sampler } from '#dist/plugins/lda/sampler';
import { countTerms } from '#dist/text/counter';
import { resolvePipeline } from '#dist/text/pipeline';
import { plantedTexts, pretokenized } from '../support/corpora.js';
import { fitRows, grid } from '../support/plugins.js';

const total = (values) => values.reduce((a, b) => a + b, 0);
const logRising = (base, count) => total(Array.from({ length: count }, (_, i) => Math.log(base + i)));

/** ln p(w, z) from the topic counts of documents and of terms (Griffiths and Steyvers 2004, eqs. 2 and 3). */
function logJoint(documents, terms, { alpha, beta }) {
  const ofDocuments = documents.map(
    (row) => total(row.map((n, k) => logRising(alpha[k], n))) - logRising(total([...alpha]), total(row)),
  );
  const ofTopics = [...alpha].map((_, k) => {
    const column = terms.map((row) => row[k]);
    return total(column.map((n) => logRising(beta, n))) - logRising(beta * terms.length, total(column));
  });
  return total(ofDocuments) + total(ofTopics);
}

function countsOf(table) {
  const { rows, columns, offsets, indices, values } = table.toMatrix();
  const counts = grid(rows, columns, () => 0);
  for (let row = 0; row < rows; row++)
    for (let i = offsets[row]; i < offsets[row + 1]; i++) counts[row][indices[i]] = values[i];
  return counts;
}

/** The posterior probability of each pair of count tables, by going through every assignment. */
function enumerate(rows, priors) {
  const topics = priors.alpha.length;
  const tokens = rows.flatMap((row, d) => row.flatMap((count, w) => Array(count).fill([d, w])));
  const posterior = new Map();
  for (let code = 0; code < topics ** tokens.length; code++) {
    const [documents, terms] = [rows, rows[0]].map(({ length }) => grid(length, topics, () => 0));
    tokens.forEach(([d, w], i) => {
      const topic = Math.floor(code / topics ** i) % topics;
      documents[d][topic]++;
      terms[w][topic]++;
    });
    const state = String([documents, terms]);
    posterior.set(state, (posterior.get(state) ?? 0) + Math.exp(logJoint(documents, terms, priors)));
  }
  const evidence = total([...posterior.values()]);
  return new Map([...posterior].map(([state, weight]) => [state, weight / evidence]));
}

describe.each([
  ['dense', false],
  ['sparse', true],
])('the %s sampler', (_, sparse) => {
  test.each([
    [
      [
        [2, 1, 0],
        [0, 1, 1],
      ],
      [0.3, 0.8],
    ],
    [
      [
        [2, 0],
        [0, 1],
      ],
      [0.2, 0.5, 0.1, 0.9, 0.4, 0.3],
    ],
  ])('as one tile visits states as often as the exact posterior of %j has them', (rows, alpha) => {
    const priors = { alpha: Float64Array.from(alpha), beta: 0.3 };
    const sampler = new Sampler(kernel.open(), sparseMatrix(rows), {
      topics: alpha.length,
      random: seededRandom(1),
      sparse,
      blocks: 1,
    });
    const [visits, sweeps] = [new Map(), 30_000];
    for (let sweep = 0; sweep < sweeps; sweep++) {
      sampler.sweep(priors);
      const state = String([countsOf(sampler.documents), countsOf(sampler.terms)]);
      visits.set(state, (visits.get(state) ?? 0) + 1 / sweeps);
    }
    const posterior = enumerate(rows, priors);
    const distance = total([...posterior].map(([state, p]) => Math.abs(p - (visits.get(state) ?? 0)))) / 2;
    expect([...visits.keys()].filter((state) => !posterior.has(state))).toEqual([]);
    expect(distance).toBeLessThan(0.035);
  });

  test('on tiles reaches the likelihood of one tile, keeps its counts whole, and reports ln p(w, z)', async () => {
    const texts = plantedTexts({ topics: 6, documents: 1000, length: 60, words: 60 });
    const { matrix } = await countTerms(texts, resolvePipeline(pretokenized).analysis);
    const priors = { alpha: new Float64Array(12).fill(0.4), beta: 0.05 };
    const reached = (blocks, seed) => {
      const space = kernel.open();
      const sampler = new Sampler(space, matrix, { topics: 12, random: seededRandom(seed), sparse, blocks });
      for (let sweep = 0; sweep < 60; sweep++) sampler.sweep(priors);
      const [documents, terms] = [sampler.documents, sampler.terms].map(countsOf);
      const likelihood = new Likelihood(space, sampler).logarithm(priors);
      expect(documents.map(total)).toEqual(Array(1000).fill(60));
      expect([...sampler.totals]).toEqual(terms[0].map((_, k) => total(terms.map((row) => row[k]))));
      expect(likelihood).toBeCloseTo(logJoint(documents, terms, priors), 3);
      return likelihood;
    };
    const [single, tiled] = [1, 8].map((blocks) => total([1, 2, 3].map((seed) => reached(blocks, seed))));
    expect(Math.abs(tiled / single - 1)).toBeLessThan(0.015);
  });
});

test('topics are averaged over the states in which they have not traded places', () => {
  const last = [
    [8, 0, 0],
    [2, 0, 0],
    [0, 6, 0],
    [0, 0, 4],
  ];
  const moved = [
    [6, 2, 0],
    [2, 0, 0],
    [0, 6, 0],
    [0, 0, 4],
  ];
  const traded = [
    [7, 0, 1],
    [2, 0, 0],
    [0, 0, 6],
    [0, 4, 0],
  ];
  const mean = meanCounts(sparseMatrix(last), [sparseMatrix(moved), sparseMatrix(traded)]);
  expect(countsOf({ toMatrix: () => mean })).toEqual([
    [7, 1, 0],
    [2, 0, 0],
    [0, 6, 0],
    [0, 0, 4],
  ]);
});

test('optimised priors raise the likelihood, and find that documents have few topics', async () => {
  const run = (optimizePriors) =>
    fit(plantedTexts({ purity: 1 }), { algorithm: { lda: { topics: 4, optimizePriors } } });
  const [fixed, learned] = [await run(false), await run(true)];
  expect(learned.trace.steps.at(-1).logLikelihood).toBeGreaterThan(fixed.trace.steps.at(-1).logLikelihood);
  expect(Math.max(...learned.data.state.alpha)).toBeLessThan(0.1);
});

test.each([3, 200])('holds counts above 16 bits with %i topics', async (topics) => {
  const rows = grid(2, 200, (d, w) => (d === w ? 250_000 : 1));
  const { state } = await fitRows(
    rows,
    { lda: { topics, alpha: 1e-3 } },
    {
      stopping: { rule: 'FIXED', maxIterations: 3 },
      start: {
        rows: 200,
        columns: topics,
        values: Float32Array.from({ length: 200 * topics }, (_, i) => Number(i % topics === 0)),
      },
    },
  );
  expect(total([...state.termCounts.values])).toBe(500_398);
  expect(Math.max(...state.termCounts.values)).toBeGreaterThan(200_000);
});

test('fits more than a thousand topics', async () => {
  const texts = plantedTexts({ topics: 30, documents: 300, words: 60 });
  const model = await fit(texts, {
    algorithm: { lda: { topics: 1200 } },
    pipeline: pretokenized,
    stopping: { maxIterations: 30 },
  });
  const [{ vector }] = await model.transform([texts[0]]);
  expect(total([...vector])).toBeCloseTo(1, 3);
  expect(model.terms(vector.indexOf(Math.max(...vector)), 1)[0].term).toMatch(/^t0w/);
});

test('refuses fractional weights', async () => {
  const fitting = fit(plantedTexts(), { algorithm: { lda: {} }, pipeline: { weighting: 'ltc' } });
  await expect(fitting).rejects.toMatchObject({
    code: 'UNSUITABLE_WEIGHTS',
    message: expect.stringContaining('whole counts'),
  });
});
