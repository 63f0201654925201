// Chinese segmentation against the SIGHAN 2005 PKU gold standard, the languages of real corpora, and default topics of real blogs.
import assert from 'node:assert/strict';
import { fit } from 'latentql';
import { Analyzer } from '#dist/text/analyzer';
import { countTerms } from '#dist/text/counter';
import { detectLanguages } from '#dist/text/languages/detection';
import { resolvePipeline } from '#dist/text/pipeline';
import { readRecords, textOf } from '../bench/support/data.js';
import { printTable } from '../bench/support/measure.js';

const lines = readRecords('segmentation-zh-pku').map(({ tokens }) => tokens);

/** The gold standard counts punctuation as words, so each character between our tokens stands for one. */
function cut(analyzer, text) {
  const words = [];
  let at = 0;
  for (const token of analyzer.tokens(text)) {
    words.push(...text.slice(at, token.start), token.text);
    at = token.end;
  }
  return [...words, ...text.slice(at)];
}

function spansOf(words) {
  let end = 0;
  return words.map((word) => `${end}-${(end += word.length)}`);
}

async function score(name, pipeline) {
  const texts = lines.map((words) => words.join(''));
  const analyzer = new Analyzer((await countTerms(texts, resolvePipeline(pipeline).analysis)).analysis);
  let [right, found, wanted] = [0, 0, 0];
  lines.forEach((words, line) => {
    const [gold, ours] = [new Set(spansOf(words)), spansOf(cut(analyzer, texts[line]))];
    right += ours.filter((span) => gold.has(span)).length;
    found += ours.length;
    wanted += gold.size;
  });
  return { name, precision: right / found, recall: right / wanted, F1: (2 * right) / (found + wanted) };
}

const rows = [await score('default', {})];
for (const segmenter of ['FORWARD_MATCHING', 'REVERSE_MATCHING', 'TWO_WAY_MATCHING'])
  rows.push(await score(segmenter, { segmenter }));
printTable('Segmentation of segmentation-zh-pku', rows);
assert(rows[0].F1 >= 0.815, `The default segmentation's F1 is ${rows[0].F1}.`);

const languages = {
  'news-de': ['de'],
  'short-headlines': ['en'],
  'short-stackoverflow': ['en'],
  blogs: ['en', 'zh'],
};
for (const [name, expected] of Object.entries(languages))
  assert.deepEqual(await detectLanguages(readRecords(name).map(textOf)), expected, name);

const model = await fit(readRecords('blogs').map(textOf), { algorithm: { lda: {} } });
const topics = model.topics.map(({ index }) => model.terms(index, 10).map(({ term }) => term));
printTable(
  'Default topics of blogs',
  topics.map((terms, topic) => ({ topic, terms: terms.join(' ') })),
);
const debris = /^(https?|www|com|org|href|nbsp|amp|quot|div|the|of|的|了|\P{L}+|.{25,})$/u;
assert.deepEqual(
  topics.flat().filter((term) => debris.test(term)),
  [],
);
