import fc from 'fast-check';
import { fit } from 'latentql';
import { matchTopics, topicSimilarities } from '#dist/model/matching';
import { bestAssignment } from '#dist/math/assignment';
import { plantedTexts, plantedTopicOf } from '../support/corpora.js';
import { expectClose, grid, toRows } from '../support/plugins.js';

const fitted = (algorithm, texts = plantedTexts(), pipeline) =>
  fit(texts, { algorithm, pipeline }, { threads: 1 });

test('the assignment has the largest sum that any pairing has', async () => {
  const best = ([row, ...rest], taken = []) =>
    row === undefined
      ? 0
      : Math.max(
          rest.length >= row.length - taken.length ? best(rest, taken) : -Infinity,
          ...row.map((score, c) => (taken.includes(c) ? -Infinity : score + best(rest, [...taken, c]))),
        );
  const tables = fc
    .integer({ min: 1, max: 5 })
    .map((length) => fc.array(fc.integer({ min: -5, max: 9 }), { minLength: length, maxLength: length }))
    .chain((row) => fc.array(row, { minLength: 1, maxLength: 5 }));
  const property = fc.asyncProperty(tables, async (rows) => {
    const scores = { rows: rows.length, columns: rows[0].length, values: Float32Array.from(rows.flat()) };
    const partners = [...(await bestAssignment(scores))];
    expect(new Set(partners.filter((c) => c >= 0)).size).toBe(Math.min(scores.rows, scores.columns));
    expect(partners.reduce((sum, c, r) => sum + (rows[r][c] ?? 0), 0)).toBe(best(rows));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('similarities are cosines over the union of the vocabularies', async () => {
  const one = await fitted({ plsa: { topics: 5 } }, plantedTexts({ words: 300, documents: 400 }));
  const other = await fitted({ lsa: { topics: 3 } }, plantedTexts({ words: 200, topics: 5, seed: 2 }));
  const weights = (model, topic) => new Map(model.terms(topic, 1e4).map((t) => [t.term, t.weight]));
  const expected = grid(5, 3, (a, b) => {
    const [x, y] = [weights(one, a), weights(other, b)];
    const product = [...x].reduce((sum, [term, weight]) => sum + weight * (y.get(term) ?? 0), 0);
    return Math.abs(product) / Math.hypot(...x.values()) / Math.hypot(...y.values());
  });
  expectClose(toRows(await topicSimilarities(one, other)), expected, 1e-5);
});

test('topics of different plugins are paired by what was planted in them', async () => {
  const [one, other] = [await fitted({ lda: { topics: 4 } }), await fitted({ plsa: { topics: 4, seed: 7 } })];
  const planted = (model, topic) => plantedTopicOf(model.terms(topic, 1)[0].term);
  const matches = await matchTopics(one, other);
  expect(matches.map(({ topic }) => topic)).toEqual([0, 1, 2, 3]);
  for (const match of matches) {
    expect(planted(other, match.other)).toBe(planted(one, match.topic));
    expect(match.similarity).toBeGreaterThan(0.95);
  }
});

test('a stem meets the word it is shown as', async () => {
  const texts = grid(1, 20, (_, i) => (i % 2 ? 'running races' : 'baking pastries'))[0];
  const [stems, words] = [{}, { stemmer: 'NONE' }].map((pipeline) =>
    fitted({ plsa: { topics: 2 } }, texts, pipeline),
  );
  for (const { similarity } of await matchTopics(await stems, await words))
    expect(similarity).toBeCloseTo(1, 3);
});
