// Topics, search and tags with a pretrained encoder, beside BERTopic and k-means on the same vectors.
// Name any of --topics, --search, --tags and --million to run only those. --sample=N sets the texts of each set,
// --sets=A,B the sets, --threads=N the cores, and --encoder=NAME the model, by hub name or folder.
// --times also encodes afresh, here and with sentence-transformers, and reports times.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { parseArgs } from 'node:util';
import { fit, fitTagger, SearchIndex } from 'latentql';
import { openEncoder } from '#dist/encoders/sources';
import { agreement } from '#dist/evaluation/agreement';
import { averagePrecision } from '#dist/evaluation/search';
import { scoreTagger } from '#dist/evaluation/tagging';
import { usableCores } from '#dist/machine';
import { dot, rowOf } from '#dist/math/matrix';
import { topIndices } from '#dist/math/ranking';
import {
  ENCODER as DEFAULT_ENCODER,
  encodedBy,
  labelledSample,
  remembering,
  taggedSample,
  TOPIC_SETS,
} from './support/encoders.js';
import { printTable, timed } from './support/measure.js';
import { measureMillion } from './support/million-vectors.js';
import { hasPeers, runPeer } from './support/peers.js';
import { judgedCollections } from './support/search-collections.js';
import { indexTexts, meanAveragePrecision } from './support/search-quality.js';

const { values: flags } = parseArgs({ strict: false });
const size = Number(flags.sample ?? 4000);
const threads = Number(flags.threads ?? usableCores());
const sets = flags.sets?.split(',') ?? Object.keys(TOPIC_SETS);
const fresh = await openEncoder(flags.encoder ?? DEFAULT_ENCODER);
const ENCODER = fresh.name;
const encoder = remembering(fresh);
const run = { encoders: [encoder], threads };
const SEEDS = flags.times ? [1] : [1, 2, 3];

const mean = (values) => values.reduce((total, value) => total + value) / values.length;
const withMean = (rows) => [
  ...rows,
  Object.fromEntries(
    Object.entries(rows[0]).map(([name, value]) => [
      name,
      typeof value === 'number' ? mean(rows.map((row) => row[name])) : 'Mean',
    ]),
  ),
];

/** Each document's leading topic. Those that have none count as a topic of their own. */
async function leadingTopics(documents, input) {
  const model = await fit(documents, input, run);
  const mixtures = await model.transform(documents, run);
  return mixtures.map(({ vector }) => (vector.some(Boolean) ? topIndices(vector, 1)[0] : vector.length));
}

async function topics() {
  const folder = mkdtempSync(`${tmpdir()}/latentql-bench-`);
  const quality = [];
  const times = [];
  const cases = [];
  for (const set of sets) {
    const { texts, labels, topics } = labelledSample(set, size);
    const tags = labels.map((label) => [label]);
    const { result, seconds: encoding } = await timed(() =>
      encodedBy(flags.times ? fresh : encoder, texts, threads),
    );
    const { documents, vectors } = result;
    const fitted = (plugin, seed, name) =>
      leadingTopics(documents, { algorithm: { [plugin]: { topics, seed } }, encoder: name });
    async function nmi(plugin, name, seeds) {
      const scores = [];
      for (const seed of seeds) scores.push(agreement(await fitted(plugin, seed, name), tags).nmi);
      return mean(scores);
    }
    quality.push({
      set,
      'clusters, encoder': await nmi('clusters', ENCODER, SEEDS),
      'clusters, words': await nmi('clusters', undefined, SEEDS),
      ...(!flags.times && {
        'LDA, encoder': await nmi('lda', ENCODER, [1]),
        'LDA, words': await nmi('lda', undefined, [1]),
      }),
    });
    const { seconds } = await timed(() => fitted('clusters', 1, ENCODER));
    times.push({ set, 'given vectors': seconds, 'from text': seconds + encoding });
    writeFileSync(`${folder}/${set}`, vectors.values);
    cases.push({ texts, topics, tags, vectors: `${folder}/${set}` });
  }
  const order = { cases, model: flags.times ? ENCODER.replace('Xenova', 'sentence-transformers') : null };
  (hasPeers ? runPeer('encoders', order, threads) : []).forEach((peer, row) => {
    for (const name of ['BERTopic', 'k-means'])
      quality[row][name] = agreement(peer[name].labels, cases[row].tags).nmi;
    const { seconds } = peer.BERTopic;
    Object.assign(times[row], {
      'BERTopic, given vectors': seconds,
      ...(peer.encoding && { 'BERTopic, from text': seconds + peer.encoding }),
    });
  });
  rmSync(folder, { recursive: true });
  printTable(`NMI at the true number of topics, on samples of ${size}`, withMean(quality));
  if (flags.times) printTable(`Seconds on ${threads} cores`, withMean(times));
}

async function encoderAlone({ texts, queries }) {
  const { vectors } = await encodedBy(encoder, texts, threads);
  const asked = (
    await encodedBy(
      encoder,
      queries.map(({ text }) => text),
      threads,
    )
  ).vectors;
  const ranking = (query) =>
    topIndices(
      texts.map((_, row) => dot(rowOf(asked, query), rowOf(vectors, row))),
      texts.length,
    );
  return mean(queries.map(({ relevant }, query) => averagePrecision(ranking(query), relevant)));
}

async function search() {
  const algorithm = { lsa: { topics: 100 } };
  const variants = ['med', 'cisi', 'cranfield'].map(judgedCollections);
  // The constants were chosen on the published collections. Their harder forms are the check on that choice.
  for (const [variant, title] of [
    'as published',
    'with title-only records',
    'and with rare query words',
  ].entries()) {
    const rows = [];
    for (const collection of variants.map((forms) => forms[variant])) {
      const { name, texts } = collection;
      const model = await fit(texts, { algorithm, encoder: ENCODER }, run);
      const index = await SearchIndex.build(
        model,
        texts.map((text, key) => ({ key, text })),
      );
      rows.push({
        collection: name,
        'with the encoder': await meanAveragePrecision(index, collection, 'BLEND'),
        without: await meanAveragePrecision(await indexTexts(texts, algorithm), collection, 'BLEND'),
        BM25: await meanAveragePrecision(index, collection, 'BM25'),
        'encoder alone': await encoderAlone(collection),
      });
    }
    printTable(`MAP of the default search, ${title}`, withMean(rows));
  }
}

async function tags() {
  const [training, test] = taggedSample(size);
  async function recall(input) {
    const scoring = { cutoffs: [5], methods: ['LEARNED'], keepCopies: true };
    const scores = await scoreTagger(await fitTagger(training, input, run), test, scoring);
    return scores.find(({ metric }) => metric === 'RECALL_AT_5').value;
  }
  printTable('Recall at 5 on questions-en', [
    {
      training: training.length,
      test: test.length,
      'with the encoder': await recall({ encoder: ENCODER }),
      without: await recall({}),
    },
  ]);
}

async function million() {
  const texts = Object.keys(TOPIC_SETS).flatMap((set) => labelledSample(set, size).texts);
  const { vectors } = await encodedBy(encoder, texts, threads);
  printTable('Search among many vectors', [
    await measureMillion(vectors, Number(flags.vectors ?? 1e6), threads),
  ]);
}

const parts = Object.entries({ topics, search, tags, million });
const named = parts.filter(([name]) => flags[name]);
for (const [, part] of named.length > 0 ? named : parts) await part();
