import { stemmer } from 'stemmer';
import { Reader } from '#dist/linguistics/reader';
import { trainAnnotator } from '#dist/linguistics/training/annotator';
import { readRecords } from './data.js';

export const splitOf = (name, split) => readRecords(name).filter((record) => record.split === split);

export const asData = (records) => ({
  data: records.map((record) => JSON.stringify(record)).join('\n'),
  format: 'JSON_LINES',
});

export const mean = (values) => values.reduce((a, b) => a + b, 0) / values.length;

/** A blank line makes the title a sentence of its own. */
export const withTitle = ({ title, text }) => (title ? `${title}\n\n${text}` : text);

/** The scores of the built-in rules on labelled records. */
export const ruleScores = async (records) =>
  (await trainAnnotator({ algorithm: { rules: {} } })).evaluate(asData(records));

/** A text counts as positive if its score is above zero, and as negative otherwise. */
export async function lexiconAnswers(records) {
  const [reader, answers] = [new Reader(), []];
  for (const { text, tags } of records) {
    const { score } = (await reader.annotate(text, [])).sentiment;
    answers.push({ score, right: score > 0 === (tags[0] === 'positive') });
  }
  return answers;
}

/** The mean F1 of ten phrases against all of a text's keyphrases, present in it or not, matched by Porter stems. */
export async function keyphraseScore(records) {
  const [reader, scores] = [new Reader(), []];
  const key = (phrase) => (phrase.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).map(stemmer).join(' ');
  for (const record of records) {
    const gold = new Set(record.tags.map(key));
    const { keywords } = await reader.annotate(withTitle(record), ['keywords']);
    const found = new Set(keywords.slice(0, 10).map(({ term }) => key(term)));
    scores.push((2 * [...found].filter((phrase) => gold.has(phrase)).length) / (10 + gold.size));
  }
  return mean(scores);
}
