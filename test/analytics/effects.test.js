import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { findEffects } from '#dist/analytics/effects/effects';
import { adjustedForMany } from '#dist/analytics/uncertainty';
import { critical95, twoSidedTail } from '#dist/math/student';
import { simulate, simulatePrevalence } from './simulation.js';

const reference = JSON.parse(readFileSync(new URL('./effects-reference.json', import.meta.url)));
const { data } = reference;
const effectsOf = (options, more = {}) => {
  const fields = { ...data, ...more };
  const shares = { topics: 1, of: (row) => [fields.share[row]] };
  return findEffects([...data.share.keys()], shares, async (name) => fields[name], options);
};
const near = (expected) =>
  Object.fromEntries(
    Object.entries(expected).map(([name, value]) => [
      name,
      typeof value === 'number' ? expect.closeTo(value, 7) : value,
    ]),
  );

test.each(reference.cases)('effects agree with statsmodels: $options', async ({ options, effects }) => {
  expect(await effectsOf(options)).toMatchObject(effects.map(near));
});

test("Student's t and the adjustment agree with SciPy and statsmodels", () => {
  for (const [df, t, tail, critical] of reference.student) {
    expect(twoSidedTail(-t, df) / tail).toBeCloseTo(1, 6);
    expect(critical95(df)).toBeCloseTo(critical, 6);
  }
  const [given, adjusted] = reference.adjusted;
  expect(adjustedForMany([null, ...given])).toEqual([null, ...adjusted.map((p) => expect.closeTo(p, 12))]);
});

test('an effect does not depend on how a number is stored, or on its origin and unit', async () => {
  const [plain] = await effectsOf({ of: 'year', clusterBy: 'author' });
  const property = fc.asyncProperty(
    fc.integer({ min: -1e9, max: 1e9 }),
    fc.integer({ min: 1, max: 1000 }),
    async (origin, unit) => {
      const year = data.year.map((value) => String(origin + unit * value));
      const [effect] = await effectsOf({ of: 'year', clusterBy: 'author' }, { year });
      expect({ estimate: effect.estimate * unit, pValue: effect.pValue }).toEqual(
        near({ estimate: plain.estimate, pValue: plain.pValue }),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 10 });
});

test('a curve follows a rise and fall that a slope misses', async () => {
  const share = data.year.map((year, row) => 0.5 - 0.002 * (year - 2003) ** 2 + 0.001 * (row % 3));
  const curve = await effectsOf({ of: 'smooth(year)' }, { share });
  expect(curve).toHaveLength(10);
  for (const { level, reference, estimate } of curve)
    expect(Math.abs(estimate - 0.002 * ((reference - 2003) ** 2 - (level - 2003) ** 2))).toBeLessThan(0.03);
});

test('each of several tags is compared with its absence', async () => {
  const tags = data.share.map((_, row) => [['x'], ['y'], ['x', 'y']][row % 3]);
  const share = tags.map((own, row) => 0.3 * own.includes('x') + 0.1 * own.includes('y') + 0.01 * (row % 2));
  expect(await effectsOf({ of: 'tags' }, { tags, share })).toMatchObject([
    near({ level: 'x', reference: null, estimate: 0.3 }),
    near({ level: 'y', reference: null, estimate: 0.1 }),
  ]);
});

test('missing values are counted, and a level of one document is not tested', async () => {
  const party = [null, '', undefined, [], 'z', ...data.party.slice(5)];
  const effects = await effectsOf({ of: 'party' }, { party });
  expect(effects[0]).toMatchObject({ documentCount: 86, missingCount: 4, pValue: expect.any(Number) });
  expect(effects.at(-1)).toMatchObject({ level: 'z', standardError: null, adjustedPValue: null });
});

test('a share that never varies has no effect', async () => {
  const [effect] = await effectsOf({ of: 'party' }, { share: data.share.map(() => 0.1) });
  expect(effect.pValue).toBeGreaterThan(0.99);
});

test.each([
  [{ of: 'same' }, '"same" is 1 in all 90 documents'],
  [{ of: 'party', controls: ['category(author)'] }, '"author" is collinear with "party"'],
  [{ of: 'year', controls: ['year'] }, '"year" is collinear with "year"'],
  [{ of: 'party', clusterBy: 'party' }, 'hangs on a single value of "party"'],
  [{ of: 'smooth(party)' }, 'smooth() needs numbers or dates'],
  [{ of: 'party', reference: 'q' }, 'the values of "party" are ["a","b","c"]'],
  [{ of: 'year', reference: '1990' }, 'category(year)'],
  [{ of: 'none' }, 'has a value of "none"'],
])('%j is refused with its cause', async (options, message) => {
  await expect(effectsOf(options, { same: data.share.map(() => 1), none: [] })).rejects.toThrow(message);
});

describe('in simulations, at most 7% of true nulls are rejected, and intervals cover 93%', () => {
  const unequal = [150, 5, 10, 80, 3, 20, 8, 40, 6, 12];
  test.each([
    ['a small group and a rare topic', { sizes: [40, 400], treated: [0], clustered: false, draw: 'rare' }],
    ['six clusters', { sizes: Array(6).fill(30), treated: [1, 3, 5], draw: 'skewed', clusterDraw: 'skewed' }],
    [
      'few clusters and a trend',
      {
        sizes: Array(12).fill(20),
        treated: [1, 2, 5, 6, 9, 11],
        trend: true,
        draw: 'rare',
        clusterDraw: 'even',
      },
    ],
    ['unequal clusters', { sizes: unequal, treated: [0, 1, 2, 4], draw: 'even', clusterDraw: 'even' }],
  ])('%s', async (_, design) => {
    expect((await simulate(design)).rejected).toBeLessThanOrEqual(0.07);
    const { covered, rejected } = await simulate({ ...design, effect: 0.05 });
    expect(covered).toBeGreaterThanOrEqual(0.93);
    expect(rejected).toBeGreaterThan(0.07);
  });

  test.each(['even', 'skewed', 'rare'])('the prevalence of %s shares', (draw) => {
    for (const count of [15, 60, 300]) expect(simulatePrevalence(draw, count)).toBeGreaterThanOrEqual(0.93);
  });
});
