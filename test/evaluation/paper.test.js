/** The figures of Chen, Chen, Yeh and Wu (2015). */
import { fit, lda, lsa, plsa, sparseMatrix, transpose } from 'latentql';
import {
  costPerformanceRatio,
  randomTrials,
  stoppingStudyOptions,
  studyStopping,
} from '#dist/evaluation/stopping-study';
import { meanCorrelation, meanCosine } from '#dist/evaluation/term-similarity';
import { dot, rowOf } from '#dist/math/matrix';
import { seededRandom } from '#dist/math/random';
import { fitPlugin } from '#dist/plugins/host';
import { stoppingInput } from '#dist/plugins/stopping';
import { plantedTexts } from '../support/corpora.js';
import { expectClose, grid } from '../support/plugins.js';

const table = (rows) => rows.map((row) => row.split(' ').map(Number));
const fromTermRows = (rows) => transpose(sparseMatrix(rows));
const metricsOf = async (source) => [(await meanCosine(source)).value, (await meanCorrelation(source)).value];

/** Both metrics, pair by pair. */
function reference(rows) {
  const centred = rows.map((row) => row.map((value) => value - row.reduce((a, b) => a + b) / row.length));
  const cosines = (all) =>
    all.flatMap((a, i) => all.slice(0, i).map((b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b))));
  return [cosines(rows), cosines(centred).map(Math.abs)].map(
    (all) => all.reduce((a, b) => a + b) / all.length,
  );
}

describe('mean cosine and mean correlation', () => {
  const counts = table(['2 2 3 2 0', '0 3 0 2 3', '3 0 3 0 2', '0 5 2 1 3', '0 2 0 4 0']);

  test.each([
    ['13', table(['.56 .12 .33', '.34 .25 .25', '.74 .33 .15']), [0.92602, 0.84351]],
    ['14, VSM', counts, [0.51163, 0.44062]],
    [
      '14, LSA',
      table([
        '.53 .47 .28 .38 .61',
        '.25 .31 .42 .36 .19',
        '.28 .52 .33 .28 .22',
        '.46 .43 .24 .37 .57',
        '.32 .37 .52 .54 .25',
      ]),
      [0.91671, 0.66927],
    ],
    [
      '14, PLSA',
      table([
        '.38 .22 .35 .37 .27',
        '.32 .35 .27 .29 .31',
        '.45 .37 .40 .43 .34',
        '.43 .36 .44 .40 .35',
        '.38 .29 .37 .41 .34',
      ]),
      [0.98961, 0.7019],
    ],
  ])('are those of table %s', async (_, rows, expected) => {
    expectClose(await metricsOf(fromTermRows(rows)), expected, 1e-5);
  });

  test('ignore the scale of a row, and rows of zeros, so TF-IDF scores as counts do', async () => {
    const scaled = counts.map((row, term) => row.map((count) => count * (term + 0.3)));
    expectClose(await metricsOf(fromTermRows([...scaled, [0, 0, 0, 0, 0]])), [0.51163, 0.44062], 1e-5);
  });

  test('have no value without two rows to compare', async () => {
    expect(await metricsOf(fromTermRows([[1, 2]]))).toEqual([null, null]);
    expect((await meanCorrelation(fromTermRows(table(['3 3 3', '1 2 3'])))).value).toBeNull();
  });

  test.each(['lsa', 'plsa', 'lda'])('of %s are those of its reconstructed matrix', async (plugin) => {
    const texts = plantedTexts({ documents: 40, words: 10 });
    const { factors } = await fit(texts, { algorithm: { [plugin]: { topics: 3 } } }, { threads: 1 });
    const { terms, strengths, documents } = factors;
    const rows = grid(terms.rows, documents.rows, (term, document) =>
      dot(
        strengths.map((strength, k) => strength * rowOf(terms, term)[k]),
        rowOf(documents, document),
      ),
    );
    expectClose(await metricsOf(factors), reference(rows), 1e-5);
  });

  test('are sampled on a large vocabulary, by the seed', async () => {
    const random = seededRandom(1);
    const matrix = fromTermRows(grid(2500, 3, random));
    const [first, again, other] = await Promise.all([1, 1, 2].map((seed) => meanCorrelation(matrix, seed)));
    expect(first).toEqual({ value: expect.closeTo(2 / Math.PI, 2), terms: 2500, sampled: true });
    expect(again).toEqual(first);
    expect(other.value).not.toBe(first.value);
  });
});

describe('the stopping study', () => {
  const settings = stoppingStudyOptions.parse({});
  const trials = (count) => randomTrials(count, { seed: 1, tempering: 1 });

  test('gives the CPR of table 15 from its PR and CR', () => {
    const [base, ...others] = table([
      '.896464 .179098',
      '.986531 .367623',
      '.998265 .556147',
      '.999788 .744672',
      '.999984 .933196',
      '.959145 .274129',
    ]).map(([performanceRate, costRate]) => ({ performanceRate, costRate }));
    const ratios = others.map((rates) => costPerformanceRatio(rates, base));
    expectClose(ratios, [0.47775, 0.26999, 0.18269, 0.13728, 0.65958], 1e-5);
  });

  test('finds what separate fits under each rule find', async () => {
    const [{ matrix, options }] = trials(1);
    const run = async (stopping) => {
      const context = { threads: 1, stopping: stoppingInput.parse(stopping) };
      const { steps } = (await fitPlugin(plsa, matrix, options, context)).trace;
      return { iterations: steps.length, gain: steps.at(-1).logLikelihood - steps[0].logLikelihood };
    };
    const optimum = await run({ rule: 'THRESHOLD' });
    const { results } = await studyStopping(plsa, trials(1), settings, { threads: 1 });
    expect(results).toHaveLength(8);
    for (const { rule, iterations, performanceRate, costRate } of results) {
      const alone = await run(rule === 'FIXED' ? { rule, maxIterations: iterations } : { rule });
      expect([iterations, performanceRate, costRate]).toEqual([
        alone.iterations,
        alone.gain / optimum.gain,
        alone.iterations / optimum.iterations,
      ]);
    }
  });

  test('shows falling returns on more iterations', async () => {
    const { results, trials: count } = await studyStopping(plsa, trials(20), settings, { threads: 1 });
    const [base, ...ratios] = results.slice(0, 5).map((result) => result.costPerformanceRatio);
    expect([count, base]).toEqual([20, null]);
    expect(ratios).toEqual(ratios.toSorted((a, b) => b - a));
  });

  test('refuses a plugin with no likelihood, and stops when cancelled', async () => {
    await expect(studyStopping(lsa, trials(1), settings, { threads: 1 })).rejects.toMatchObject({
      code: 'NOT_APPLICABLE',
    });
    const signal = AbortSignal.abort(new Error('cancelled'));
    await expect(studyStopping(lda, trials(1), settings, { threads: 1, signal })).rejects.toThrow(
      'cancelled',
    );
  });
});
