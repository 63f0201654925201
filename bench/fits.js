// LSA and PLSA beside their peers on 20 Newsgroups, with the same matrix and threads. 5,000 posts are held out.
// Name parts (lsa, plsa, whole) to run only those. The last compares with the times of those that ran before it.
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { fit } from 'latentql';
import { countTerms } from '#dist/text/counter';
import { resolvePipeline } from '#dist/text/pipeline';
import { Vectorizer } from '#dist/text/vectorizer';
import { matrixFolder, reaching, splitPosts } from './support/matrix-folder.js';
import { middleOfThree, printTable, timed, wanted } from './support/measure.js';
import { needPeers } from './support/peers.js';
import { withServer } from './support/server-process.js';

const NMF_ITERATIONS = 50;

needPeers();
const { texts, unseen } = splitPosts();
const pipeline = resolvePipeline({}, 'ltc');
const { vectorizer, counts } = Vectorizer.learn(await countTerms(texts, pipeline.analysis), pipeline);
const folder = matrixFolder(counts, { ltc: vectorizer.weigh(counts).values });
const { tokens, ours } = folder;
const theirs = (peer, order) => folder.theirs('fits', peer, order);

/** For the whole call: the fastest accurate peer's seconds at 100 topics. */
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
    if (topics === 100) atHundred.lsa = Math.min(...accurate.map(({ seconds }) => seconds));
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
    // Both start at random, since a trace's clock leaves out a start from clusters.
    const plsa = { topics, start: 'RANDOM' };
    const run = middleOfThree(() => ours({ plsa }, { rule: 'FIXED', maxIterations: 2 * NMF_ITERATIONS }));
    const { iteration = NaN, elapsedMs } = reaching(run, peer) ?? {};
    if (topics === 100) atHundred.plsa = peer.seconds;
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

if (wanted('whole')) {
  const peer = theirs('texts', { topics: 100, texts, unseen });
  const rows = [];
  for (const name of ['lsa', 'plsa', 'lda']) {
    const input = { algorithm: { [name]: { topics: 100 } } };
    const model = await fit(texts, input);
    const { seconds } = await timed(() => model.transform(unseen));
    rows.push({
      work: `${name}: transform 5,000 texts`,
      seconds,
      peer: peer[name],
      'faster by': peer[name] / seconds,
    });
    if (!atHundred[name]) continue;
    const script = peer.vectorising + atHundred[name];
    for (const [when, pause] of Object.entries({ 'at once': 0, '5 s after the import': 5000 })) {
      // A new server each time, so that nothing has been counted or compiled before.
      const { seconds } = await withServer(async (server) => {
        const body = texts.map((text) => `${JSON.stringify({ text })}\n`).join('');
        await server.read(
          await server.send('corpora/news/documents?filename=news.jsonl', Readable.from([body])),
        );
        await setTimeout(pause);
        return timed(() => server.fit({ corpus: 'news', ...input }));
      });
      rows.push({ work: `${name}: fitModel ${when}`, seconds, peer: script, 'faster by': script / seconds });
    }
  }
  printTable('From text, on default settings with 100 topics', rows);
}
