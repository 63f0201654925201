// The expected values come from NumPy, scipy.stats.entropy and scipy.stats.linregress.
import { rowOf } from '#dist/math/matrix';
import { fitZipf, idf, measureTerms } from '#dist/text/term-statistics';
import { learnFrom } from '../support/pipeline.js';

const texts = ['a a a b d', 'a b c c', 'b', 'b c e e e e e e'];
const learn = (options, corpus = texts) => learnFrom(corpus, { preset: 'PRETOKENIZED', ...options });
const near = (values) => values.map((value) => expect.closeTo(value, 4));
const inOrder = (vectorizer, values) => [...'abcde'].map((term) => values[vectorizer.columnOf(term)]);

test.each([
  ['nnn', [3, 1, 0, 1, 0]],
  ['bnn', [1, 1, 0, 1, 0]],
  ['mnn', [1, 0.33333, 0, 0.33333, 0]],
  ['ann', [1, 0.66667, 0, 0.66667, 0]],
  ['lnn', [2.09861, 1, 0, 1, 0]],
  ['gnn', [1.38629, 0.69315, 0, 0.69315, 0]],
  ['ntn', [2.07944, 0, 0, 1.38629, 0]],
  ['npn', [0, 0, 0, 1.09861, 0]],
  ['nen', [1.78308, 0, 0, 1, 0]],
  ['nns', [0.6, 0.2, 0, 0.2, 0]],
  ['ltc', [0.72391, 0, 0, 0.68989, 0]],
  ['log-entropy', [0.76524, 0, 0, 0.64375, 0]],
])('the weighting %s, in the corpus and on a new text', async (weighting, expected) => {
  const { vectorizer, counts } = await learn({ weighting });
  expect(inOrder(vectorizer, rowOf(vectorizer.weigh(counts), 0))).toEqual(near(expected));
  const again = await vectorizer.count([`unseen ${texts[0]}`]);
  expect(inOrder(vectorizer, rowOf(vectorizer.weigh(again.counts), 0))).toEqual(near(expected));
  expect(again.unknownTerms(0)).toEqual(['unseen']);
});

test('a document of terms that weigh nothing stays zero', async () => {
  const { vectorizer, counts } = await learn({ weighting: 'log-entropy' }, Array(7).fill('a a a'));
  expect([...vectorizer.weigh(counts).values]).toEqual(Array(7).fill(0));
});

test('idf, TF-IDF, the signal-to-noise ratio and the Zipf fit', async () => {
  const { vectorizer } = await learn();
  const statistics = vectorizer.vocabulary;
  expect(
    inOrder(
      vectorizer,
      [...statistics.documentFrequencies].map((df) => idf(df, 4)),
    ),
  ).toEqual(near([0.30103, 0, 0.30103, 0.60206, 0.60206]));
  expect(inOrder(vectorizer, measureTerms(statistics, 4, 'TF_IDF'))).toEqual(
    near([1.20412, 0, 0.90309, 0.60206, 3.61236]),
  );
  expect(inOrder(vectorizer, measureTerms(statistics, 4, 'SNR'))).toEqual(
    near([0.35784, 0, 0.20069, 0, 0.77815]),
  );
  expect(Object.values(fitZipf(statistics.frequencies))).toEqual(near([0.87612, 7.18129, 0.67133]));
  expect(fitZipf(Float64Array.of(3))).toBeNull();
  expect(fitZipf(Float64Array.of(3, 3, 3))).toEqual({ exponent: 0, constant: 3, rSquared: 1 });
});

test.each([
  [{}, 'eabcd'],
  [{ minDocuments: 2 }, 'abc'],
  [{ maxDocumentShare: 0.5 }, 'eacd'],
  [{ maxTerms: 2 }, 'ea'],
  [{ rankBy: 'DOCUMENT_FREQUENCY', maxTerms: 2 }, 'ab'],
  [{ rankBy: 'TF_IDF', maxTerms: 3 }, 'eac'],
  [{ rankBy: 'TF_IDF', minScore: 1 }, 'ea'],
  [{ rankBy: 'SNR', minScore: 0.2 }, 'eac'],
  [{ rankBy: 'SNR', minDocuments: 2, maxTerms: 1 }, 'a'],
])('the selection %j keeps %s', async (selection, terms) => {
  expect((await learn(selection)).vectorizer.vocabulary.terms).toEqual([...terms]);
});

test('by default, a larger corpus loses its rarest and commonest terms', async () => {
  const corpus = Array.from({ length: 60 }, (_, i) => `everywhere once${i} ${`group${i % 2} `.repeat(4)}`);
  expect((await learnFrom(corpus)).vectorizer.vocabulary.terms).toEqual(['group0', 'group1']);
});
