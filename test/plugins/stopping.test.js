import fc from 'fast-check';
import { stoppingInput } from '#dist/plugins/stopping';
import { TraceRecorder } from '#dist/plugins/trace';

function traceOf(likelihoods, stopping, { topics = 2, window } = {}) {
  const recorder = new TraceRecorder(stoppingInput.parse(stopping), topics, window);
  for (const logLikelihood of likelihoods) if (!recorder.stoppedBy) recorder.record({ logLikelihood });
  return recorder.finish();
}

/** Improvements of 64, 32, 16, …, 2⁻¹³. */
const halving = Array.from({ length: 21 }, (_, n) => -1000 - 128 / 2 ** n);

test.each([
  // 2⁻⁷ is the first improvement at or below 0.01, and 2⁻⁶ the first below 2·10⁻⁴ × 128.
  ['THRESHOLD', 15],
  ['RELATIVE_GAIN', 14],
  // At iteration 4, CN is 2 and MAN is ⌈16/37.3 × 2 × 19.96/17.98⌉ = 1.
  ['COST_PERFORMANCE', 4],
  ['FIXED', 18],
])('%s stops a halving sequence at iteration %i', (rule, iteration) => {
  const { steps, stoppedBy } = traceOf(halving, { rule, maxIterations: 18 });
  expect([stoppedBy, steps.length]).toEqual([rule, iteration]);
});

test('the trace says where the other rules would have stopped', () => {
  expect(traceOf(halving, { rule: 'FIXED', maxIterations: 18 }).earlierStops).toEqual([
    { rule: 'COST_PERFORMANCE', iteration: 4 },
    { rule: 'RELATIVE_GAIN', iteration: 14 },
    { rule: 'THRESHOLD', iteration: 15 },
  ]);
});

test('every rule ends at the maximum', () => {
  expect(traceOf(halving, { rule: 'THRESHOLD', maxIterations: 5 })).toMatchObject({
    stoppedBy: 'FIXED',
    steps: { length: 5 },
  });
});

test('a window carries a rising likelihood through its dips', () => {
  const noisy = Array.from({ length: 100 }, (_, n) => Math.min(n, 50) + 2 * (n % 2));
  expect(traceOf(noisy, {}).steps).toHaveLength(3);
  expect(traceOf(noisy, {}, { window: 10 }).steps).toHaveLength(61);
});

test('CN and MAN are those of eqs. 11 and 12', () => {
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  const deviation = (values) => Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));
  const gains = fc.uniqueArray(fc.integer({ min: 1, max: 1e6 }), { minLength: 2, maxLength: 20 });
  const property = fc.property(gains, fc.integer({ min: 1, max: 50 }), (improvements, topics) => {
    const likelihoods = improvements.reduce((all, gain) => [...all, all.at(-1) + gain], [-1e8]);
    const { steps } = traceOf(likelihoods, { rule: 'FIXED' }, { topics });
    const sigmas = [];
    let cost = 0;
    expect(steps[0]).toMatchObject({ improvement: null, cost: null, allowance: null });
    improvements.forEach((improvement, n) => {
      const sofar = improvements.slice(0, n + 1);
      cost = improvement < mean(sofar) ? cost + 1 : 0;
      if (n > 0) sigmas.push(deviation(sofar));
      const allowance =
        n === 0 ? null : Math.ceil(((improvement / mean(sofar)) * topics * sigmas.at(-1)) / mean(sigmas));
      expect(steps[n + 1]).toMatchObject({ improvement, cost, allowance });
    });
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
