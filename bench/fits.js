// Each plugin beside its peers on 20 Newsgroups, with the same matrix and threads. 5,000 posts are held out.
// Name parts (lsa, plsa, lda, whole) to run only those. --large takes the median of three seeds for LDA.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { fit } from 'latentql';
import { npmi } from '#dist/evaluation/coherence';
import { readTokens } from '#dist/evaluation/tokens';
import { columnOf, sum } from '#dist/math/matrix';
import { topIndices } from '#dist/math/ranking';
import { permutation, seededRandom } from '#dist/math/random';
import { perplexity } from '#dist/plugins/mixture/perplexity';
import { countTerms } from '#dist/text/counter';
import { resolvePipeline } from '#dist/text/pipeline';
import { Vectorizer } from '#dist/text/vectorizer';
import { readRecords, textOf } from './support/data.js';
import { median, printTable, timed } from './support/measure.js';
import { hasPeers, peersFolder, runPeer } from './support/peers.js';
import { withServer } from './support/server-process.js';

if (!hasPeers) process.exit();
const named = process.argv.slice(2).filter((word) => !word.startsWith('--'));
const wanted = (part) => named.length === 0 || named.includes(part);
const seeds = process.argv.includes('--large') ? [1, 2, 3] : [1];
const threads = availableParallelism();
const NMF_ITERATIONS = 50;

const posts = readRecords('20news').map(textOf);
const shuffled = Array.from(permutation(posts.length, seededRandom(1)), (i) => posts[i]);
const [unseen, texts] = [shuffled.slice(0, 5000), shuffled.slice(5000)];
const pipeline = resolvePipeline({}, 'ltc');
const { vectorizer, counts } = Vectorizer.learn(await countTerms(texts, pipeline.analysis), pipeline);
const tokens = sum(counts.values);
console.log(
  `\n${counts.rows} documents, ${counts.columns} terms, ${counts.values.length} entries, ${tokens} tokens`,
);

const folder = mkdtempSync(`${tmpdir()}/latentql-bench-`);
process.on('exit', () => rmSync(folder, { recursive: true }));
const arrays = {
  offsets: counts.offsets,
  indices: counts.indices,
  nnn: counts.values,
  ltc: vectorizer.weigh(counts).values,
};
for (const [name, array] of Object.entries(arrays)) writeFileSync(`${folder}/${name}`, array);

const theirs = (peer, order) =>
  runPeer('fits', { peer, folder, threads, home: `${peersFolder}/..`, ...order }, threads);
function ours(algorithm, stopping) {
  const order = JSON.stringify({ folder, columns: counts.columns, algorithm, stopping, threads });
  return JSON.parse(execFileSync(process.execPath, [`${import.meta.dirname}/support/fit-process.js`, order]));
}
/** For runs of a second or so, which one hiccup would spoil. */
const middleOfThree = (run) => [run(), run(), run()].sort((a, b) => a.seconds - b.seconds)[1];
const reaching = ({ steps }, { likelihood }) =>
  steps.find(({ logLikelihood }) => logLikelihood >= likelihood);

/** For the whole call: the fastest peer's seconds at 100 topics, and the stopping rule that matches its quality. */
const atHundred = {};

if (wanted('lsa')) {
  const exact = theirs('exact', { topics: 300 }).values;
  const rows = [100, 300].flatMap((topics) => {
    const runs = { LatentQL: middleOfThree(() => ours({ lsa: { topics } })) };
    runs.arpack = middleOfThree(() => theirs('arpack', { topics }));
    for (const peer of ['propack', 'randomized', 'gensim']) runs[peer] = theirs(peer, { topics });
    const errorOf = ({ values }) => Math.max(...values.map((value, k) => Math.abs(value / exact[k] - 1)));
    const accurate = Object.values(runs)
      .slice(1)
      .filter((run) => errorOf(run) < 1e-4);
    if (topics === 100) atHundred.lsa = { seconds: Math.min(...accurate.map(({ seconds }) => seconds)) };
    return Object.entries(runs).map(([method, run]) => ({
      topics,
      method,
      seconds: run.seconds,
      'ours is faster by': run.seconds / runs.LatentQL.seconds,
      'MB added': Math.round(run.megabytes),
      'largest error': errorOf(run).toExponential(1),
    }));
  });
  printTable('LSA', rows);
}

