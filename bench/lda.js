// LDA beside tomotopy and MALLET on 20 Newsgroups, with 5,000 posts held out. All get the same terms and threads.
// Name parts (likelihood, tomotopy, mallet) to run only those. --large adds 1,000 topics to the first.
import { fit } from 'latentql';
import { npmi } from '#dist/evaluation/coherence';
import { readTokens } from '#dist/model/token-stream';
import { columnOf, sum } from '#dist/math/matrix';
import { topIndices } from '#dist/math/ranking';
import { perplexity } from '#dist/plugins/mixture/perplexity';
import { matrixFolder, reaching, splitPosts, threads } from './support/matrix-folder.js';
import { isLarge, middleOfThree, printTable, timed, wanted } from './support/measure.js';
import { needPeers } from './support/peers.js';

const LIKELIHOOD_SWEEPS = 200;
/** The most sweeps that each peer gets. Each takes a minute or two for them. */
const QUALITY_SWEEPS = { tomotopy: 1000, mallet: 500 };

needPeers();
const { texts, unseen } = splitPosts();
const defaults = new Map();
for (const topics of [20, 100])
  defaults.set(topics, await timed(() => fit(texts, { algorithm: { lda: { topics } } })));

// The terms of a default fit do not depend on its topics.
const { vectorizer } = defaults.get(20).result;
const { tokens, ours, theirs, topicsIn } = matrixFolder((await vectorizer.count(texts)).counts);
const heldOut = (await vectorizer.count(unseen)).counts;
const stream = await readTokens(unseen, vectorizer.pipeline.analysis);

/** One estimator for all sides, each of which folds in with its own α. */
async function quality(terms, prior) {
  const leading = Array.from({ length: terms.columns }, (_, k) =>
    topIndices(columnOf(terms, k), 10).map((term) => vectorizer.vocabulary.terms[term]),
  );
  return {
    perplexity: (await perplexity({ terms, prior }, heldOut, { threads })).value,
    NPMI: sum(npmi(leading, stream, { window: 10 })) / terms.columns,
  };
}

if (wanted('likelihood')) {
  const rows = (isLarge ? [20, 100, 1000] : [20, 100]).flatMap((topics) => {
    const peer = theirs('lda', 'fixed', { topics, sweeps: LIKELIHOOD_SWEEPS });
    return ['CLUSTERS', 'RANDOM'].map((start) => {
      const lda = { topics, alpha: 5 / topics, beta: 0.01, start };
      const { iteration, seconds, megabytes } = middleOfThree(() => {
        const run = ours({ lda }, { rule: 'FIXED', maxIterations: 1.5 * LIKELIHOOD_SWEEPS });
        const { iteration, elapsedMs = Infinity } = reaching(run, peer) ?? {};
        // The trace's clock leaves out the start, so the time is that of the whole fit less its further sweeps.
        return { ...run, iteration, seconds: run.seconds - (run.steps.at(-1).elapsedMs - elapsedMs) / 1000 };
      });
      return {
        topics,
        start,
        'likelihood a token': peer.likelihood / tokens,
        sweeps: iteration,
        seconds,
        tomotopy: peer.seconds,
        'faster by': peer.seconds / seconds,
        'MB added': Math.round(megabytes),
        'its MB': Math.round(peer.megabytes),
      };
    });
  });
  printTable(`To tomotopy's likelihood after ${LIKELIHOOD_SWEEPS} sweeps`, rows);
}

const rows = [];
for (const [topics, { result: model, seconds }] of defaults) {
  const own = await quality(model.factors.terms, model.data.state.alpha);
  rows.push({ topics, side: 'LatentQL, from text', sweeps: model.trace.steps.length, seconds, ...own });
  for (const side of ['tomotopy', 'mallet'].filter(wanted)) {
    let row;
    for (const { file, alpha, ...cost } of theirs('lda', side, { topics, sweeps: QUALITY_SWEEPS[side] })) {
      row = { topics, side, ...cost, ...(await quality(topicsIn(file), alpha)) };
      if (row.perplexity <= own.perplexity) break;
    }
    rows.push({ ...row, 'ours is faster by': row.seconds / seconds });
  }
}
printTable('A default fit, and the peers with learned priors: tomotopy until it has our perplexity', rows);
