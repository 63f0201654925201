// How well default fits find the subjects that people labelled, their shares and their number, and how good similar
// terms are. Name parts (subjects, count, shares, terms) to run only those. --large takes the median of three seeds.
import { fit } from 'latentql';
import { agreement } from '#dist/evaluation/agreement';
import { pairNpmi } from '#dist/evaluation/coherence';
import { sum, transpose } from '#dist/math/matrix';
import { permutation, seededRandom } from '#dist/math/random';
import { plantedAnswers } from '../test/support/corpora.js';
import { readRecords, textOf } from './support/data.js';
import { labelledSet, TUNING_SETS, CONFIRMING_SETS } from './support/labelled.js';
import { median, printTable } from './support/measure.js';

const named = process.argv.slice(2).filter((word) => !word.startsWith('--'));
const wanted = (part) => named.length === 0 || named.includes(part);
const seeds = process.argv.includes('--large') ? [1, 2, 3] : [1];
const plugins = ['lda', 'plsa', 'clusters'];
const mean = (values) => sum(values) / values.length;

async function mixtures(texts, plugin, options) {
  const model = await fit(texts, { algorithm: { [plugin]: options } });
  return (await model.transform(texts)).map(({ vector }) => vector);
}

const leading = (vectors) => vectors.map((vector) => vector.indexOf(Math.max(...vector)));
const nmi = (topics, labels) =>
  agreement(
    topics,
    labels.map((label) => [label]),
  ).nmi;

/** The NMI above that of the same topics dealt out at random. */
function adjusted(topics, labels) {
  const chance = nmi(
    Array.from(permutation(topics.length, seededRandom(1)), (i) => topics[i]),
    labels,
  );
  return (nmi(topics, labels) - chance) / (1 - chance);
}

async function overSeeds(measure) {
  const values = [];
  for (const seed of seeds) values.push(await measure(seed));
  return median(values);
}

/** A table with a row for each labelled set, and the mean of the columns named. */
async function bySet(title, sets, averaged, measure) {
  const rows = [];
  for (const set of sets) {
    const { texts, labels } = labelledSet(set);
    const topics = new Set(labels).size;
    rows.push({ set, labels: topics, ...(await measure(texts, labels, topics)) });
  }
  const means = averaged.map((column) => [column, mean(rows.map((row) => row[column]))]);
  printTable(title, [...rows, { set: 'mean', ...Object.fromEntries(means) }]);
}

if (wanted('subjects')) {
  for (const sets of [TUNING_SETS, CONFIRMING_SETS]) {
    await bySet('NMI of the leading topic with the label', sets, plugins, async (texts, labels, topics) => {
      const row = {};
      for (const plugin of plugins)
        row[plugin] = await overSeeds(async (seed) =>
          nmi(leading(await mixtures(texts, plugin, { topics, seed })), labels),
        );
      return row;
    });
  }
}

if (wanted('count')) {
  const title =
    'Adjusted mutual information of LDA with the automatic count, as a share of that with the true one';
  await bySet(title, [...TUNING_SETS, ...CONFIRMING_SETS], ['share'], async (texts, labels, topics) => {
    const automatic = await mixtures(texts, 'lda', {});
    const best = adjusted(leading(await mixtures(texts, 'lda', { topics })), labels);
    return { chosen: automatic[0].length, share: adjusted(leading(automatic), labels) / best };
  });
}

if (wanted('shares')) {
  const shares = [0.5, 0.25, 0.13, 0.08, 0.04];
  const { texts } = plantedAnswers({ shares, documents: 5000, words: 60, filler: 0.3 });
  const rows = [];
  for (const plugin of plugins) {
    const vectors = await mixtures(texts, plugin, { topics: shares.length });
    const found = shares.map((_, k) => mean(vectors.map((vector) => vector[k]))).sort((a, b) => b - a);
    rows.push({ plugin, ...Object.fromEntries(shares.map((share, k) => [`${100 * share}%`, found[k]])) });
  }
  printTable('Prevalence of planted subjects, in answers of four to seven words', rows);
}

if (wanted('terms')) {
  const rows = [];
  for (const set of ['20news', 'questions-en']) {
    const part = (split) =>
      readRecords(set)
        .filter((record) => record.split === split)
        .map(textOf);
    for (const plugin of ['lsa', ...plugins]) {
      const model = await fit(part('train'), { algorithm: { [plugin]: {} } });
      const { counts } = await model.vectorizer.count(part('test'));
      const { offsets, indices } = transpose(counts);
      const holders = (term) => indices.subarray(offsets[term], offsets[term + 1]);
      const row = { set, plugin };
      for (const measure of ['ASSOCIATION', 'COSINE']) {
        const values = [];
        for (let term = 50; term < 1050; term += 5) {
          const own = new Set(holders(term));
          for (const similar of await model.similarTerms(model.data.vocabulary.words[term], 10, measure)) {
            const other = holders(model.columnsOf(similar.term)[0]);
            const shared = other.filter((document) => own.has(document)).length;
            values.push(
              shared && pairNpmi(...[shared, own.size, other.length].map((count) => count / counts.rows)),
            );
          }
        }
        row[measure] = mean(values);
      }
      rows.push(row);
    }
  }
  printTable("Mean NPMI, over the test split's documents, of 200 terms with their ten similar terms", rows);
}