if (wanted('plsa')) {
  const rows = [20, 100].map((topics) => {
    const peer = theirs('nmf', { topics, iterations: NMF_ITERATIONS });
    const run = middleOfThree(() =>
      ours({ plsa: { topics } }, { rule: 'FIXED', maxIterations: 2 * NMF_ITERATIONS }),
    );
    const { iteration = NaN, elapsedMs } = reaching(run, peer) ?? {};
    if (topics === 100)
      atHundred.plsa = { seconds: peer.seconds, stopping: { rule: 'FIXED', maxIterations: iteration } };
    return {
      topics,
      'likelihood a token': peer.likelihood / tokens,
      iterations: iteration,
      seconds: elapsedMs / 1000,
      'scikit-learn': peer.seconds,
      'faster by': (1000 * peer.seconds) / elapsedMs,
      'MB added': Math.round(run.megabytes),
      'its MB': Math.round(peer.megabytes),
    };
  });
  printTable(`PLSA, to the likelihood of scikit-learn's KL NMF after ${NMF_ITERATIONS} iterations`, rows);
}

if (wanted('lda')) {
  const [heldOut, stream] = [
    (await vectorizer.count(unseen)).counts,
    await readTokens(unseen, pipeline.analysis),
  ];
  /** Of the topics that the last run left in the folder, by one estimator for both. */
  const quality = async (topics) => {
    const terms = {
      rows: counts.columns,
      columns: topics,
      values: new Float32Array(readFileSync(`${folder}/phi`).buffer),
    };
    const leading = Array.from({ length: topics }, (_, k) =>
      topIndices(columnOf(terms, k), 10).map((term) => vectorizer.vocabulary.terms[term]),
    );
    const { value } = await perplexity({ terms, prior: Array(topics).fill(5 / topics) }, heldOut, {
      threads,
    });
    return { perplexity: value, npmi: sum(npmi(leading, stream, { window: 10 })) / topics };
  };
  const rows = [];
  for (const topics of [20, 100, 1000]) {
    const trials = [];
    for (const seed of seeds) {
      const peer = { ...theirs('mallet', { topics, seed }), ...(await quality(topics)) };
      const run = { ...ours({ lda: { topics, seed } }), ...(await quality(topics)) };
      const { iteration = Infinity, elapsedMs = Infinity } = reaching(run, peer) ?? {};
      trials.push({
        sweeps: iteration,
        seconds: elapsedMs / 1000,
        MALLET: peer.seconds,
        'faster by': (1000 * peer.seconds) / elapsedMs,
        'default fit, seconds': run.seconds,
        'likelihood a token': run.steps.at(-1).logLikelihood / tokens,
        'its likelihood': peer.likelihood / tokens,
        perplexity: run.perplexity,
        'its perplexity': peer.perplexity,
        NPMI: run.npmi,
        'its NPMI': peer.npmi,
        'MB added': Math.round(run.megabytes),
        'its MB': Math.round(peer.megabytes),
      });
    }
    rows.push({
      topics,
      ...Object.fromEntries(
        Object.keys(trials[0]).map((key) => [key, median(trials.map((trial) => trial[key]))]),
      ),
    });
    if (topics === 100) atHundred.lda = { seconds: rows.at(-1).MALLET };
  }
  printTable(
    "LDA, to MALLET's likelihood after 200 sweeps. Quality is of the default fit, on held-out posts",
    rows,
  );
}

if (wanted('whole')) {
  const peer = theirs('texts', { topics: 100, texts, unseen });
  const rows = [];
  for (const name of ['lsa', 'plsa', 'lda']) {
    const input = { algorithm: { [name]: { topics: 100 } }, stopping: atHundred[name]?.stopping };
    const model = await fit(texts, input);
    const { seconds } = await timed(() => model.transform(unseen));
    rows.push({
      work: `${name}: transform 5,000 texts`,
      seconds,
      peer: peer[name],
      'faster by': peer[name] / seconds,
    });
    // A new server each time, so that nothing has been counted or compiled before.
    const whole = await withServer(async (server) => {
      await server.add(
        'news',
        texts.map((text) => ({ text })),
      );
      return timed(() => server.fit({ corpus: 'news', ...input }));
    });
    const script = peer.vectorising + atHundred[name]?.seconds;
    rows.push({
      work: `${name}: fitModel, stored text to stored model`,
      seconds: whole.seconds,
      peer: script,
      'faster by': script / whole.seconds,
    });
  }
  printTable('From text, with 100 topics', rows);
}
