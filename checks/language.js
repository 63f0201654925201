/** The language analysis on real text: exact offsets, and floors on quality. It reads no test split. */
import assert from 'node:assert/strict';
import { Reader } from '#dist/linguistics/reader';
import { trainAnnotator } from '#dist/linguistics/training/annotator';
import {
  asData,
  keyphraseScore,
  lexiconAnswers,
  mean,
  ruleScores,
  splitOf,
} from '../bench/support/language.js';
import { readRecords } from '../bench/support/data.js';

const every = (step, records) => records.filter((_, i) => i % step === 0);

function atLeast(floor, value, what) {
  console.log(`${what}: ${value.toFixed(3)}`);
  assert.ok(value >= floor, `${what} is below ${floor}`);
}

const reader = new Reader();
for (const { id, text } of every(25, readRecords('blogs'))) {
  const { tokens, entities, facts, sentiment } = await reader.annotate(text);
  assert.equal(tokens.map((token) => token.text).join(''), text.replace(/\s/g, ''), `the tokens of ${id}`);
  for (const span of [...entities, ...facts, ...sentiment.words])
    assert.equal(text.slice(span.start, span.end), span.text, `an offset in ${id}`);
}

const [precision, , f1] = await ruleScores(every(25, splitOf('ner-zh-msra', 'train')));
atLeast(0.84, precision.value, 'Precision of the built-in entities, MSRA');
atLeast(0.68, f1.value, 'F1 of the built-in entities, MSRA');

const tagger = await trainAnnotator({ algorithm: { hmm: {} }, ...asData(splitOf('pos-zh-gsd', 'train')) });
atLeast(0.89, (await tagger.evaluate(asData(splitOf('pos-zh-gsd', 'dev'))))[0].value, 'HMM accuracy, GSD');

const reviews = splitOf('sentiment-zh-waimai', 'train');
const classifier = await trainAnnotator({
  algorithm: { sentiment: {} },
  ...asData(reviews.filter((_, i) => i % 2)),
});
atLeast(0.88, (await classifier.evaluate(asData(every(4, reviews))))[0].value, 'Trained sentiment, waimai');
atLeast(
  0.8,
  mean((await lexiconAnswers(every(4, reviews))).map(({ right }) => right)),
  'Lexicon sentiment, waimai',
);
atLeast(0.34, await keyphraseScore(splitOf('keyphrases-en-inspec', 'dev')), 'Keyphrases F@10, Inspec');
