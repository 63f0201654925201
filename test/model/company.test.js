import { setTimeout } from 'node:timers/promises';
import { permutation, seededRandom } from '#dist/math/random';
import { SparseBuilder } from '#dist/math/sparse-builder';
import { withCompany } from '#dist/model/company';

/** Enough meetings of terms that helper threads are started. */
function largeCounts() {
  const random = seededRandom(1);
  const builder = new SparseBuilder();
  for (let row = 0; row < 1000; row++) {
    for (const term of permutation(1000, random).subarray(0, 200)) builder.add(term, 1);
    builder.endRow();
  }
  return builder.build(1000);
}

const counts = largeCounts();

test('the company of terms is the same whichever thread finds it', async () => {
  const alone = await withCompany(counts, 1, async () => ({ answer: 42 }));
  expect(alone.answer).toBe(42);
  expect(alone.company.values.length).toBeGreaterThan(counts.columns);
  for (const milliseconds of [0, 500]) {
    const { company } = await withCompany(counts, 2, () => setTimeout(milliseconds, {}));
    for (const part of ['offsets', 'indices', 'values'])
      expect(Buffer.from(company[part].buffer).equals(Buffer.from(alone.company[part].buffer))).toBe(true);
  }
});

test('work that fails beside it gives its own error, and spoils no later call', async () => {
  const before = await withCompany(counts, 1, async () => ({}));
  for (const threads of [1, 2])
    await expect(withCompany(counts, threads, () => Promise.reject(new Error('No fit.')))).rejects.toThrow(
      'No fit.',
    );
  const after = await withCompany(counts, 1, async () => ({}));
  expect(Array.from(after.company.indices)).toEqual(Array.from(before.company.indices));
});
