// The quality of tag suggestion on three public sets of questions.
// --peers adds scikit-learn's linear SVM per tag, which takes minutes.
import { printTable } from './support/measure.js';
import { runPeer } from './support/peers.js';
import { calibrationError, measureTagger, readSplits, targets } from './support/tagging-quality.js';

const peers = process.argv.includes('--peers');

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
