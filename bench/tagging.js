// Tag suggestion. By default: quality on three public sets of questions.
//   --peers   adds scikit-learn's linear SVM per tag, which takes minutes.
//   --scale   fits and asks a server instead, on 50,000 generated questions.
//   --large   does that at the paper's scale: 1,000,000 questions, 50,000 tags and K = 1,000.
import { parseArgs } from 'node:util';
import { printTable } from './support/measure.js';
import { runPeer } from './support/peers.js';
import { calibrationError, measureTagger, readSplits, targets } from './support/tagging-quality.js';
import { measureScale } from './support/tagging-scale.js';

const flag = { type: 'boolean' };
const { peers, scale, large } = parseArgs({ options: { peers: flag, scale: flag, large: flag } }).values;

async function quality() {
  const [recalls, details] = [[], []];
  for (const [name, target] of Object.entries(targets)) {
    const { tagger, test, seconds, score } = await measureTagger(name);
    const methods = ['LEARNED', 'TOPIC_NEIGHBOURS', 'TFIDF_NEIGHBOURS', 'KEYWORDS'];
    const peer = peers && runPeer('tagging', readSplits(name));
    recalls.push({
      Questions: name,
      Target: target,
      ...Object.fromEntries(methods.map((method) => [method, score('RECALL_AT_5', method)])),
      ...(peer && { 'scikit-learn SVM': peer.recall }),
    });
    details.push({
      Questions: name,
      'Precision at 1': score('PRECISION_AT_1'),
      'NDCG at 5': score('NDCG_AT_5'),
      'Calibration error': await calibrationError(tagger, test),
      'Fit, s': seconds,
      ...(peer && { 'scikit-learn SVM, s': peer.seconds }),
    });
  }
  printTable('Tags: recall at 5 on the test splits', recalls);
  printTable('Tags: the default method', details);
}

if (scale || large) {
  const size = large ? { count: 1_000_000, tags: 50_000, topics: 1000 } : { count: 50_000, tags: 2500 };
  printTable('Tags: a server on generated questions (targets: 600 s, 4 GB, p99 15 ms)', [
    await measureScale(size),
  ]);
} else await quality();
