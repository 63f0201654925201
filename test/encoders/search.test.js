import fc from 'fast-check';
import { fit, fitTagger, SearchIndex, Tagger } from 'latentql';
import { toUnitRows } from '#dist/math/k-means';
import { denseMatrix, dot, rowOf } from '#dist/math/matrix';
import { seededRandom } from '#dist/math/random';
import { range } from '#dist/math/row-blocks';
import { meaningLayout, refineMeanings, toBytes } from '#dist/vectors/meanings';
import { VectorIndex } from '#dist/vectors/vector-index';
import { testEncoder, TICKETS, vectorOf } from './support.js';

const texts = TICKETS.map(({ text }) => text);
const subjectsOf = (found) => [...new Set(found.map(({ key }) => TICKETS[key].subject))];
const lsa = { lsa: { topics: 5 } };

describe('search with an encoder', () => {
  const encoder = testEncoder();
  let index;
  beforeAll(async () => {
    const model = await fit(texts, { algorithm: lsa, encoder: 'test' }, { encoders: [encoder] });
    index = await SearchIndex.build(
      model,
      texts.map((text, key) => ({ key, text })),
    );
  });

  test('finds what shares no word with the query, and ranks an exact match above its synonyms', async () => {
    expect(subjectsOf(await index.search('compensation', { first: 35 }))).toEqual(['money']);
    expect((await index.summarize('compensation')).ignored).toEqual([]);
    expect(texts[(await index.search('urgent courier'))[0].key]).toBe('urgent courier');
  });

  test('keeps to phrases and to the documents asked for, whose scores stay as they are', async () => {
    expect((await index.search('"customer rebate"')).map(({ key }) => texts[key])).toEqual([
      'customer rebate',
    ]);
    const all = await index.search('passphrase', { first: texts.length });
    const some = await index.search('passphrase', { among: [3, 90] });
    expect(some).toEqual(all.filter(({ key }) => key === 3 || key === 90));
  });

  test('asks no encoder for BM25', async () => {
    encoder.saw.length = 0;
    expect(await index.search('compensation', { method: 'BM25' })).toEqual([]);
    expect(encoder.saw).toEqual([]);
  });

  test('gives similar documents by meaning, and follows changes', async () => {
    expect(subjectsOf(await index.similar('urgent login', 35))).toEqual(['access']);
    await index.put([{ key: 0, text: 'consignment' }]);
    expect((await index.similar('consignment', 1))[0].key).toBe(0);
    await index.delete([0]);
    expect((await index.search('consignment', { first: 200 })).map(({ key }) => key)).not.toContain(0);
  });
});

test('with brought vectors, a query finds what is like its keyword matches', async () => {
  const documents = texts.map((text, key) => ({ key, text, metadata: { v: vectorOf(text) } }));
  const index = await SearchIndex.build(
    await fit(documents, { algorithm: lsa, encoder: 'metadata:v' }),
    documents,
  );
  expect(subjectsOf(await index.search('parcel', { first: 35 }))).toEqual(['post']);
});

test('a scan of signs gives the sum that it stands for, and then the cosines, at any size', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 1, max: 70 }),
      fc.constantFrom(2, 7, 8, 35, 384, 3072),
      fc.nat(),
      async (rows, columns, seed) => {
        const random = seededRandom(seed);
        const draw = (count) =>
          toUnitRows({
            rows: count,
            columns,
            values: denseMatrix(count, columns).values.map(() => random() - 0.4),
          });
        const bytes = toBytes(draw(rows));
        const vectors = toUnitRows({ ...bytes, values: Float32Array.from(bytes.values) });
        const query = draw(1).values;
        const centre = draw(1).values.map((value) => value / 3);
        const index = new VectorIndex({ meanings: meaningLayout(centre) });
        await index.apply([], { keys: range(rows), fields: { meanings: bytes } });
        index.segments[0].tables.meanings.scoreSigns(query);
        const away = query.map((value, k) => value - centre[k]);
        for (const { key, score } of index.best('meanings', rows)) {
          const offset = rowOf(vectors, key).map((value, k) => value - centre[k]);
          const signs = offset.map(Math.sign);
          const estimate =
            dot(centre, rowOf(vectors, key)) +
            dot(centre, away) +
            (dot(offset, signs) / columns) * dot(away, signs);
          expect(Math.abs(score - estimate)).toBeLessThan(0.04);
        }
        refineMeanings(index, query);
        const found = index.best('meanings', rows);
        expect(found).toHaveLength(rows);
        for (const { key, score } of found) expect(score).toBeCloseTo(dot(query, rowOf(vectors, key)), 4);
      },
    ),
    { seed: 1, numRuns: 30 },
  ));

describe('a tagger with an encoder', () => {
  const documents = TICKETS.map(({ text, subject }, key) => ({ key: `${key}`, text, tags: [subject] }));
  const best = async (tagger, text) => (await tagger.suggest(text, { first: 1 }))[0]?.tag;
  const encoders = [testEncoder()];

  test('tags a text by its meaning, also after feedback and saving', async () => {
    expect(await best(await fitTagger(documents), 'consignment')).toBeUndefined();
    const tagger = await fitTagger(documents, { encoder: 'test' }, { encoders });
    expect([await best(tagger, 'consignment'), await best(tagger, 'urgent passphrase')]).toEqual([
      'post',
      'access',
    ]);
    await tagger.learn(
      documents.filter(({ tags }) => tags[0] === 'post').map((document) => ({ ...document, tags: ['mail'] })),
    );
    expect(await best(tagger, 'consignment')).toBe('mail');
    const loaded = await Tagger.load(tagger.save(), [], { encoders });
    expect(await loaded.suggest('consignment', { first: 1 })).toEqual(
      await tagger.suggest('consignment', { first: 1 }),
    );
    await expect((await Tagger.load(tagger.save())).suggest('parcel')).rejects.toMatchObject({
      code: 'NOT_FOUND',
    });
  });

  test('refuses vectors that new texts would lack', () =>
    expect(fitTagger(documents, { encoder: 'metadata:v' })).rejects.toMatchObject({
      code: 'NOT_APPLICABLE',
    }));
});
