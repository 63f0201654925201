// The default tagger on real questions. `node bench/tagging.js` measures the two larger sets as well.
import assert from 'node:assert/strict';
import { calibrationError, measureTagger, targets } from '../bench/support/tagging-quality.js';

const name = 'questions-en-titles';
const { tagger, test, score } = await measureTagger(name, ['LEARNED', 'TFIDF_NEIGHBOURS']);
const [recall, baseline] = [score('RECALL_AT_5'), score('RECALL_AT_5', 'TFIDF_NEIGHBOURS')];
const error = await calibrationError(tagger, test.slice(0, 2000));
console.log(`${name}: recall at 5 ${recall.toFixed(3)}, calibration error ${error.toFixed(3)}`);

assert(recall >= targets[name], `recall at 5 is below ${targets[name]}`);
assert(recall > baseline + 0.03, `the learned ranker is no better than TF-IDF neighbours, at ${baseline}`);
assert(error < 0.02, 'the scores do not behave like probabilities');
