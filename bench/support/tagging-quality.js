import { scoreTagger } from '#dist/evaluation/tagging';
import { fitTagger } from '#dist/tagging/fit';
import { readRecords } from './data.js';
import { timed } from './measure.js';

/** The recall at 5 that the default method must reach on each test split. */
export const targets = { 'questions-en': 0.69, 'questions-en-titles': 0.84, 'questions-zh-exam': 0.87 };

export function readSplits(name) {
  const records = readRecords(name);
  return ['train', 'test'].map((wanted) => records.filter(({ split }) => split === wanted));
}

/** Fits a default tagger to a training split. `score(metric, method)` reads its scores on the test split. */
export async function measureTagger(name, methods) {
  const [training, test] = readSplits(name);
  const { result: tagger, seconds } = await timed(() => fitTagger(training));
  // The published splits are scored whole, as the peers' are.
  const scores = await scoreTagger(tagger, test, { cutoffs: [1, 5], methods, keepCopies: true });
  const score = (metric, method = 'LEARNED') =>
    scores.find((found) => found.metric === metric && found.method === method).value;
  return { tagger, test, seconds, score };
}

/** The mean gap between the scores of the five best tags and how often they apply, over ten bands of score. */
export async function calibrationError(tagger, documents) {
  const surpluses = new Float64Array(10);
  const answers = await tagger.suggestAll(documents);
  answers.forEach((answer, i) => {
    for (const { tag, score } of answer)
      surpluses[Math.min(9, Math.floor(10 * score))] += score - Number(documents[i].tags.includes(tag));
  });
  return surpluses.reduce((total, surplus) => total + Math.abs(surplus), 0) / answers.flat().length;
}
