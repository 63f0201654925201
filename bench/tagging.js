// The quality of tag suggestion on three public sets of questions.
// Name sets to run only those. --annif adds Annif's Omikuji backend on the English ones, and --svm adds
// scikit-learn's linear SVM per tag. Each takes minutes.
import { printTable, wanted } from './support/measure.js';
import { runPeer } from './support/peers.js';
import { calibrationError, measureTagger, readSplits, targets } from './support/tagging-quality.js';

const asked = (peer) => process.argv.includes(`--${peer}`);

const [recalls, details] = [[], []];
for (const [name, target] of Object.entries(targets).filter(([name]) => wanted(name))) {
  const { tagger, test, seconds, score } = await measureTagger(name);
  const methods = ['LEARNED', 'TOPIC_NEIGHBOURS', 'TFIDF_NEIGHBOURS', 'KEYWORDS'];
  const svm = asked('svm') && runPeer('tagging', readSplits(name));
  const annif = asked('annif') && name.includes('-en') && runPeer('annif_tags', readSplits(name));
  recalls.push({
    Questions: name,
    Target: target,
    ...Object.fromEntries(methods.map((method) => [method, score('RECALL_AT_5', method)])),
    ...(svm && { 'scikit-learn SVM': svm.recall }),
    ...(annif && { Annif: annif.recall }),
  });
  details.push({
    Questions: name,
    'Precision at 1': score('PRECISION_AT_1'),
    'NDCG at 5': score('NDCG_AT_5'),
    'Calibration error': await calibrationError(tagger, test),
    'Fit, s': seconds,
    ...(svm && { 'scikit-learn SVM, s': svm.seconds }),
    ...(annif && { 'Annif, s': annif.seconds }),
  });
}
printTable('Tags: recall at 5 on the test splits', recalls);
printTable('Tags: the default method', details);
